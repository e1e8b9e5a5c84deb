//! Holds the example of each word of Life to what the word says.

use super::super::emitter::EmitterKind;
use super::*;
use crate::library::{Behaviour, CATALOGUE, WORDS, Word, first_mentions};
use crate::life::Point;
use crate::testing::{cells_of, naive_advance};

fn rows(state: &WorldState) -> Vec<(&'static str, String)> {
    let found = finding(state, 3000);
    Identity::of(state, &found, Settings::default(), &Progress::default()).unwrap().rows(&found)
}

/// Returns whether the example of `word` is what the word and its caption say. Another test holds each entry of the
/// catalogue to its `Behaviour`.
fn is_borne_out(word: &Word) -> bool {
    let start = word.start();
    let does = |behaviour| word.entry().is_some_and(|entry| entry.behaviour == behaviour);
    let has = |caption: &str, value: &str| rows(start).iter().any(|row| row.0 == caption && row.1.starts_with(value));
    let later = |generations| naive_advance(&cells_of(start.alive()), start.rule, start.topology, generations);
    let emits = |kind| finding(start, 3000).emitter.is_some_and(|emitter| emitter.kind == kind);
    let population = start.population();
    match word.term {
        "Still life" => does(Behaviour::Stays),
        "Oscillator" => does(Behaviour::Oscillates(3)),
        "Spaceship" => does(Behaviour::Flies { period: 4, long: 2, short: 0 }),
        "Methuselah" => does(Behaviour::Settles(5206)) && population == 7,
        "Cell" => start.topology.size().is_some() && later(2) == later(0),
        "Neighbour" => {
            let Point { x, y } = start.alive().bounds().unwrap().centre();
            population == 8 && start.alive().cells().all(|cell| (cell.x - x).abs().max((cell.y - y).abs()) == 1)
        }
        "Generation" => later(1) != later(0),
        "Pattern" => population == 5,
        "Rule" => start.rule.to_string() == "B2/S",
        "Birth" => population == 3 && later(1).len() == 4 && later(1).is_superset(&later(0)),
        "Survival" => later(2) == later(0) && (&later(0) & &later(1)).len() == 1,
        "Dying" => does(Behaviour::Dies(130)),
        "Population" => has("Population", "6 to 8"),
        "Grid" => later(word.generations).len() == 4 && later(word.generations) == later(word.generations + 1),
        "Wrap" => later(32) == later(0) && later(16) != later(0),
        "Period" => does(Behaviour::Oscillates(15)),
        "Speed" => has("Speed", "c/7 "),
        "Settling" => does(Behaviour::Settles(173)),
        "Object" => {
            let codes: Vec<String> = counted(start).0.into_iter().map(|(code, _)| code).collect();
            codes.len() == 3 && ["xs4_33", "xp2_7", "xs6_696"].iter().all(|code| codes.contains(&(*code).into()))
        }
        "Verdict" => finding(start, 3000).in_words(0) == "Settles at generation 128",
        "Soup" => start.extent().is_some_and(|soup| [soup.width(), soup.height()] == [16, 16]),
        "Block" | "Blinker" | "Glider" => has("Name", word.term),
        "Gun" => emits(EmitterKind::Gun) && has("Period", "30"),
        "Puffer" => emits(EmitterKind::Puffer),
        "Rake" => emits(EmitterKind::Rake) && has("Period", "20"),
        "Emitter" => emits(EmitterKind::Gun) && does(Behaviour::Fires(120)),
        "Part" | "Reflector" => does(Behaviour::Reflects),
        "Eater" => later(word.generations).len() + 5 == later(0).len() && later(word.generations).is_subset(&later(0)),
        "Glider synthesis" => population == 15 && finding(start, 3000).verdict.period() == Some(15),
        "Replicator" => does(Behaviour::Copies(12)),
        "Quadratic growth" => (after(start, 2000).population() * 10 / after(start, 1000).population()).abs_diff(40) < 3,
        "State" => start.rule.to_string() == "345/2/4",
        "Circuit" => start.rule.to_string() == "WireWorld",
        "Ant" => start.rule.to_string() == "AntRL",
        "Rotor" => has("Rotor", "2"),
        "Stator" => has("Stator", "18"),
        "Volatility" => has("Volatility", "1.00"),
        "Heat" => has("Heat", "4.00"),
        "Mod" => has("Mod", "7") && has("Period", "14"),
        "Full period" => has("Period", "30") && has("Full period", "120"),
        "apgcode" => has("apgcode", "xs6_696"),
        _ => false,
    }
}

#[test]
fn every_example_is_what_its_word_says() {
    let wrong: Vec<&str> = WORDS.iter().filter(|word| !is_borne_out(word)).map(|word| word.term).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn every_figure_and_every_kind_of_pattern_has_a_word() {
    for word in WORDS.iter().filter(|word| ["Rotor", "Glider", "Rake", "Full period"].contains(&word.term)) {
        for (caption, value) in rows(word.start()) {
            let term = if caption == "Kind" { &value } else { caption };
            assert!(caption == "Name" || !first_mentions(term).is_empty(), "{term}");
        }
    }
    for entry in CATALOGUE.iter() {
        assert!(entry.shelf() == "Showpieces" || !first_mentions(entry.shelf()).is_empty(), "{}", entry.shelf());
    }
}
