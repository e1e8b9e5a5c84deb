use proptest::prelude::*;

use super::*;
use crate::life::{Edges, Error, Orientation, Point, Rule};
use crate::testing::{GLIDER, GUN, bounded, cells_of, drawn, naive_advance, seeded, soup};

#[test]
fn verdicts_are_put_in_plain_words() {
    let far_block = &drawn(GLIDER, 0, 0) | &drawn("XX/XX", 1000, 1000);
    for (state, words) in [
        (plane(&CellSet::new()), "Empty"),
        (plane(&drawn("XX/X", 0, 0)), "Becomes a still life at generation 1"),
        (plane(&drawn("XXX", 0, 0)), "Oscillates with period 2"),
        (plane(&drawn(GLIDER, 0, 0)), "A spaceship at c/4 south-east"),
        (state_of(&drawn(GLIDER, 0, 0), bounded(Edges::Wrap, 50, 70)), "Oscillates with period 1,400"),
        (plane(&drawn(".XX/XX./.X.", 0, 0)), "Settles at generation 1,103"),
        (plane(&drawn(GUN, 0, 0)), "A gun: 1 glider every 30 generations (seen up to generation 20,000)"),
        (plane(&far_block), "Dies at generation 3,990"),
        (
            plane(&(&drawn(GLIDER, 0, 0) | &drawn("XX/XX", 1_000_000, 1_000_000))),
            "Its objects stay apart until generation 3,999,983",
        ),
        (plane(&(&drawn(GLIDER, 0, 0) | &drawn("XX/XX", 1_000_020, 1_000_000))), "Settled: its objects never meet"),
    ] {
        assert_eq!(finding(&state, 20_000).in_words(0), words);
    }
}

#[test]
fn growth_that_ends_is_not_claimed() {
    let eaten = &drawn(GUN, 0, 0) | &drawn("XX/X.X/..X/..XX", 540, 526);
    assert!(matches!(finding(&plane(&eaten), 1000).verdict, Verdict::Grows { period: 30, gains: [5, 5] }));
    assert!(matches!(finding(&plane(&eaten), 9000).verdict, Verdict::Repeats(Motion { period: 30, .. })));
}

#[test]
fn a_search_stops_at_the_generation_limit() {
    let start = WorldState { generation: u128::MAX - 455, ..plane(&drawn(".XX/XX./.X.", 0, 0)) };
    let (found, outcome) = judge(&start, 20_000, Settings::default(), &Progress::default());
    assert_eq!((found.verdict, outcome), (Verdict::Unknown, Err(Error::GenerationLimit)));
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let (found, outcome) =
        judge(&plane(&drawn("XXX", 0, 0)), 100, Settings::default(), &Progress::with_hook(|| Err(Error::Cancelled)));
    assert_eq!((found.verdict, outcome), (Verdict::Unknown, Err(Error::Cancelled)));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn verdicts_on_soups_hold_when_run_on_and_not_a_generation_sooner(seed: u64, edges in prop_oneof![Just(Edges::Unlimited), prop::sample::select(&Edges::PLAIN)]) {
        let start = state_of(&soup(seed, 12, 12), bounded(edges, 12, 12));
        let Finding { verdict, state, .. } = finding(&start, 20_000);
        prop_assert_eq!(&state, &after(&start, state.generation));
        let before = state.generation.checked_sub(1).map(|generation| after(&start, generation));
        match verdict {
            Verdict::Dies => prop_assert!(state.cells.is_empty() && before.is_none_or(|before| !before.cells.is_empty())),
            Verdict::Repeats(Motion { period, shift }) => {
                let repeats = |state: &WorldState, period: u32| after(state, period.into()).cells == state.cells.moved(shift.into());
                prop_assert!(repeats(&state, period) && before.is_none_or(|before| !repeats(&before, period)));
                prop_assert!(shift != Point::default() || (1..period).all(|shorter| !repeats(&state, shorter)));
            }
            Verdict::Settles { period } => {
                let period = period.unwrap();
                let kinds = |laps: u128| counted(&after(&state, laps * u128::from(period)));
                prop_assert_eq!(kinds(1_000_000), (kinds(0).0, 0));
                prop_assert_eq!(after(&state, 1_000_000 * u128::from(period)).population(), state.population());
            }
            Verdict::Grows { .. } | Verdict::ApartUntil(_) | Verdict::Unknown => prop_assert!(false, "{:?}", verdict),
        }
    }
}

