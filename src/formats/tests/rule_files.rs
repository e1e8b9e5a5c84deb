//! Where rule files are found, and how they travel with a pattern.

use std::fs;

use super::collections::zipped;
use super::*;
use crate::formats::drawing::Choices;
use crate::life::{Block, Family, Rule};

const PATTERN: &str = "x = 2, y = 1, rule = Trial-a\nAB!\n";

/// Rules that differ are told apart by their numbers of states.
fn rule_file(states: u16) -> String {
    format!(
        "@RULE Trial-a\nAny words\n@TABLE\nn_states:{states}\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n"
    )
}

fn open_with(bytes: &[u8], places: &RulePlaces) -> Result<Contents, ReadError> {
    read_with(bytes, &Choices::default(), places, MemoryBudget::default(), &Progress::default())
}

#[test]
fn a_rule_file_is_found_after_the_pattern_before_it_and_in_a_post() {
    let rule = rule_file(3);
    let expected = opened(format!("{PATTERN}{rule}"));
    assert_eq!((expected.state.rule.states(), expected.notes.comments.as_str(), &expected.loss), (3, "", &None));
    for text in [
        format!("{PATTERN}\n{rule}").replace('\n', "\r\n"),
        format!("{rule}\n{PATTERN}"),
        format!("Try this:\n[code]{rule}[/code]\nwith\n[code]{PATTERN}[/code]"),
        format!("```\n{rule}```\n```\n{PATTERN}```"),
        written(&expected.state, &Notes::default(), Format::Rle),
    ] {
        assert_eq!(opened(&text).state, expected.state, "{text}");
    }
    let alone = opened(&rule);
    assert!(alone.rule_file.is_some() && alone.state.rule == expected.state.rule && alone.state.cells.is_empty());
    assert_eq!(losses(&expected.state, Format::Macrocell).len(), 1);
}

#[test]
fn the_nearest_place_wins() {
    let [near, far] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let places = RulePlaces::in_folders(vec![far.path().into()]).beside(&near.path().join("a.rle"));
    let states = |bytes: &[u8]| open_with(bytes, &places).unwrap().state.rule.states();

    let missing = open_with(PATTERN.as_bytes(), &places).unwrap_err();
    assert!(missing.wants_rule_file());
    for word in ["Trial-a.rule", near.path().to_str().unwrap(), far.path().to_str().unwrap()] {
        assert!(missing.to_string().contains(word), "{missing}");
    }

    fs::write(far.path().join("Trial-a.rule"), rule_file(3)).unwrap();
    assert_eq!(states(PATTERN.as_bytes()), 3);
    fs::write(near.path().join("Trial-a.rule"), rule_file(4)).unwrap();
    assert_eq!(states(PATTERN.as_bytes()), 4);

    assert_eq!(states(&zipped(&[("a.rle", PATTERN), ("rules/Trial-a.rule", &rule_file(5))])), 5);
    assert_eq!(states(format!("{PATTERN}{}", rule_file(6)).as_bytes()), 6);
}

#[test]
fn styles_come_from_a_shared_file_and_flaws_name_theirs() {
    let folder = tempfile::tempdir().unwrap();
    let places = RulePlaces::in_folders(vec![folder.path().into()]);
    fs::write(folder.path().join("Trial-a.rule"), rule_file(3)).unwrap();
    fs::write(folder.path().join("Trial-shared.rule"), "@RULE Trial-shared\n@COLORS\n2 1 2 3").unwrap();
    let Family::File(file) = open_with(PATTERN.as_bytes(), &places).unwrap().state.rule.family() else { panic!() };
    assert_eq!(file.styles.colours[2], Some([1, 2, 3]));
    assert_eq!(places.names(), ["Trial-a"]);

    fs::write(folder.path().join("Trial-a.rule"), format!("\n{}0,9,0,1", rule_file(3))).unwrap();
    let message = open_with(PATTERN.as_bytes(), &places).unwrap_err().to_string();
    assert!(message.contains("Trial-a.rule, line 9: there is no state 9"), "{message}");
    assert!(try_read(format!("{PATTERN}{}0,9,0,1", rule_file(3))).unwrap_err().to_string().starts_with("line 10:"));
}

#[test]
fn a_rules_name_leads_to_no_other_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Trial-a.rule"), rule_file(3)).unwrap();
    let places = RulePlaces::in_folders(vec![folder.path().join("inner")]);
    fs::create_dir(folder.path().join("inner")).unwrap();
    assert!(open_with(PATTERN.replace("Trial", "../Trial").as_bytes(), &places).is_err());
}

