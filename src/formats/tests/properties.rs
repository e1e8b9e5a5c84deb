use proptest::prelude::*;

use super::others::GLIDERS;
use super::*;
use crate::life::{Edges, Point, Rect, Rule, Topology};
use crate::testing::{any_rule, bounded, pattern_of, scattered_cells, seeded, soup};

fn any_state() -> impl Strategy<Value = WorldState> {
    let grid = (prop::sample::select(&Edges::PLAIN), 1..80_u32, 1..140_u32, any::<u64>()).prop_map(
        |(edges, rows, columns, seed)| (soup(seed, rows, columns), bounded(edges, rows.into(), columns.into())),
    );
    let plane = scattered_cells().prop_map(|cells| (cells, Topology::Unlimited));
    let empty = prop::sample::select(&Edges::PLAIN).prop_map(|edges| (CellSet::new(), bounded(edges, 2, 3)));
    (prop_oneof![4 => grid, 4 => plane, 1 => empty], any_rule(), prop_oneof![Just(0), any::<u128>()]).prop_map(
        |((cells, topology), rule, generation)| WorldState {
            cells: pattern_of(&cells).into(),
            rule,
            topology,
            generation,
        },
    )
}

/// Notes that try to pass for cells, headers and other notes.
fn any_notes() -> impl Strategy<Value = Notes> {
    let piece = prop_oneof![
        prop::sample::select(&[
            "\n",
            "\r",
            "\r\n",
            "\u{2028}",
            " ",
            "#",
            "!",
            "N ",
            "O ",
            "Name: x",
            "Author:",
            "XRLE Pos=1,1",
            "Life 1.06",
            "R B2/S",
            "PETRI Version=1 Edges=mirror",
            "x = 1, y = 1",
            "3o!",
            "[M2]",
            "--X",
            "OO.",
            "5 9",
            "\0",
            "\u{feff}",
            "\u{200b}",
        ])
        .prop_map(String::from),
        ".{0,4}",
        "[aé #]{0,300}",
    ];
    let text = prop::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat());
    [text.clone(), text.clone(), text].prop_map(|[name, author, comments]| Notes {
        name,
        author,
        comments,
        ..Notes::default()
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_apgcode_reads_back(cells in prop::collection::btree_set((0..120_i64, 0..30_i64).prop_map(|(x, y)| Point::new(x, y)), 1..20)) {
        assert_clean(format!("xs1_{}", apgcode_strips(&Vec::from_iter(cells.clone()))), &cells);
    }

    #[test]
    fn a_written_file_reads_back_with_all_that_its_format_holds(
        state in any_state(),
        notes in any_notes(),
        format in prop::sample::select(&Format::WRITABLE),
    ) {
        if check_writable(&state, format).is_err() {
            prop_assert!(state.tight_size().is_err() && matches!(format, Format::Grid | Format::Plaintext));
            return Ok(());
        }
        let at_origin = |rect: Option<Rect>| {
            let corner = rect.map_or(Point::default(), Rect::top_left);
            state.alive().moved(Point::new(-corner.x, -corner.y).into())
        };
        let plain = |pattern: crate::life::Pattern, topology| WorldState { cells: pattern.into(), topology, rule: Rule::LIFE, generation: 0 };
        let expected = match format {
            Format::Grid => plain(at_origin(state.extent()), Topology::new(Edges::Dead, state.tight_size().unwrap())),
            Format::Plaintext => plain(at_origin(state.cells.bounds()), Topology::Unlimited),
            Format::Life106 => plain(state.alive().clone(), Topology::Unlimited),
            _ => state.clone(),
        };
        let back = opened(written(&state, &notes, format));
        prop_assert_eq!(losses(&state, format).is_empty(), (expected.rule, expected.topology) == (state.rule, state.topology));
        prop_assert_eq!((back.state, back.notes, back.kind.format), (expected, notes.wrapped(), format));
        prop_assert!(back.warnings.is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn damaged_files_give_a_message_or_a_world_within_the_limits(
        sample in prop::sample::select(&GLIDERS),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop_oneof![
            prop::collection::vec(any::<u8>(), 0..3),
            "[-0-9 \n#$!.*boxyzXOAé—,=:]{0,3}".prop_map(String::into_bytes),
            "-?(65536|4611686018427387904|9223372036854775807|18446744073709551615)".prop_map(String::into_bytes),
        ]), 1..5),
    ) {
        let mut bytes = sample.1.as_bytes().to_vec();
        for (place, removed, inserted) in damage {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        match try_read(bytes) {
            Ok(Contents { state, .. }) => {
                prop_assert!(state.cells.bounds().is_none_or(|bounds| state.topology.rect().encloses(bounds)));
                prop_assert!(state.cells.stored_bytes() <= 64 << 20);
            }
            Err(error) => prop_assert!(error.to_string().len() > 10),
        }
    }
}