fn beside(state: &WorldState, other: &WorldState, x: i64, y: i64) -> WorldState {
    WorldState { cells: state.alive().union(&other.alive().moved(Point::new(x, y).into())).into(), ..*state }
}

#[test]
fn no_repeat_within_the_range_watched_is_missed() {
    for (rows, columns, period) in [(9, 10, 360), (33, 34, 4488), (100, 101, 40_400)] {
        // Life is spelt as a Larger than Life rule here, so that the period cannot be worked out from a census.
        let start = state_of(&drawn(GLIDER, 0, 0), bounded(Edges::Wrap, rows, columns));
        let start = WorldState { rule: "R1,C2,S2-3,B3".parse().unwrap(), ..start };
        let found = finding(&start, period.into());
        assert_eq!(
            (found.verdict, found.state.generation),
            (Verdict::Repeats(Motion { period, shift: Point::default() }), 0)
        );
    }
}

#[test]
fn a_world_of_known_objects_gets_a_verdict_however_long_their_common_period() {
    let names = ["Burloaferimeter", "Snacker", "Achim's p16", "Twin bees shuttle", "Pentadecathlon"];
    let all = names
        .into_iter()
        .zip(0..)
        .fold(plane(&CellSet::new()), |all, (name, place)| beside(&all, &entry(name), 100 * place, 0));
    assert_eq!(finding(&all, 500).in_words(0), "Oscillates with period 115,920");
    assert_eq!(finding(&beside(&all, &entry("Glider"), 0, 100), 500).in_words(0), "Settled: its objects never meet");
    let far_round = state_of(&drawn(GLIDER, 0, 0), bounded(Edges::Wrap, 300, 301));
    assert_eq!(finding(&far_round, 500).in_words(0), "Oscillates with period 361,200");
}

#[test]
fn guns_puffers_and_rakes_are_called_that() {
    for (state, words) in [
        (entry("Simkin gun"), "A gun: 1 glider every 120 generations"),
        (entry("New gun"), "A gun: 1 glider every 46 generations"),
        (entry("Space rake"), "A rake at c/2 east: 1 glider every 20 generations"),
        (entry("Blinker puffer"), "A puffer at c/2 west, with period 8"),
        (beside(&entry("Gosper gun"), &entry("New gun"), 0, 900), "A gun: 38 gliders every 690 generations"),
        (beside(&entry("Gosper gun"), &entry("Blinker puffer"), -100, 0), "Gains "),
    ] {
        let said = finding(&state, 6000).in_words(0);
        assert!(said.starts_with(words), "{said}");
    }
}

#[test]
fn a_gun_has_the_period_of_what_it_fires_and_says_if_a_part_takes_longer() {
    let gun_and_pulsar = beside(&entry("New gun"), &entry("Pulsar"), -20, -20);
    let gun = finding(&gun_and_pulsar, 3000).emitter.unwrap();
    assert_eq!((gun.motion.period, gun.full_period, gun.ships.len()), (46, 138, 1));
}

#[test]
fn a_meeting_very_far_ahead_is_reached_in_leaps() {
    let far_block = &drawn(GLIDER, 0, 0) | &drawn("XX/XX", 1 << 40, 1 << 40);
    let found = finding(&plane(&far_block), 1 << 43);
    assert_eq!((found.verdict, found.state.generation), (Verdict::Dies, (1 << 42) - 10));
}

#[test]
fn growth_may_depend_on_the_phase() {
    let populations: Vec<u128> =
        (0..200).map(|generation| 50 + generation / 10 * [9, 12][generation as usize % 2]).collect();
    let growth = crate::analysis::growth::Growth::among(&populations, 1000).unwrap();
    assert_eq!((growth.period, growth.gains()), (10, [9, 12]));
    assert_eq!(growth.last_break(&[41, 38, 50, 50], 998), None);
    assert_eq!(growth.last_break(&[41, 39, 50, 50], 998), Some(1));
}