#[test]
fn whatever_a_rule_file_or_a_note_quotes_survives_saving() {
    let folder = tempfile::tempdir().unwrap();
    let places = RulePlaces::in_folders(vec![folder.path().into()]);
    let quoting = rule_file(3).replace("Any words", "```\n[/code]").replace("0,1,0,1", "# ``` </pre>\n0,1,0,2")
        + "@COMMENTS\nx = 1, y = 1, rule = Other\nA!\n@RULE Other\n@names\n2 Last";
    for name in ["Trial-a", "WireWorld copy"] {
        fs::write(folder.path().join(format!("{name}.rule")), &quoting).unwrap();
        let text = format!("#C [code]@RULE Note\n{}", PATTERN.replace("Trial-a", name));
        let contents = open_with(text.as_bytes(), &places).unwrap();
        let rule = opened(written(&contents.state, &Notes::default(), Format::Rle)).state.rule;
        assert_eq!((rule.next(Block([0, 0, 0, 1, 0, 0, 0, 0, 0]), 0), rule.state_name(2).as_str()), (2, "Last"));
        assert_eq!(contents.notes.comments, "[code]@RULE Note");
    }
}

#[test]
fn a_stand_in_serves_a_pattern_whose_rule_is_unnamed_or_missing() {
    let mut places = RulePlaces::default();
    places.stand_in = "WireWorld".parse().ok();
    for (text, cells) in [(PATTERN, 2), ("x = 3, y = 1\n.BC!", 2), ("x = 3, y = 1\n2BO!", 1)] {
        assert_eq!(open_with(text.as_bytes(), &places).unwrap().state.population(), cells, "{text}");
    }
}

#[test]
fn a_zip_may_have_backslashes_in_its_paths() {
    let entries = [("set\\", ""), ("set\\a.rle", PATTERN), ("set\\._a.rle", "?"), ("set\\Trial-a.rule", &rule_file(5))];
    let contents = opened(zipped(&entries));
    assert_eq!((contents.state.rule.states(), contents.notes.name.as_str()), (5, "a"));
}

#[test]
fn an_apgcode_may_name_its_rule() {
    for text in ["xq4_153/b36s23", "xq4_153/B36/S23"] {
        assert_eq!(opened(text).state, WorldState { rule: "HighLife".parse().unwrap(), ..opened("xq4_153").state });
    }
    assert_refused("xq4_153/b39s23", "only 8");
}

#[test]
fn a_table_that_comes_with_a_pattern_replaces_any_rule_of_its_name_and_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let elsewhere = RulePlaces::in_folders(vec![folder.path().into()]);
    let beside = RulePlaces::default().beside(&folder.path().join("a.rle"));
    for name in ["Maze", "Rule30", "MazeHistory", "WireWorld", "Life", "LifeHistory", "W30"] {
        let [pattern, rule] = [PATTERN, &rule_file(9)].map(|text| text.replace("Trial-a", name).replace("AB!", "A!"));
        let file = format!("{name}.rule");
        let states = |places| open_with(pattern.as_bytes(), places).unwrap().state.rule.states();
        fs::write(folder.path().join(&file), format!("@RULE {name}\n@COLORS\n1 1 2 3")).unwrap();
        assert_eq!(states(&beside), name.parse::<Rule>().unwrap().states(), "{name}");
        fs::write(folder.path().join(&file), &rule).unwrap();
        assert_eq!((states(&beside), states(&elsewhere) == 9), (9, Rule::is_nickname(name)), "{name}");

        let state = opened(format!("{pattern}{rule}")).state;
        assert_eq!(state.rule.states(), 9);
        assert_eq!(opened(zipped(&[("a.rle", &pattern), (&file, &rule)])).state, state);
        assert_eq!(opened(written(&state, &Notes::default(), Format::Rle)).state, state);
    }
}

#[test]
fn the_rules_folder_beside_a_patterns_folder_is_searched() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("Rules")).unwrap();
    fs::write(root.path().join("Rules/Trial-a.rule"), rule_file(7)).unwrap();
    let places = RulePlaces::default().beside(&root.path().join("Patterns/Loops/a.rle"));
    assert_eq!(open_with(PATTERN.as_bytes(), &places).unwrap().state.rule.states(), 7);
}

#[test]
fn macrocell_under_a_two_state_rule_file_has_the_leaves_that_golly_needs() {
    let state = opened(format!("{}{}", PATTERN.replace("AB", "3o$bo"), rule_file(2))).state;
    let text = written(&state, &Notes::default(), Format::Macrocell);
    assert!(text.contains("\n1 ") && !text.contains('*'), "{text}");
    assert_eq!(opened(zipped(&[("a.mc", &text), ("Trial-a.rule", &rule_file(2))])).state, state);
}
