//! Patterns as a script's values.

use super::*;

fn printed(code: &str) -> String {
    run(code, Once, &WorldState::default()).unwrap_or_else(|error| panic!("{code}: {error}")).1.trim().to_owned()
}

#[track_caller]
fn assert_all_hold(setup: &str, claims: &[&str]) {
    for claim in claims {
        assert_eq!(printed(&format!("{setup}; print({claim})")), "true", "{claim}");
    }
}

#[test]
fn patterns_are_moved_turned_and_combined() {
    assert_all_hold(
        r#"let ell = pattern("3o$o!"); let bar = pattern("o$o$o!")"#,
        &[
            r#"ell.turned(1) == pattern("2o$bo$bo!").at(-1, 0)"#,
            "ell.turned(-1) == ell.turned(3) && ell.turned(4) == ell && ell.turned(2) != ell",
            r#"ell.flipped_x() == pattern("3o$2bo!").moved(-2, 0)"#,
            r#"ell.flipped_y() == pattern("o$3o!").moved(0, -1)"#,
            r#"ell + bar == pattern("3o$o$o!")"#,
            r#"ell - bar == pattern("2o!").at(1, 0)"#,
            r#"(ell & bar) == pattern("o$o!")"#,
            r#"(ell ^ bar) == pattern("b2o2$o!")"#,
            r#"ell.inside(rect(1, 0, 1, 9)) == pattern("o!").at(1, 0)"#,
            "ell.cells().map(|cell| cell.neighbours).reduce(|sum, n| sum + n, 0) == 8",
            "{ let copy = ell; copy.set_cell(5, 5, true); copy.get_cell(5, 5) && !ell.get_cell(5, 5) }",
            "{ let all = pattern(); all += ell; all += bar; all.population() == 5 }",
            r#"`${[ell]}` == "[a pattern of 4 cells]""#,
            "{ seed(3); let first = soup(9, 9); seed(3); first == soup(9, 9) && first != soup(9, 9) }",
            "soup(70, 3, 1.0).population() == 210",
        ],
    );
}

#[test]
fn a_pattern_evolves_as_the_world_does() {
    // The counts cover whole and partial passes. Seeds outgrows the small world, and the last two rules never use it.
    for rule in ["Life", "B2/S", "B2-a/S12", "B2/S34H", "Brian's Brain", "B0123478/S01234678"] {
        let code = format!(
            r#"set_rule("{rule}");
            for generations in [0, 1, 3, 4, 7, 100, 101, 402] {{
                clear(); place(soup(12, 12).at(-70, 1 << 40));
                let later = world_pattern().evolved(generations);
                step(generations);
                if later != world_pattern() || later.generation() != generation() {{ print(generations) }}
            }}"#
        );
        assert_eq!(printed(&code), "", "{rule}");
    }
}

#[test]
fn turning_and_flipping_keep_a_patterns_fate_on_every_lattice() {
    for (rule, turns) in [("Life", 1), ("B2/S34H", 1), ("B456/S34L", 2)] {
        assert_all_hold(
            &format!(r#"set_rule("{rule}"); seed(1); let p = soup(20, 20)"#),
            &[
                "p.evolved(3).population() > 0",
                &format!("p.turned({turns}) != p && p.turned({turns}).evolved(3) == p.evolved(3).turned({turns})"),
                "p.flipped_x().evolved(3) == p.evolved(3).flipped_x()",
                "p.flipped_y().evolved(3) == p.evolved(3).flipped_y()",
            ],
        );
    }
}

#[test]
fn a_search_leaves_the_world_alone() {
    let start = glider(bounded(Edges::Dead, 5, 5));
    let code = r#"let p = world_pattern().evolved(400);
        print([p.bounds().left, p.generation(), p.verdict().kind, p.census()[0].name, pattern(p.rle()) == p.at(0, 0)]);
        let dying = pattern("x = 3, y = 1, rule = /2/3\nA2B!", "Brian's Brain");
        print([selected_pattern().population(), state_count(), dying.cell_state(1, 0)]);
        print([p.with_rule("Brian's Brain").state_count(), p.with_rule("HighLife").rule(), rule()])"#;
    let expected = "[100, 400, \"spaceship\", \"Glider\", true]\n[2, 2, 2]\n[3, \"B36/S23\", \"B3/S23\"]\n";
    assert_eq!(run(code, Once, &start).unwrap(), (start, expected.into()));
}

#[test]
fn every_paste_mode_can_be_used() {
    let start = state_of(&drawn("XX..X", 0, 0), Topology::Unlimited);
    for (mode, expected) in [("or", "XXX.X"), ("xor", ".XX.X"), ("and", "X...X"), ("copy", "X.X.X")] {
        for what in [r#""obo!", 0, 0"#, r#"pattern("obo!").at(7, 7), 0, 0"#, r#"pattern("obo!")"#] {
            let (state, _) = run(&format!(r#"place({what}, "{mode}")"#), Once, &start).unwrap();
            assert_eq!(cells_of(state.alive()), drawn(expected, 0, 0), "{what} {mode}");
        }
    }
}

#[test]
fn bad_arguments_and_runaway_patterns_are_refused() {
    for (code, message) in [
        (r#"place(soup(2, 2), "nor")"#, "paste mode"),
        ("soup(0, 5)", "at least 1"),
        ("soup(5, 5, 0.0 / 0.0)", "density"),
        ("soup(1 << 62, 1 << 62)", "32 MiB"),
        ("pattern(#{ left: 0, top: 0 })", "called width"),
        ("soup(2, 2).evolved(-1)", "backwards"),
        ("pattern().set_cell_state(0, 0, 2)", "state"),
        ("set_selection(()); selected_pattern()", "nothing is selected"),
        ("set_view(0, 0, -1)", "zoom"),
        ("soup(2000, 2000).cells()", "a million"),
        (r#"pattern("o!", "B4/S345L").turned(1)"#, "even number"),
        ("let kept = []; loop { kept.push(soup(4096, 4096)) }", "too much memory"),
    ] {
        let error = run(code, Once, &WorldState::default()).unwrap_err();
        assert!(error.contains(message), "{code}: {error}");
    }
    let too_far = crate::life::Error::CoordinateLimit.to_string();
    for code in ["p.at(1 << 62, 0)", "p.set_cell(-9223372036854775807, 0, true)", "p.at((1 << 62) - 9, 0).evolved(100)"]
    {
        let error = run(&format!(r#"let p = pattern("bo$2bo$3o!"); {code}"#), Once, &WorldState::default());
        assert!(error.unwrap_err().contains(&too_far), "{code}");
    }
}

#[test]
fn a_scripts_own_function_takes_the_place_of_one_with_its_name() {
    let code =
        "fn pattern(n) { n + 1 } fn rect(a, b, c, d) { d } let soup = 3; print([pattern(1), rect(0, 0, 0, 4), soup])";
    assert_eq!(printed(code), "[2, 4, 3]");
}

#[test]
fn a_script_finds_syntheses_catalysts_and_nearby_rules() {
    assert_all_hold(
        r#"let glider = pattern("Glider"); let eater = pattern("Eater")"#,
        &[
            r#"pattern("Toad").synthesis().evolved(500).census()[0].name == "Toad""#,
            r#"pattern("Toad").synthesis(2) == ()"#,
            "{ let placed = glider.catches(eater)[0].pattern; (glider + placed).evolved(200) == placed }",
            r#"glider.rule_range().min == "B3aijn/S2ae3jnr""#,
            "{ let find = glider.nearby_rules(12)[0]; find.pattern.rule() == find.rule && find.pattern.verdict().period > 2 }",
        ],
    );
}
