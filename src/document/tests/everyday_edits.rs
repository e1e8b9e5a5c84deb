use proptest::prelude::*;

use super::*;
use crate::document::editing::{OPEN_AREA, WRONG_PARITY};
use crate::life::{Cells, Edges, Lattice, Orientation, Point, Rect, Rule, Topology};
use crate::testing::{CellSet, bounded, cells_of, drawn, pattern_of, seeded, state_of};

const RULES: [&str; 3] = ["B3/S23", "B2/S34H", "B4/S345L"];

fn world(rule: &str, cells: &CellSet) -> WorldState {
    WorldState { rule: rule.parse().unwrap(), ..state_of(cells, Topology::Unlimited) }
}

fn edited(state: WorldState, edit: Edit) -> WorldState {
    ask(&mut document_of(state), Request::Edit(edit)).state
}

fn shape(drawing: &str) -> Selection {
    Selection::of(pattern_of(&drawn(drawing, 0, 0))).unwrap()
}

fn soup(rect: Rect, density: f64, seed: u64) -> CellSet {
    cells_of(&Pattern::random(rect, density, seed, MemoryBudget::default(), &Progress::default()).unwrap())
}

#[test]
fn edits_keep_to_a_selection_of_any_shape() {
    let lasso = || shape("XXX/X../X..");
    let pasted = || Cells::from(pattern_of(&drawn("X./.X", 0, 0)));
    let symmetry = crate::life::Symmetry::None;
    for (edit, expected) in [
        (Edit::ClearInside(lasso()), ".../.X./..X"),
        (Edit::ClearOutside(lasso()), "XX"),
        (Edit::Invert(lasso()), "..X/XX./X.X"),
        (Edit::Fill { selection: lasso(), density: 1.0, seed: 1, symmetry }, "XXX/XX./X.X"),
        (Edit::ReplaceState { from: 0, to: 1, within: Some(lasso()) }, "XXX/XX./X.X"),
        (Edit::ReplaceState { from: 0, to: 1, within: None }, "XXX/XXX/XXX"),
        (Edit::Rearrange { from: lasso(), orientation: Orientation::FLIP_X, to: Point::new(1, 0) }, "..XX/.X../..X."),
        (Edit::Advance { selection: lasso(), part: SelectionPart::Inside, generations: 1 }, ".../.X./..X"),
        (Edit::Paste(pasted(), PasteMode::And, Annotations::default()), "X../.X./..X"),
    ] {
        let after = edited(world("B3/S23", &drawn("XX./.X./..X", 0, 0)), edit.clone());
        assert_eq!(cells_of(after.alive()), drawn(expected, 0, 0), "{edit:?}");
    }
}

#[test]
fn a_flood_and_a_replacement_touch_only_one_state() {
    let row = |states: [u8; 4]| {
        let mut cells = Cells::default();
        (0..).zip(states).for_each(|(x, state)| cells.set(Point::new(x, 0), state));
        WorldState { cells, rule: "LifeHistory".parse().unwrap(), ..WorldState::default() }
    };
    let flood = Edit::FloodFill { start: Point::default(), state: 4, within: None };
    assert_eq!(edited(row([2, 2, 3, 2]), flood), row([4, 4, 3, 2]));
    assert_eq!(edited(row([2, 2, 3, 2]), Edit::ReplaceState { from: 2, to: 0, within: None }), row([0, 0, 3, 0]));
}

#[test]
fn a_flood_fills_an_enclosure_or_a_grid_but_not_an_open_area() {
    let flood = || Edit::FloodFill { start: Point::new(1, 1), state: 1, within: None };
    assert_eq!(edited(world("B3/S23", &drawn(".X./X.X/.X.", 0, 0)), flood()).population(), 5);
    assert_eq!(edited(state_of(&CellSet::new(), bounded(Edges::Wrap, 70, 130)), flood()).population(), 70 * 130);
    let reports =
        document_of(world("B3/S23", &drawn(".X./X.X", 0, 0))).handle(Request::Edit(flood()), &Progress::default());
    assert_eq!(reports, [Report::Refused(OPEN_AREA)]);
}

#[test]
fn a_vast_selection_is_tiled_by_subtrees() {
    let selection = Rect::sized(Point::new(-400, -800), 1 << 40, 1 << 40).into();
    assert_eq!(edited(world("B3/S23", &drawn("XX/XX", 0, 0)), Edit::Tile { selection, gap: 2 }).population(), 1 << 78);
}

#[test]
fn six_turns_of_hexagons_bring_back_the_cells_and_the_selection() {
    let start = world("B2/S34H", &drawn("XXX.X/X....", 0, 0));
    let mut document = document_of(start.clone());
    let first = Selection::from(Rect::sized(Point::default(), 4, 2));
    let mut selection = first.clone();
    for turn in 1..=6 {
        let edit = Edit::TurnHexagons { selection, orientation: Orientation::CLOCKWISE.into() };
        let reports = document.handle(Request::Edit(edit), &Progress::default());
        let [Report::Select(turned)] = &reports[..] else { panic!("{reports:?}") };
        selection = turned.clone();
        assert_eq!(document.snapshot().state == start, turn == 6);
    }
    assert_eq!(selection, first);
}

