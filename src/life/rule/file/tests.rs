use proptest::prelude::*;

use super::compiled::RECENT_TABLE_BYTES;
use super::*;
use crate::life::{Block, Error, LoadedRule, MemoryBudget, Progress};
use crate::testing::{cancelling_at, seeded};

fn table(states: u16, layout: &str, symmetry: &str, body: &str) -> String {
    format!("@RULE T\n@TABLE\nn_states:{states}\nneighborhood:{layout}\nsymmetries:{symmetry}\n{body}")
}

fn next(text: &str, block: [u8; 9]) -> u8 {
    RuleFile::parse(text, MemoryBudget::default(), &Progress::default()).unwrap().next(Block(block))
}

#[test]
fn each_symmetry_allows_its_own_arrangements() {
    // The transition wants 1 to the north and 2 to the east. The blocks have that pair turned, reflected in two ways,
    // and spread apart.
    let blocks = [
        [0, 0, 0, 0, 0, 1, 0, 2, 0],
        [0, 1, 0, 2, 0, 0, 0, 0, 0],
        [0, 2, 0, 0, 0, 1, 0, 0, 0],
        [0, 1, 0, 0, 0, 0, 0, 2, 0],
    ];
    for (symmetry, expected) in [
        ("none", [0, 0, 0, 0]),
        ("rotate4", [1, 0, 0, 0]),
        ("reflect_horizontal", [0, 1, 0, 0]),
        ("rotate4reflect", [1, 1, 1, 0]),
        ("permute", [1, 1, 1, 1]),
    ] {
        assert_eq!(
            blocks.map(|block| next(&table(3, "vonNeumann", symmetry, "012001"), block)),
            expected,
            "{symmetry}"
        );
    }
}

#[test]
fn a_variable_that_is_named_twice_has_one_value() {
    let text = table(4, "oneDimensional", "none", "var a={1,2}\nvar b={a}\n0,a,a,3 # alike\n0 a b b");
    let after = |west, east| next(&text, [0, 0, 0, west, 0, east, 0, 0, 0]);
    assert_eq!([after(1, 1), after(2, 2), after(1, 2), after(2, 1), after(3, 1)], [3, 3, 2, 1, 0]);
}

#[test]
fn a_tree_asks_north_west_east_south_and_then_the_centre() {
    // Each cell takes the state of the one to its north.
    let text = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    assert_eq!([next(text, [0, 1, 0, 0, 0, 0, 0, 0, 0]), next(text, [1, 0, 1, 1, 1, 1, 1, 1, 1])], [1, 0]);
}

#[test]
fn a_flaw_is_named_with_its_line() {
    let tree = |nodes: &str| format!("@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n{nodes}");
    let huge = "var a={0,1,2,3,4,5,6,7,8,9}\nvar b={a}\nvar c={a}\nvar d={a}\n1,a,a,b,b,c,c,d,d,0";
    for (text, line, words) in [
        ("@RULE\n@TABLE".into(), 1, "a name"),
        ("@RULE T\n@COLORS".into(), 1, "no @TABLE"),
        (table(257, "Moore", "none", ""), 3, "2 to 256"),
        (table(2, "Margolus", "none", ""), 4, "vonNeumann"),
        (table(2, "vonNeumann", "rotate8", ""), 5, "rotate4"),
        (table(2, "vonNeumann", "none", "\n0,1,0,q,0,1"), 7, "“q”"),
        (table(2, "vonNeumann", "none", "0,1,0,2,0,1"), 6, "no state 2"),
        (table(2, "vonNeumann", "none", "0,1,0,1"), 6, "6 entries"),
        (table(2, "vonNeumann", "none", "var a={0,1}\n0,1,0,0,0,a"), 7, "one of the inputs"),
        (table(2, "vonNeumann", "none", "000001"), 2, "empty space"),
        (table(10, "Moore", "permute", huge), 10, "limit"),
        (tree("1 0 2"), 6, "no state 2"),
        (tree("1 0 1\n3 0 0"), 7, "level 2"),
        (tree("1 0 1\n2 0 0"), 7, "level 5"),
    ] {
        match RuleFile::parse(&text, MemoryBudget::default(), &Progress::default()).map(drop) {
            Err(Flaw::At { line: found, cause }) => {
                assert!(found == line && cause.contains(words), "{text}: {found} {cause}")
            }
            other => panic!("{text}: {other:?}"),
        }
    }
}

