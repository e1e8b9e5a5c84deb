use proptest::prelude::*;

use super::density::density;
use super::*;
use crate::life::{Edges, Pattern, Point, Progress, Rect, Topology, WidePoint, WorldState};
use crate::testing::{GLIDER, bounded, cells_from, drawn, pattern_of, seeded, soup, soup_of_states};

const COLOURS: CellColours = CellColours::DARK;

fn view(x: i64, y: i64, scale: f64, side: usize) -> Viewport {
    Viewport { corner: Point::new(x, y).into(), fraction: [0.0; 2], scale, pixels: [side; 2] }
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
        drift: (Point::new(1, 1), 4),
        is_loop: true,
        colours: COLOURS,
        colouring: Colouring::AgeAndTrails,
        shows_lines: true,
        explains: false,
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
    let viewport = Viewport::fitting(Rect::UNIVERSE, [300, 40], 1.0);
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
        for ((index, &state), density) in states.iter().enumerate().zip(density(cells.occupied(), blocks)) {
            prop_assert_eq!(state != 0, density != 0);
            let block = blocks.first + WidePoint::new((index % blocks.columns) as i128, (index / blocks.columns) as i128);
            let own = Rect::sized(WidePoint::new(block.x << level, block.y << level).clamped(), 1 << level, 1 << level);
            let near = own.grown((1 << level) - 1);
            prop_assert!(state == 0 || map.iter().any(|(&cell, &other)| other == state && near.contains(cell)));
        }
    }
}
