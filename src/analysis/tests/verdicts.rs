use proptest::prelude::*;

use super::*;
use crate::life::{Edges, Error, Point};
use crate::testing::{GLIDER, GUN, bounded, drawn, seeded, soup};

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
        (plane(&drawn(GUN, 0, 0)), "Gains 5 cells every 30 generations (watched to 20,000)"),
        (plane(&far_block), "Dies at generation 3,990"),
        (plane(&(&drawn(GLIDER, 0, 0) | &drawn("XX/XX", 1_000_000, 1_000_000))), "No verdict (watched to 20,000)"),
        (plane(&(&drawn(GLIDER, 0, 0) | &drawn("XX/XX", 1_000_020, 1_000_000))), "Settled: its objects never meet"),
    ] {
        assert_eq!(finding(&state, 20_000).in_words(0), words);
    }
}

#[test]
fn growth_that_ends_is_not_claimed() {
    let eaten = &drawn(GUN, 0, 0) | &drawn("XX/X.X/..X/..XX", 540, 526);
    assert!(matches!(finding(&plane(&eaten), 1000).verdict, Verdict::Grows { period: 30, gain: 5 }));
    assert!(matches!(finding(&plane(&eaten), 9000).verdict, Verdict::Repeats(Motion { period: 30, .. })));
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
                let kinds = |laps: u128| {
                    let found = census(&after(&state, laps * u128::from(period)).as_two_states().unwrap(), MemoryBudget::default(), &Progress::default()).unwrap();
                    (found.other_cells, found.kinds.iter().map(|kind| (kind.members[0].object.apgcode.clone(), kind.members.len())).collect::<Vec<_>>())
                };
                prop_assert_eq!(kinds(1_000_000), (0, kinds(0).1));
                prop_assert_eq!(after(&state, 1_000_000 * u128::from(period)).population(), state.population());
            }
            Verdict::Grows { .. } | Verdict::Unknown => prop_assert!(false, "{:?}", verdict),
        }
    }
}
