use proptest::prelude::*;

use super::density::density;
use super::*;
use crate::formats::{Annotation, Annotations};
use crate::life::{Cells, Edges, Pattern, Point, Progress, Rect, Rule, Topology, WidePoint, WorldState};
use crate::testing::{GLIDER, bounded, cells_from, drawn, pattern_of, seeded, soup, soup_of_states};

const COLOURS: CellColours = CellColours::DARK;

fn view(x: i64, y: i64, scale: f64, side: usize) -> Viewport {
    Viewport::new(Point::new(x, y).into(), [0.0; 2], scale, [side; 2], CellGeometry::SQUARE)
}

fn pixels(pattern: &Pattern, viewport: Viewport, topology: Topology) -> Vec<Colour> {
    let mut picture = Picture::new(viewport, COLOURS);
    picture.paint(pattern, COLOURS.alive);
    picture.pixels(topology, true)
}

#[test]
fn cells_land_on_their_pixels_as_exactly_far_out_as_at_the_origin() {
    let at = |far: i64| pixels(&pattern_of(&drawn(GLIDER, far, -far)), view(far, -far, 10.0, 40), Topology::Unlimited);
    let near = at(0);
    let middle = |x: usize, y: usize| near[(y * 10 + 5) * 40 + x * 10 + 5];
    assert_eq!([middle(0, 0), middle(1, 0), middle(2, 1)], [COLOURS.dead, COLOURS.alive, COLOURS.alive]);
    assert_eq!([near[5 * 40], near[5 * 40 + 10]], [COLOURS.tenth_line, COLOURS.line]);
    assert_eq!(at(1_000_000_000_000_000), near);
}

#[test]
fn beyond_a_grid_looks_different_from_its_dead_cells() {
    let shown = pixels(&Pattern::default(), view(-1, -1, 1.0, 4), bounded(Edges::Dead, 1, 2));
    assert_eq!(shown[4..8], [COLOURS.outside, COLOURS.dead, COLOURS.dead, COLOURS.outside]);
    assert_eq!(shown.iter().filter(|&&pixel| pixel == COLOURS.dead).count(), 2);
}

#[test]
fn a_lone_cell_shows_at_every_zoom() {
    let lone = pattern_of(&drawn("X", 12_345, 12_345));
    for level in 1..58 {
        let corner = 12_345 - (3 << level);
        let shown = pixels(&lone, view(corner, corner, 0.9 / 2_f64.powi(level), 8), Topology::Unlimited);
        assert!(shown.iter().any(|&pixel| pixel != COLOURS.dead), "level {level}");
    }
}

#[test]
fn cells_fade_with_age_leave_trails_and_start_afresh_after_a_rewind() {
    let mut afterglow = Afterglow::default();
    let mut frame = |row: &str, left: i64, generation: u128| {
        let mut picture = Picture::new(view(left, 0, 1.0, 3), COLOURS);
        let state = WorldState { cells: pattern_of(&drawn(row, 0, 0)).into(), generation, ..WorldState::default() };
        picture.paint_world(&state, Colouring::AgeAndTrails, &mut afterglow);
        picture.pixels(Topology::Unlimited, true)[..3].to_vec()
    };
    assert_eq!(frame("XX.", 0, 0), [COLOURS.alive, COLOURS.alive, COLOURS.dead]);
    let next = frame("X.X", 0, 1);
    assert!(next[2] == COLOURS.newborn && next[0] != next[2] && next[1] != COLOURS.dead);
    assert_eq!(frame("X.X", 1, 1)[..2], next[1..], "panning keeps the past");
    assert_eq!(frame("X.X", 1, 20)[..2], [COLOURS.dead, COLOURS.old]);
    assert_eq!(frame("X.X", 1, 19)[..2], [COLOURS.dead, COLOURS.alive]);
}