#[test]
fn setting_the_generation_can_be_undone_and_keeps_a_blinking_background_in_step() {
    let mut document = document_of(world("B3/S23", &drawn("XXX", 0, 0)));
    let before = ask(&mut document, Request::Step).state;
    let after = ask(&mut document, Request::SetGeneration(500));
    assert_eq!((&after.state.cells, after.start, after.is_unsaved), (&before.cells, 500, true));
    assert_eq!(ask(&mut document, Request::Undo).state, before);
    let reports =
        document_of(world("B0/S2", &drawn("X", 0, 0))).handle(Request::SetGeneration(1), &Progress::default());
    assert_eq!(reports, [Report::Refused(WRONG_PARITY)]);
}

#[test]
fn setting_the_generation_reports_the_later_edits_that_it_drops() {
    let mut document = document_of(world("B3/S23", &drawn("XXX", 0, 0)));
    for request in [run(1, 10), Request::Edit(Edit::Toggle(Point::new(9, 9), 1)), go_to(4)] {
        ask(&mut document, request);
    }
    let reports = document.handle(Request::SetGeneration(0), &Progress::default());
    assert!(matches!(reports[..], [Report::EditsDropped(_)]), "{reports:?}");
}

#[test]
fn a_vast_and_nearly_empty_selection_of_hexagons_can_be_turned() {
    let cells: CellSet = [Point::default(), Point::new(1_000_000, 1_000_000)].into();
    let start = world("B2/S34H", &cells);
    let selection = start.cells.bounds().unwrap().into();
    let turned = edited(start, Edit::TurnHexagons { selection, orientation: Orientation::CLOCKWISE.into() });
    assert_eq!(turned.population(), 2);
    assert_ne!(cells_of(turned.alive()), cells);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_flood_reaches_what_a_search_cell_by_cell_does(
        rule in prop::sample::select(&RULES),
        seed: u64,
        density in 0.2..0.5,
    ) {
        let rect = Rect::sized(Point::new(-70, -6), 140, 12);
        let start = Point::new(-1, 0);
        let mut expected = soup(rect, density, seed);
        expected.remove(&start);
        let before = world(rule, &expected);
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if rect.contains(cell) && expected.insert(cell) {
                let sides: &[(i64, i64)] = match before.rule.lattice() {
                    Lattice::Square => &[(0, -1), (0, 1)],
                    Lattice::Hexagonal => &[(0, -1), (0, 1), (-1, -1), (1, 1)],
                    Lattice::Triangular if Lattice::points_up(cell) => &[(0, 1)],
                    Lattice::Triangular => &[(0, -1)],
                };
                pending.extend(sides.iter().chain(&[(-1, 0), (1, 0)]).map(|&(dx, dy)| cell.offset(dx, dy)));
            }
        }
        let after = edited(before, Edit::FloodFill { start, state: 1, within: Some(rect.into()) });
        prop_assert_eq!(cells_of(after.alive()), expected);
    }

    #[test]
    fn a_tiling_repeats_its_cells_to_every_edge(x in 0..88_i64, y in 0..19_i64, gap in 0..4_u32) {
        let rect = Rect::sized(Point::default(), 90, 20);
        let unit = drawn("XX./..X", x, y);
        let [across, down] = [3, 2].map(|length| length + i64::from(gap));
        let is_copy = |cell: &Point| {
            unit.contains(&Point::new(x + (cell.x - x).rem_euclid(across), y + (cell.y - y).rem_euclid(down)))
        };
        let after = edited(world("B3/S23", &unit), Edit::Tile { selection: rect.into(), gap });
        prop_assert_eq!(cells_of(after.alive()), Pattern::solid(rect).cells().filter(is_copy).collect::<CellSet>());
    }

    /// A turn or a flip is right if the rule cannot tell it from the original: turning and stepping may come in either
    /// order.
    #[test]
    fn turned_hexagons_and_flipped_triangles_evolve_alike(
        seed: u64,
        orientations in prop::collection::vec(prop::sample::select(Orientation::all().collect::<Vec<_>>()), 1..4),
        x in 0..2_i64,
    ) {
        let (budget, progress) = (MemoryBudget::default(), Progress::default());
        let rect = Rect::sized(Point::new(-5, 58), 9, 10);
        let cells = Cells::from(pattern_of(&soup(rect, 0.5, seed)));
        let stepped = |cells: Cells, rule: Rule| {
            ask(&mut document_of(WorldState { cells, rule, ..WorldState::default() }), Request::Step).state.cells
        };

        let hexagonal = RULES[1].parse().unwrap();
        let pivot = Point::new(3, 70);
        let turned = |cells: &Cells, by: HexOrientation| by.cells(cells, pivot, budget, &progress).unwrap();
        let whole = orientations.iter().fold(HexOrientation::default(), |all, &next| all.then(next.into()));
        let one_by_one = orientations.iter().fold(cells.clone(), |cells, &next| turned(&cells, next.into()));
        prop_assert_eq!(&one_by_one, &turned(&cells, whole));
        let image = |cell: Point| (whole.image(cell.offset(-3, -70).into()) + pivot.into()).clamped();
        prop_assert_eq!(cells_of(one_by_one.occupied()), cells.occupied().cells().map(image).collect::<CellSet>());
        prop_assert_eq!(stepped(one_by_one, hexagonal), turned(&stepped(cells.clone(), hexagonal), whole));

        let triangular = RULES[2].parse().unwrap();
        let flip = Orientation { swaps_axes: false, ..orientations[0] };
        let corner = Selection::from(rect).faithful_corner(triangular, flip, Point::new(x, 0));
        let flipped = |cells: &Cells| cells.oriented(flip, rect, corner);
        prop_assert_eq!(stepped(flipped(&cells), triangular), flipped(&stepped(cells, triangular)));
    }
}