#[test]
fn an_identity_has_the_figures_that_hobbyists_know() {
    let rows = |state: &WorldState| {
        let found = finding(state, 1000);
        let identity = Identity::of(state, &found, Settings::default(), &Progress::default()).unwrap();
        let rows: Vec<String> =
            identity.rows(&found).into_iter().map(|(caption, value)| format!("{caption} {value}")).collect();
        (rows.join("; "), identity.figures.and_then(|figures| figures.rotor))
    };
    assert_eq!(
        rows(&entry("Glider")).0,
        "Name Glider; Kind spaceship; Period 4; Speed c/4 south-east; Mod 2; Population 5; Heat 4.00; apgcode xq4_153; \
        Minimum rule B3aijn/S2ae3jnr; Maximum rule B2ikn34-r5-n678/S0234-k5678"
    );
    assert!(
        rows(&entry("Pulsar"))
            .0
            .contains("Mod 3; Population 48 to 72; Heat 42.67; Rotor 64; Stator 24; Volatility 0.73")
    );
    assert!(rows(&entry("Gosper gun")).0.starts_with("Name Gosper gun; Kind gun; Period 30; Emits 1 glider"));
    assert!(!rows(&state_of(&drawn(GLIDER, 0, 0), bounded(Edges::Wrap, 9, 9))).0.contains("Mod"));
    let map = rows(&beside(&entry("Pulsar"), &entry("Blinker"), 30, 0)).1.unwrap().by_period;
    assert_eq!(
        map.iter().map(|(period, cells)| (*period, cells.population())).collect::<Vec<_>>(),
        [(1, 25), (2, 4), (3, 64)]
    );
}

/// Runs `start` to generation `end` with the naive stepper, and traces the objects found there back in time. Returns
/// the last generation at which the real cells differ from those objects.
fn last_unsettled(start: &CellSet, end: i64) -> Option<u128> {
    let step = |cells: &CellSet| Some(naive_advance(cells, Rule::LIFE, Topology::Unlimited, 1));
    let history: Vec<CellSet> =
        std::iter::successors(Some(start.clone()), step).take(usize::try_from(end).unwrap() + 1).collect();
    let ash = census_of(&plane(history.last()?));
    let objects = || ash.kinds.iter().flat_map(|kind| &kind.members);
    let differs = |&(generation, cells): &(i64, &CellSet)| {
        objects().flat_map(|placed| placed.at(generation - end)).collect::<CellSet>() != *cells
    };
    (0..).zip(&history).filter(differs).last().map(|(generation, _)| generation.unsigned_abs().into())
}

#[test]
fn spaceships_that_graze_have_not_settled_until_their_sparks_are_gone() {
    let start = drawn("X.X/...X/...X.....X/X..X....XXX/.XXX...XX.X/.......XXX/.......XXX/........XX", 0, 0);
    assert_eq!(last_unsettled(&start, 60), Some(6));
    assert_eq!(finding(&plane(&start), 1000).in_words(0), "Settles at generation 7");
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn two_objects_settle_at_the_generation_that_is_named(
        names in [(); 2].map(|()| prop::sample::select(&[
            "Glider", "Lightweight spaceship", "Middleweight spaceship", "Heavyweight spaceship", "Block", "Eater", "Blinker",
            "Pentadecathlon",
        ])),
        poses in [(0..8_usize, 0..15_u128), (0..8_usize, 0..15_u128)],
        (x, y) in (-14..14_i64, -14..14_i64),
    ) {
        let [first, second] = [0, 1].map(|index| {
            let state = after(&entry(names[index]), poses[index].1);
            let way = Orientation::all().nth(poses[index].0).unwrap();
            WorldState { cells: state.cells.oriented(way, state.cells.bounds().unwrap(), Point::default()), generation: 0, ..state }
        });
        let start = beside(&first, &second, x, y);
        let found = finding(&start, 20_000);
        prop_assert!(found.verdict.is_final());
        if let Ok(generation @ ..150) = i64::try_from(found.state.generation) {
            let expected = last_unsettled(&cells_of(start.alive()), generation + 120).map_or(0, |last| last + 1);
            prop_assert_eq!(found.state.generation, expected, "{:?}", found.verdict);
        }
    }
}