#[test]
fn a_spaceships_loop_has_no_seam_and_an_absurd_size_comes_with_one_that_works() {
    let animation = Animation {
        start: WorldState { cells: pattern_of(&drawn(GLIDER, 0, 0)).into(), ..WorldState::default() },
        settings: crate::engine::Settings::default(),
        cells: Rect::sized(Point::new(-3, -3), 9, 9),
        cell_size: 12.0,
        frames: 5,
        stride: 1,
        delay: 10.0,
        least_first_delay: 0,
        drift: (Point::new(1, 1), 4),
        is_loop: true,
        colours: COLOURS,
        chosen: Vec::new(),
        colouring: Colouring::AgeAndTrails,
        shows_lines: true,
        explains: false,
        annotations: Annotations::default(),
        shrinkage: 1.0,
    };
    let mut frames = Vec::new();
    animation
        .render(&Progress::default(), |pixels| {
            frames.push(pixels);
            Ok(())
        })
        .unwrap();
    assert!(frames[0] == frames[4] && frames[0] != frames[1]);

    for (side, frames) in [(3000, 1), (1 << 60, 1), (900, 2000)] {
        let huge = Animation { cells: Rect::sized(Point::default(), side, side), frames, ..animation.clone() };
        let message = huge.pixels().unwrap_err().to_string();
        let cell_size = message.split(' ').rev().nth(2).unwrap().parse().unwrap();
        assert!(Animation { cell_size, ..huge }.pixels().is_ok(), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn density_counts_the_cells_of_each_block(seed: u64, level in 0..9_u8, left in -40..90_i64, top in -40..90_i64) {
        let cells = soup(seed, 150, 150);
        let blocks = view(left, top, 0.5_f64.powi(level.into()), 70).blocks();
        let mut counts = vec![0_usize; blocks.columns * blocks.rows];
        for index in cells.iter().filter_map(|cell| blocks.index(WidePoint::new((cell.x >> level).into(), (cell.y >> level).into()))) {
            counts[index] += 1;
        }
        let expected: Vec<usize> = counts.iter().map(|&count| (count << 8 >> (2 * level)).clamp(count.min(1), 255)).collect();
        prop_assert_eq!(density(&pattern_of(&cells), blocks).into_iter().map(usize::from).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_few_far_objects_are_enlarged_and_a_crowd_is_not() {
    let lit = |count: i64| {
        let pattern = Pattern::from_cells((0..count).map(|index| Point::new(10_000 + index * 1000, 50_000)));
        let mut picture = Picture::new(view(0, 0, 1.0 / 128.0, 800), COLOURS);
        picture.paint(&pattern, COLOURS.alive);
        picture.enlarge_specks();
        let pixels = picture.pixels(Topology::Unlimited, false);
        pixels.iter().filter(|pixel| ![COLOURS.dead, COLOURS.outside].contains(pixel)).count()
    };
    assert_eq!([lit(2), lit(80)], [50, 80]);
}

#[test]
fn an_unlimited_world_shows_no_edge_from_any_distance() {
    let viewport = Viewport::fitting(Rect::UNIVERSE, [300, 40], 1.0, CellGeometry::SQUARE);
    let pixels = |grid| Picture::new(viewport, CellColours::DARK).pixels(grid, true);
    assert!(pixels(bounded(Edges::Tube, 9, 9)).contains(&CellColours::DARK.outside));
    assert!(pixels(Topology::Unlimited).iter().all(|&pixel| pixel == CellColours::DARK.dead));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_block_that_has_cells_gets_a_state_that_is_in_or_beside_it(seed: u64, level in 0..9, corner in [-200..0_i64, -200..0]) {
        let rule = "/2/256".parse().unwrap();
        let mut map = soup_of_states(seed, Rect::sized(Point::new(-30, 5), 150, 40), rule);
        map.retain(|cell, _| (cell.x + cell.y) % 5 == 0);
        let cells = cells_from(&map);
        let blocks = view(corner[0], corner[1], 0.5_f64.powi(level), 400).blocks();
        let states = super::samples::samples(&cells, blocks);
        for ((index, sample), density) in states.iter().enumerate().zip(density(cells.occupied(), blocks)) {
            prop_assert_eq!(sample.map(|state| state != 0), [density != 0; 4]);
            let block = blocks.first + WidePoint::new((index % blocks.columns) as i128, (index / blocks.columns) as i128);
            let own = Rect::sized(WidePoint::new(block.x << level, block.y << level).clamped(), 1 << level, 1 << level);
            let near = own.grown((1 << level) - 1);
            for &state in sample {
                prop_assert!(state == 0 || map.iter().any(|(&cell, &other)| other == state && near.contains(cell)));
            }
        }
    }
}

const HEXAGONS: &str = "B2/S34H";
const TRIANGLES: &str = "B4/S345L";

fn geometry_of(rule: &str) -> CellGeometry {
    CellGeometry::of(rule.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_pixel_shows_the_hexagon_or_triangle_that_a_click_there_would_pick(
        seed: u64,
        rule in prop::sample::select(vec![HEXAGONS, TRIANGLES]),
        scale in 2.5..40.0,
        offset in [-3.0..3.0, -3.0..3.0],
        far in prop::sample::select(vec![0, -7, 1_i64 << 60]),
    ) {
        let pattern = pattern_of(&soup(seed, 40, 40)).moved(WidePoint::new(far.into(), 0));
        let viewport = Viewport::new(Point::new(far, 0).into(), offset, scale, [60, 60], geometry_of(rule));
        let shown = pixels(&pattern, viewport, Topology::Unlimited);
        for (x, y) in (0..60_u8).flat_map(|y| (0..60_u8).map(move |x| (x, y))) {
            let cell_at = |dx, dy| viewport.cell_at([f64::from(x) + 0.5 + dx, f64::from(y) + 0.5 + dy]);
            let cell = cell_at(0.0, 0.0);
            prop_assert!(viewport.visible().contains(cell.clamped()));
            let gap = if scale < 5.0 { 0.1 } else { 1.4 };
            if [(-gap, -gap), (-gap, gap), (gap, -gap), (gap, gap)].iter().all(|&(dx, dy)| cell_at(dx, dy) == cell) {
                let expected = if pattern.contains(cell.clamped()) { COLOURS.alive } else { COLOURS.dead };
                prop_assert_eq!(shown[usize::from(y) * 60 + usize::from(x)], expected);
            }
        }
    }
}

#[test]
fn cells_that_share_a_side_on_screen_are_the_neighbours_that_the_rule_counts() {
    for (rule, sides) in [("B1/SV", 4), ("B1/SH", 6), ("B1/SLE", 3)] {
        for cell in [Point::new(4, 2), Point::new(-3, 2)] {
            let geometry = geometry_of(rule);
            let viewport = Viewport::fitting(Rect::sized(cell, 1, 1).grown(2), [400, 400], 50.0, geometry);
            let middle = viewport.position_within(cell.into(), [0.5; 2]);
            let corners = geometry.corners(cell.into());
            let beyond = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| {
                let side = [0, 1].map(|axis| f64::midpoint(from.offset[axis], to.offset[axis]) * viewport.scale);
                let found = viewport.cell_at([middle[0] + side[0] * 1.1, middle[1] + side[1] * 1.1]).clamped();
                assert_eq!(found, cell.offset(from.neighbour[0].into(), from.neighbour[1].into()));
                found
            });
            let cells = Pattern::from_cells([cell]).into();
            let start = WorldState { cells, rule: rule.parse().unwrap(), ..WorldState::default() };
            let mut world = crate::world::World::from_state(start, crate::engine::Settings::default());
            world.advance_until(1, &Progress::default(), None).unwrap();
            assert_eq!(corners.len(), sides);
            assert_eq!(&Pattern::from_cells(beyond), world.cells().occupied(), "{rule}");
        }
    }
}

#[test]
fn a_lone_hexagon_or_triangle_shows_at_every_zoom() {
    let lone = Rect::sized(Point::new(12_345, -777), 1, 1);
    for rule in [HEXAGONS, TRIANGLES] {
        for step in -8..200 {
            let mut viewport = Viewport::fitting(lone, [16, 16], 0.83_f64.powi(step), geometry_of(rule));
            viewport.pixels = [20, 20];
            let shown = pixels(&Pattern::solid(lone), viewport, Topology::Unlimited);
            assert!(shown.iter().any(|&pixel| pixel != COLOURS.dead), "{rule} at {}", viewport.scale);
        }
    }
}

fn states_seen(cells: &Cells, rule: Rule, scale: f64, chosen: ChangedColours) -> Vec<Colour> {
    let mut picture = Picture::new(view(0, 0, scale, 16), COLOURS).with(chosen);
    picture.paint_states(cells, rule);
    picture.pixels(Topology::Unlimited, false)
}

#[test]
fn from_afar_a_pixel_shows_the_states_that_are_in_it() {
    let rule: Rule = "LifeHistory".parse().unwrap();
    let colours = StateColours::new(rule, COLOURS);
    let area = Pattern::solid(Rect::sized(Point::default(), 512, 512));
    for scale in [0.5, 0.125, 1.0 / 256.0] {
        for state in 1..=6 {
            assert_eq!(states_seen(&Cells::uniform(&area, state), rule, scale, Vec::new())[0], colours.of(state));
        }
        let mut trail = Cells::uniform(&area, 2);
        trail.set(Point::new(1, 1), 1);
        let chosen = vec![(1, [0, 250, 0]), (2, [0, 0, 250])];
        let [red, green, blue] = states_seen(&trail, rule, scale, chosen)[0].rgb();
        assert!(red == 0 && green > 30 && blue > green, "at {scale}: {green} and {blue}");
    }
}

#[test]
fn an_arrowhead_points_the_way_that_its_state_does() {
    let rule: Rule = "JvN29".parse().unwrap();
    let colours = StateColours::new(rule, COLOURS);
    let state = (1..29).find(|&state| rule.heading_of(state) == Some(1)).unwrap();
    let shown = states_seen(&Cells::uniform(&Pattern::from_cells([Point::default()]), state), rule, 16.0, Vec::new());
    let inked = |y: usize| shown[y * 16..][3..14].iter().filter(|&&pixel| pixel != colours.of(state)).count();
    assert!(inked(2) == 0 && inked(6) > 0 && inked(10) > inked(6));
}

#[test]
fn a_picture_of_the_whole_pattern_takes_in_its_labels_unless_they_are_far_away() {
    let start = WorldState { cells: pattern_of(&drawn(GLIDER, 0, 0)).into(), ..WorldState::default() };
    let picture = |annotations: Vec<Annotation>| {
        let options = PictureOptions { annotations: annotations.into(), ..PictureOptions::new(PictureFormat::Png) };
        let progress = Progress::default();
        let animation = options.animation(start.clone(), crate::engine::Settings::default(), &progress).unwrap();
        let (pixels, [width, _]) = animation.first_frame(&progress).unwrap();
        (pixels.iter().filter(|&&pixel| pixel == Colour::hex(0xff_ffff)).count(), width)
    };
    let label = |x: i64| Annotation::label(Point::new(x, 0).into(), "A glider", 16.0);
    let arrow = Annotation::arrow(Point::new(20, 0).into(), Point::new(3, 1).into(), 16.0);
    let (white, plain_width) = picture(Vec::new());
    assert_eq!(white, 0);
    assert_eq!(picture(vec![label(1 << 40)]), (0, plain_width));
    for annotation in [label(20), arrow] {
        let (white, width) = picture(vec![annotation]);
        assert!(white > 100 && width > 2 * plain_width, "{white} white pixels in a width of {width}");
    }
}
