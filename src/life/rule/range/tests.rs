use super::*;
use crate::life::Rule;

#[test]
fn every_notation_is_read_and_written_canonically() {
    for (text, expected) in [
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5, c2, s33-57, b34-45", "R5,C0,M0,S33..57,B34..45,NM"),
        ("R2,C3,S7-12,0,10-13,B,NN", "counts of at most 12"),
        ("R2,C3,S7-9,0,10-11,B,NN", "R2,C3,S0,7-11,B,NN"),
        ("R2,C0,M1,S0..5,B3..4,NM", "R2,C0,M1,S1..5,B3..4,NM"),
        ("R2,C0,M1,S0..0,B3..4,NM", "R2,C2,S,B3-4"),
        ("R2,C0,M1,S1,5..6,B3", "R2,C2,S0,4-5,B3"),
        ("R1,C2,S2,B3,N@5aH", "R1,C0,M0,S2..2,B3..3,N@5AH"),
        ("R501,C2,S1,B1", "1 to 500"),
        ("R1,C257,S1,B1", "256"),
        ("R1,C2,S3-1,B1", "low to high"),
        ("R1,C2,S1,B1,NQ", "after its N"),
        ("R1,C2,S1,B1,N@5", "four neighbours"),
        ("R1,C2,S1,B1,NW111111111,1", "each state"),
        ("R1,C3,S1,B0", "two states"),
        ("R51,C2,S1,B1,NG", "at most 50"),
        ("R5,C2", "the form"),
    ] {
        let outcome = text.parse::<Rule>().map_or_else(|error| error.to_string(), |rule| rule.to_string());
        assert!(
            if expected.starts_with('R') { outcome == expected } else { outcome.contains(expected) },
            "{text}: {outcome}"
        );
    }
}

/// The expected sizes were counted by hand, at range 2.
#[test]
fn each_neighbourhood_has_its_own_size() {
    let sizes = [24, 12, 20, 12, 12, 12, 8, 8, 16, 16, 18, 12, 6, 36, 81];
    for (letter, size) in "MNC2BD+X*#HA3LG".chars().zip(sizes) {
        assert_eq!(RangeRule::parse(&format!("R2,C2,S1,B1,N{letter}")).unwrap().total_weight, size, "{letter}");
    }
    let weighted = RangeRule::parse("R1,C2,S1,B1,NW1200900F0").unwrap();
    assert_eq!([(0, -1), (0, 0), (0, 1)].map(|(x, y)| weighted.weight(x, y)), [2, -1, -7]);
}