#[test]
fn compiling_stays_within_the_budget_and_can_be_cancelled() {
    let text = table(256, "Moore", "permute", "0,1,2,3,4,5,6,7,8,9");
    let parse = |budget, progress| RuleFile::parse(&text, budget, &progress).map(drop);
    assert_eq!(parse(MemoryBudget::from_mib(1), Progress::default()), Err(Error::OutOfMemory { budget_mib: 1 }.into()));
    assert_eq!(parse(MemoryBudget::default(), cancelling_at(1)), Err(Error::Cancelled.into()));
}

#[test]
fn later_colours_win_and_a_gradient_runs_over_all_the_states() {
    let text =
        table(4, "Moore", "none", "@COLORS\n0 0 0 100 100 255\n1 9 8 7 purple\n9 1 1 1\nnonsense\n@NAMES\n2 Hot wire");
    let file = RuleFile::parse(&text, MemoryBudget::default(), &Progress::default()).unwrap();
    assert_eq!(file.styles.colours, [None, Some([9, 8, 7]), Some([50, 50, 128]), Some([100, 100, 255])]);
    assert_eq!(file.styles.names[2].as_deref(), Some("Hot wire"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn wireworld_follows_its_definition(block in prop::array::uniform9(0..4_u8)) {
        let heads = block.iter().map(|&state| u8::from(state == 1)).sum::<u8>();
        let expected = match block[4] {
            3 if (1..=2).contains(&heads) => 1,
            state => [0, 2, 3, 3][usize::from(state)],
        };
        prop_assert_eq!(built_in("wireworld").unwrap().next(Block(block)), expected);
    }

    /// Compares the compiled table with a naive search, which tries each line in each rotation and expands nothing.
    #[test]
    fn the_first_line_that_matches_in_any_turn_wins(
        lines in prop::collection::vec((prop::array::uniform5(0..4_u8), 0..3_u8), 1..90),
        cells in prop::array::uniform5(0..3_u8),
    ) {
        let lines: Vec<_> = lines.into_iter().filter(|(inputs, _)| inputs.iter().any(|input| (1..3).contains(input))).collect();
        let word = |(place, &input): (usize, &u8)| if input == 3 { format!("any{place},") } else { format!("{input},") };
        let variables = (0..5).map(|place| format!("var any{place}={{0,1,2}}\n"));
        let rows = lines.iter().map(|(inputs, result)| format!("{}{result}\n", inputs.iter().enumerate().map(word).collect::<String>()));
        let text = table(3, "vonNeumann", "rotate4", &variables.chain(rows).collect::<String>());

        let accepts = |input: u8, state: u8| input == 3 || input == state;
        let matches = |inputs: &[u8; 5]| {
            accepts(inputs[0], cells[0]) && (0..4).any(|turn| (0..4).all(|side| accepts(inputs[1 + side], cells[1 + (side + turn) % 4])))
        };
        let expected = lines.iter().find(|(inputs, _)| matches(inputs)).map_or(cells[0], |&(_, result)| result);
        let [centre, north, east, south, west] = cells;
        prop_assert_eq!(next(&text, [2, north, 1, west, centre, east, 0, south, 2]), expected);
    }

    #[test]
    fn any_text_is_a_rule_or_a_flaw(body in "((var [ab]=\\{[0-3ab,]{0,5}\\}|[0-3ab, ]{3,12}|[0-9]{4}|@TREE|symmetries:reflect|é:#)\n){0,6}") {
        match RuleFile::parse(&table(3, "oneDimensional", "none", &body), MemoryBudget::default(), &Progress::default()) {
            Ok(file) => prop_assert!(file.next(Block([2; 9])) <= 2),
            Err(flaw) => prop_assert!(matches!(flaw, Flaw::At { line: 2..=12, .. }), "{:?}", flaw),
        }
    }
}

#[test]
fn a_table_that_nothing_holds_is_freed_and_compiled_again_when_it_is_needed() {
    let parse = |body: &str| {
        let text = table(256, "Moore", "permute", body);
        RuleFile::parse(&text, MemoryBudget::default(), &Progress::default()).unwrap()
    };
    let [held, unused] = ["1,0,0,0,0,0,0,0,0,201", "1,0,0,0,0,0,0,0,0,202"].map(parse);
    let loaded = LoadedRule::new(held.into());
    let mut newer_bytes = 0;
    for result in 1.. {
        newer_bytes += parse(&format!("0,1,2,3,4,5,6,7,8,{result}")).table().bytes();
        if newer_bytes > RECENT_TABLE_BYTES {
            break;
        }
    }
    assert!(held.table_in_memory().is_some() && unused.table_in_memory().is_none());

    let lone_cell = Block([0, 0, 0, 0, 1, 0, 0, 0, 0]);
    assert_eq!((loaded.next(lone_cell, 0), unused.next(lone_cell)), (201, 202));
}
