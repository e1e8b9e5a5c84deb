use proptest::prelude::*;

use super::*;
use crate::testing::{binary, rule_of_any_family, seeded};

fn canonical(text: &str) -> String {
    text.parse::<Rule>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn every_spelling_of_life_is_life() {
    let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for text in ["B3/S23", "b3s23", "B3_S23", "S23/B3", "s23b3", "B3 / S23", "23/3", "B3/23", "life", map] {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
}

#[test]
fn rules_are_written_canonically() {
    for (text, expected) in [
        ("B2/S", "B2/S"),
        ("B234", "B234/S"),
        ("/2", "B2/S"),
        ("S23", "B/S23"),
        ("day and night", "B3678/S34678"),
        ("Bugs", "B3567/S15678"),
        ("Majority", "B45678/S5678"),
        ("Conway--", "B3/S2-ei3"),
        ("3-4 life", "B34/S34"),
        ("HoneyLifeHistory", "B38/S238History"),
        ("b13/s012v", "B13/S012V"),
        ("B245/S3H", "B245/S3H"),
        ("b2o3m56/s2om4oh", "B2o3m56/S2-p4oH"),
        ("B2omp/S3-mpH", "B2/S3oH"),
        ("B2o/S2m34H/3", "2m34/2o/3H"),
        ("B2o/S2m34HHistory", "B2o/S2m34HHistory"),
        ("b4s543l", "B4/S345L"),
        ("345/4L", "B4/S345L"),
        ("Bzyx/S0L", "BXYZ/S0L"),
        ("z/8x/3l", "Z/8X/3L"),
        ("B1/S12le", "B1/S12LE"),
        ("B4/S9/C3LV", "9/4/3LV"),
        ("B4/S345LB/3", "345/4/3LB"),
        ("g3b2s1lr", "1/2/3LR"),
        ("B2cekin/S12", "B2-a/S12"),
        ("B2nic/S", "B2cin/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("B2/S345/4", "345/2/4"),
        ("S345/B2/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2S345G4", "345/2/4"),
        ("2-a3_2i3_5", "2-a3/2i3/5"),
        ("12/2/3h", "12/2/3H"),
        ("B2/S12V/3", "12/2/3V"),
        ("23/3/2", "B3/S23"),
        ("b3s23history", "LifeHistory"),
        ("HighLifeSuper", "B36/S23Super"),
        ("B/SHInvestigator", "B/SHInvestigator"),
        ("w110", "W110"),
        ("modjvn-32", "Hutton32"),
        ("MAPAAD//w==", "MAPAAAAAAAAAAAAAAAAAAAAAP////////////////////8AAAAAAAAAAAAAAAAAAAAA/////////////////////w"),
    ] {
        assert_eq!(canonical(text), expected, "{text}");
    }
    for rule in NAMED_RULES {
        assert_eq!(canonical(rule.name), rule.notation);
    }
}

#[test]
fn only_names_that_golly_lacks_are_nicknames() {
    assert!(["Maze", "Rule30", "MazeHistory", "BriansBrain"].into_iter().all(Rule::is_nickname));
    assert!(!["Life", "LifeHistory", "WireWorld", "JvN29", "B3/S23", "W30"].into_iter().any(Rule::is_nickname));
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("", "empty"),
        ("B03/S23/3", "B0"),
        ("B03/S23History", "every neighbour"),
        ("345/2/257", "2 to 256"),
        ("345/2/1", "2 to 256"),
        ("345/2/", "2 to 256"),
        ("345/2/4History", "two-state"),
        ("W30Super", "two-state"),
        ("W31", "even"),
        ("W256", "even"),
        ("Banks-I", "not a rule that Petri knows"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("Critters", "Margolus"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "PCA"),
        ("PCA_4", "PCA"),
        ("B3/S23|B2/S", "alternating"),
        ("Byl-Loop", "not a rule that Petri knows"),
        ("NaturalHistory", "“NaturalHistory”"),
        ("B39/S23", "only 8"),
        ("B5/S2V", "only 4"),
        ("B1a/S", "letters ce"),
        ("B2-4/S", "minus"),
        ("B2a/S1H", "hexagonal rule's 2 takes the letters omp"),
        ("B2/S1oH", "1 takes no letters"),
        ("B2a/S1V", "no letters"),
        ("B4/S3LE", "only 3"),
        ("B4/SXLV", "only 9"),
        ("B4a/S3L", "X, Y and Z"),
        ("B04/S3/3L", "B0"),
        ("B4/S345LHistory", "triangular rule cannot take History"),
        ("Snowball", "not a rule that Petri knows"),
        ("B3/B3", "one list"),
        ("3", "one list"),
        ("B3/S2?", "“?”"),
        ("MAPxyz", "86"),
        ("B3/S23:T9,5", "suffix"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn every_arrangement_of_one_to_seven_neighbours_has_a_letter() {
    for block in (0..512_u16).filter(|block| block & CENTRE == 0) {
        let count = block.count_ones();
        let letter = hensel::letter(block, Neighbourhood::Moore);
        assert_eq!(letter.is_some(), (1..=7).contains(&count), "{block:09b}");
        assert!(letter.is_none_or(|letter| hensel::letters(count, Neighbourhood::Moore).contains(letter)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_written_rule_reads_back(rule in rule_of_any_family()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn any_lists_on_hexagons_or_triangles_read_back_or_give_a_message(
        text in "b[0-6ompxz-]{0,4}/?s[0-9ompy-]{0,4}(/[1-4])?(h|l[eviobr]?)(/3|history)?",
    ) {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
            Err(error) => prop_assert!(error.to_string().contains("rule")),
        }
    }

    #[test]
    fn any_text_is_a_rule_or_a_message(text in "(MAP)?[bsBSvhg/_,0-9a-z é-]{0,12}") {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
            Err(error) => prop_assert!(error.to_string().contains("rule")),
        }
    }
}

#[test]
fn each_rule_has_the_lattice_of_its_neighbourhood() {
    let square = ["Life", "B2/S", "B/S", "B2-a/S12", "B1e/S", "B13/S012V", "W60", "WireWorld", "R2,C2,S2,B3,N@03ddeA"];
    let hexagonal = ["B2/S34H", "B2o/S2m34H", "2m/2o/3H", "B2o/SHSuper", "R2,C2,S2,B3,NA", "R1,C2,S2,B3,N@DBH"];
    let triangular = ["B4/S345L", "1/2/3LE", "R2,C2,S2,B3,NL", "R1,C2,S2,B3,N@58L"];
    for (texts, lattice) in
        [(&square[..], Lattice::Square), (&hexagonal, Lattice::Hexagonal), (&triangular, Lattice::Triangular)]
    {
        for text in texts {
            assert_eq!(text.parse::<Rule>().unwrap().lattice(), lattice, "{text}");
        }
    }
}

#[test]
fn a_hexagonal_map_that_has_no_letters_is_hexagonal_and_reads_back() {
    for ending in ["", "/3", "History"] {
        let rule: Rule = format!("MAPFgFoG3gXgH5oF4B+gH4A6A{ending}").parse().unwrap();
        assert!(rule.to_string().starts_with("MAP"), "{rule}");
        assert_eq!((rule.lattice(), rule.to_string().parse()), (Lattice::Hexagonal, Ok(rule)));
    }
}

#[test]
fn a_hexagonal_map_starts_with_the_cell_below() {
    // Every index with its highest bit set lives: the next state is that of the cell to the south.
    let rule: Rule = "MAPAAAAAAAAAAD//////////w".parse().unwrap();
    assert!((0..512).all(|block| binary(rule).lives(block) == (block & 0b000_000_010 != 0)));
}

#[test]
fn states_are_carried_to_another_rule_by_what_they_mean() {
    for (from, to, expected) in [
        ("LifeHistory", "Life", [1, 0, 1, 0, 1, 0]),
        ("LifeHistory", "B36/S23Super", [1, 2, 3, 4, 5, 6]),
        ("LifeHistory", "/2/8", [1, 0, 1, 0, 1, 0]),
        ("/2/8", "345/2/4", [1, 2, 3, 0, 0, 0]),
        ("/2/8", "LifeHistory", [1, 0, 0, 0, 0, 0]),
        ("JvN29", "Nobili32", [1, 2, 3, 4, 5, 6]),
        ("JvN29", "Life", [1; 6]),
    ] {
        let [from, to] = [from, to].map(|text| text.parse::<Rule>().unwrap());
        assert_eq!(from.states_under(to)[1..7], expected, "{from} to {to}");
    }
}

/// The expected states were worked out by hand from each rule's definition.
#[test]
fn single_cells_change_as_defined() {
    for (rule, block, generation, expected) in [
        ("345/2/4", [1, 1, 0, 2, 0, 3, 0, 0, 0], 0, 1),
        ("345/2/4", [1, 1, 0, 0, 1, 0, 0, 0, 0], 0, 2),
        ("345/2/4", [1, 1, 1, 0, 3, 0, 0, 0, 0], 0, 0),
        ("LifeHistory", [1, 3, 5, 2, 4, 0, 0, 0, 0], 0, 3),
        ("LifeHistory", [1, 1, 0, 0, 5, 0, 0, 0, 6], 0, 4),
        ("LifeSuper", [9, 9, 7, 0, 2, 0, 0, 0, 0], 0, 9),
        ("LifeSuper", [15, 17, 7, 0, 0, 0, 0, 0, 0], 0, 13),
        ("LifeSuper", [0, 18, 0, 0, 20, 0, 0, 0, 0], 0, 18),
        ("LifeInvestigator", [17, 17, 1, 0, 0, 0, 0, 0, 0], 0, 1),
        ("LifeInvestigator", [1, 1, 3, 0, 1, 0, 0, 0, 0], 0, 0),
        ("B01/S", [1, 1, 0, 0, 0, 0, 0, 0, 0], 0, 1),
        ("B01/S", [1, 1, 0, 0, 0, 0, 0, 0, 0], 1, 0),
        ("W30", [1, 0, 0, 0, 0, 0, 1, 1, 1], 0, 1),
        ("JvN29", [0, 0, 0, 13, 0, 0, 0, 0, 0], 0, 1),
        ("JvN29", [0, 0, 0, 21, 9, 0, 0, 0, 0], 0, 0),
        ("Nobili32", [0, 12, 0, 13, 25, 9, 0, 12, 0], 0, 29),
        ("Hutton32", [0, 0, 0, 0, 0, 0, 0, 22, 0], 0, 10),
    ] {
        assert_eq!(rule.parse::<Rule>().unwrap().next(Block(block), generation), expected, "{rule} {block:?}");
    }
}

#[test]
fn a_hexagonal_rule_with_letters_is_saved_as_a_map_which_golly_reads() {
    for text in ["B2o/S2m34H", "2m34/2o/4H", "B2o/S2m34HHistory"] {
        let rule: Rule = text.parse().unwrap();
        let saved = rule.spelling_in_a_file();
        assert!(saved.starts_with("MAP") && saved.parse() == Ok(rule), "{text} became {saved}");
    }
    assert_eq!("B2/S34H".parse::<Rule>().unwrap().spelling_in_a_file(), "B2/S34H");
}
