use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::others::GLIDERS;
use super::*;
use crate::testing::{GLIDER, drawn};

pub fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each pattern's name and population.
fn listed(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let budget = MemoryBudget::from_mib(64);
    let progress = Progress::default();
    let Ok(Unpacked::Collection(collection)) = unpack(bytes.as_ref(), &RulePlaces::default(), budget, &progress) else {
        panic!("no collection")
    };
    let population = |index| collection.read(index, budget, &progress).unwrap().state.population();
    collection.names().iter().enumerate().map(|(index, name)| format!("{name}: {}", population(index))).collect()
}

#[test]
fn every_format_opens_from_every_kind_of_code_block() {
    for (format, text, left, top) in GLIDERS {
        for (open, close) in
            [("[code]", "[/code]"), ("[CODE]\n", "\n[/CODE]"), ("<pre>", "</pre>"), ("\n```rle\n", "\n```\n")]
        {
            let post = format!("My ship\n-------\nLook: {open}{}{close} Any good?\n* * *", text.trim_end());
            let contents = assert_clean(&post, &drawn(GLIDER, left, top));
            assert_eq!(contents.kind.format, format);
            assert!(contents.notes.comments.starts_with("My ship") && contents.notes.comments.contains("Any good?"));
        }
    }
    assert_refused("Hello\n[code]\nx = 3, y = 1\no?o![/code]", "line 4");
    assert_refused("x = 3, y = 1, rule = B36/S23\n[code]3o![/code]", "line 2");
}

#[test]
fn a_header_may_follow_words_or_cells_on_its_line() {
    for start in ["Code: Select all ", "CODE: SELECT ALL", "Put it at x = 1, y = 2\nlike so: "] {
        for gap in ["\n", " "] {
            let post = format!("{start}x = 3, y = 1, rule = B36/S23{gap}3o!");
            assert_eq!(assert_clean(post, &drawn("XXX", 0, 0)).state.rule.to_string(), "B36/S23");
        }
    }
    assert_eq!(listed("x = 3, y = 1\n3o!x = 1, y = 1, rule = Life\no!"), ["Pattern 1: 3", "Pattern 2: 1"]);
}

#[test]
fn a_viewer_script_that_pastes_cells_gets_a_warning() {
    assert_warns("3o!\n#C [[ RLE g 2o!\n#C PASTE g 5 5 ]]", &drawn("XXX", 0, 0), "LifeViewer");
    assert_clean("3o!\n#C [[ ZOOM 4 ]] PASTE this into Golly", &drawn("XXX", 0, 0));
}

#[test]
fn a_post_lists_its_patterns_and_otherwise_gives_the_first_with_a_warning() {
    let post = "3o!\nThen:\n#N Block\nx = 2, y = 2,\nrule = Life\n2o$2o!\n[code]cargo run[/code] or [code].O\n[/code]";
    assert_eq!(listed(post), ["Pattern 1: 3", "Block: 4", "Pattern 3: 1"]);
    let first =
        assert_warns(post, &drawn("XXX", 0, 0), "3 patterns, and only the first was opened; the second is at line 3");
    assert!(first.loss.is_some());
    assert_warns("1\n2\n-X\nNext:\n```\nXX\nXX\n```", &drawn("X", 1, 0), "2 patterns");
}

#[test]
fn a_zip_of_one_pattern_opens_whatever_lies_beside_it() {
    let beside = [("README.txt", "Enjoy this one."), ("__MACOSX/._a.rle", "junk"), ("a.lua", "x = 3\n3o!")];
    for (format, text, left, top) in GLIDERS {
        let contents =
            assert_clean(zipped(&[&beside[..], &[("ships/first", text)]].concat()), &drawn(GLIDER, left, top));
        assert_eq!(contents.kind.format, format);
    }
}

#[test]
fn a_zip_of_several_lists_them_and_is_refused_where_nobody_can_choose() {
    let zip = zipped(&[("old/b.rle", "2o!"), ("Z.cells", "O"), ("a\u{1b}.rle", "3o!")]);
    assert_eq!(listed(&zip), ["a?.rle: 3", "Z.cells: 1", "old/b.rle: 2"]);
    assert_refused(&zip, "3 patterns");
    assert_refused(&zip[..zip.len() - 9], "cannot be unpacked");
    assert_refused(zipped(&[("notes.txt", "Dear class")]), "no pattern");
    assert_refused(zipped(&[("[Content_Types].xml", "")]), "office document");
    assert_refused(zipped(&[("bad.rle", "x = 1\no?!")]), "in “bad.rle”, line 2");
}

#[test]
fn a_zip_unpacks_only_within_the_budget() {
    let zip = zipped(&[("a.rle", &"b".repeat(3 << 20))]);
    let error = read(&zip[..], MemoryBudget::from_mib(1), &Progress::default()).unwrap_err();
    assert!(error.to_string().contains("1 MiB"), "{error}");
}

#[test]
fn a_rule_file_past_the_limit_is_refused_in_a_zip_too() {
    let zip = zipped(&[("Long.rule", &"#".repeat((64 << 20) + 1)), ("a.rle", "o!")]);
    assert_refused(zip, "limit of 64 MiB");
}
