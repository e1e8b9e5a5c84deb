//! Cells with more than two states, in each format that holds them.

use proptest::prelude::*;

use super::*;
use crate::life::{Point, Rect, Topology};
use crate::testing::{any_bounded_topology, cells_from, map_of, rule_of_any_family, seeded, soup_of_states};

/// Each state, in reading order.
fn states(text: &str) -> Vec<u8> {
    let mut cells: Vec<_> = map_of(&opened(text).state.cells).into_iter().collect();
    cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
    cells.into_iter().map(|(_, state)| state).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn states_rules_and_edges_come_back_from_rle_and_macrocell(
        rule in rule_of_any_family(),
        topology in prop_oneof![Just(Topology::Unlimited), any_bounded_topology()],
        corner in [-100..100_i64, -100..100],
        generation in 0..5_u128,
        seed: u64,
    ) {
        let mut cells = soup_of_states(seed, Rect::sized(Point::new(corner[0], corner[1]), 150, 9), rule);
        cells.extend((0..200).map(|x| (Point::new(x - 90, 1), rule.last_state())));
        cells.retain(|&cell, _| topology.contains(cell));
        let state = WorldState { cells: cells_from(&cells), rule, topology, generation };
        for format in [Format::Rle, Format::Macrocell] {
            let back = opened(written(&state, &Notes::default(), format));
            prop_assert_eq!((&back.state, back.warnings.len()), (&state, 0));
        }
    }
}

#[test]
fn rle_takes_every_way_of_writing_a_state() {
    assert_eq!(states("x = 0, y = 0, rule = /2/256\nA.X2pAbo$yO p\nB x!"), [1, 24, 25, 25, 1, 255, 26, 1]);
    assert_eq!(states("x = 4, y = 1, rule = LifeHistory BA2C!"), [2, 1, 3, 3]);
    assert_eq!(opened("x = 4, y = 1, rule = LifeHistory\nABCD!").state.population(), 2);
}

#[test]
fn a_state_beyond_the_rule_is_refused_with_its_line() {
    for (text, cause) in [
        ("x = 1, y = 1, rule = /2/3\nA$\nC!", "line 3: the rule has no state 3"),
        ("x = 1, y = 1, rule = /2/256\nyX!", "no state 264"),
        ("x = 1, y = 1, rule = /2/3\nA?!", "“?” has no meaning"),
        ("x = 1, y = 1, rule = /2/256\nAp", "cut short"),
        ("[M2]\n#R /2/3\n1 0 3 0 0\n", "line 3: the rule has no state 3"),
        ("[M2]\n1 0 2 0 0\n", "no state 2"),
        ("[M2]\n#R /2/9\n1 0 7 0 0\n#R Life\n", "before the nodes"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn mcell_has_its_own_prefixes_and_tables() {
    assert_eq!(states("#MCell 4.20\n#GAME Generations\n#RULE 345/2/60\n#L A.aB$2bA"), [1, 26, 49, 49]);
    let table = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    assert_eq!(states(&format!("#MCell 4.20\n#GAME Rules table\n#RULE {table}\n#L ABC")), [1, 2, 3]);
    assert_eq!(states(&format!("#MCell 4.20\n#GAME Rules table\n#RULE {table}\n#RULE ,0,4\n#L CEH")), [5, 3, 4]);
    let aged = opened("#MCell 4.20\n#RULE 23/3\n#L ACX");
    assert_eq!((aged.state.cells.has_higher_states(), aged.state.population(), aged.warnings.len()), (false, 3, 1));
}

#[test]
fn two_state_formats_take_the_live_cells_and_say_what_they_lose() {
    let state = opened("x = 4, y = 1, rule = LifeHistory\nABCD!").state;
    assert_eq!(opened(written(&state, &Notes::default(), Format::Life106)).state.alive(), state.alive());
    assert_eq!(losses(&state, Format::Plaintext), ["the rule LifeHistory", "the marks and history"]);
}

#[test]
fn a_world_with_only_history_left_is_saved_as_an_empty_one_that_opens() {
    let state = opened("x = 2, y = 1, rule = LifeHistory\n2B!").state;
    for format in [Format::Plaintext, Format::Life106, Format::Grid] {
        assert_eq!(opened(written(&state, &Notes::default(), format)).state.population(), 0, "{format:?}");
    }
}

#[test]
fn macrocell_with_a_timeline_opens_at_its_last_node() {
    let contents = opened("[M2]\n#FRAMES 2 0 2^0\n**$\n4 0 0 0 1\n#FRAME 0 2\n***$\n4 0 0 0 3\n#FRAME 1 4\n");
    assert_eq!((contents.state.population(), contents.warnings.len(), contents.notes), (3, 0, Notes::default()));
    assert!(contents.loss.unwrap().contains("timeline"));
}

#[test]
fn macrocell_is_called_safe_only_where_golly_opens_it() {
    for (rule, is_safe) in [("Life", true), ("AntiLife", true), ("Bosco", false), ("B013/S2", false)] {
        let far = opened(format!("#CXRLE Pos=2000000000,0\nx = 1, y = 1, rule = {rule}\no!")).state;
        assert_eq!(caution(&far, Format::Rle).unwrap().contains("macrocell"), is_safe, "{rule}");
        assert_eq!(caution(&far, Format::Macrocell).is_none(), is_safe, "{rule}");
    }
}

#[test]
fn the_notes_of_life_106_have_no_digits_that_could_be_taken_for_cells() {
    let Contents { state, notes, .. } = opened("#N p46\n#C Found in 1971, and 30 by 29.\n3o!");
    let text = written(&state, &notes, Format::Life106);
    assert!(!text.split_once("#N").unwrap().1.contains(|c: char| c.is_ascii_digit()), "{text}");
    assert_eq!(opened(text).notes, notes);
}
