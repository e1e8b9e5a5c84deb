//! Defines the Larger than Life rules that give each cell a weight, which have `W`, `@` or `G` after their `N`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::*;

type Span = RangeInclusive<i64>;

struct Weights {
    range: i64,
    /// The text after the `N`.
    text: String,
    by_offset: Vec<(Offset, i64)>,
    /// What a cell in each state is multiplied by.
    by_state: Vec<i64>,
    is_triangular: bool,
    /// What `M1` adds to the weight of the centre.
    centre_bonus: i64,
}

impl Weights {
    /// Starts a neighbourhood in which only state 1 counts. `weight` is called for each offset in reading order.
    fn new(range: i64, last: State, text: &str, mut weight: impl FnMut(Offset) -> i64) -> Self {
        let offsets = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        Self {
            range,
            text: text.into(),
            by_offset: offsets.map(|offset| (offset, weight(offset))).collect(),
            by_state: (0..=last).map(|state| i64::from(state == 1)).collect(),
            is_triangular: false,
            centre_bonus: 1,
        }
    }

    fn gaussian(_: &mut Rng, range: i64, last: State) -> Self {
        Self::new(range, last, "G", |(x, y)| (range + 1 - x.abs()) * (range + 1 - y.abs()))
    }

    fn chosen_by_bits(random: &mut Rng, range: i64, last: State) -> Self {
        let mut weights = Self::new(range, last, "@", |offset| i64::from(offset != CENTRE && random.bool()));
        let neighbours = weights.by_offset.iter().filter(|&&(offset, _)| offset != CENTRE);
        let bits: Vec<i64> = neighbours.map(|&(_, bit)| bit).collect();
        let digits = bits.chunks(4).map(|bits| format!("{:X}", 8 * bits[0] + 4 * bits[1] + 2 * bits[2] + bits[3]));
        weights.text.extend(digits);
        weights.on_random_lattice(random)
    }

    fn listed(random: &mut Rng, range: i64, last: State) -> Self {
        let (digits, sign_bit) = pick(random, &[(1, 0x8), (2, 0x80)]);
        let greatest = sign_bit - 1;
        let lowest = pick(random, &[0, -greatest / 2, -greatest]);
        let mut weights = Self::new(range, last, "W", |_| random.i64(lowest..=greatest));
        weights.centre_bonus = 0;
        let codes = weights.by_offset.iter().map(|&(_, weight)| weight.abs() + if weight < 0 { sign_bit } else { 0 });
        weights.text.extend(codes.map(|code| format!("{code:0digits$X}")));
        if random.bool() {
            weights.by_state.fill_with(|| random.i64(0..16));
            weights.text.push(',');
            weights.text.extend(weights.by_state.iter().map(|factor| format!("{factor:X}")));
        }
        weights.on_random_lattice(random)
    }

    fn on_random_lattice(mut self, random: &mut Rng) -> Self {
        let suffix = pick(random, &["", "H", "L"]);
        self.text.push_str(suffix);
        self.is_triangular = suffix == "L";
        self
    }

    /// Adds up the cells around `cell`, whose states `state_at` gives.
    fn total(&self, cell: Point, counts_centre: bool, state_at: impl Fn(Offset) -> State) -> i64 {
        let is_upside_down = self.is_triangular && (cell.x + cell.y) % 2 != 0;
        let factor = |offset| self.by_state[usize::from(state_at(offset))];
        let mut total = if counts_centre { self.centre_bonus * factor(CENTRE) } else { 0 };
        for &((x, y), weight) in &self.by_offset {
            total += weight * factor((x, if is_upside_down { -y } else { y }));
        }
        total
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Hrot,
    MCell { counts_centre: bool },
}

struct Weighted {
    weights: Weights,
    notation: Notation,
    last: State,
    birth: Vec<Span>,
    survival: Vec<Span>,
}

impl Weighted {
    /// Draws a rule whose spans begin and end at totals that occur in `soup`, so that a small error changes a cell.
    fn random(random: &mut Rng, weights: Weights, last: State, soup: &CellMap) -> Self {
        let notation = if random.bool() { Notation::Hrot } else { Notation::MCell { counts_centre: random.bool() } };
        let mut rule = Self { weights, notation, last, birth: Vec::new(), survival: Vec::new() };
        let views = places(soup_rect()).map(|cell| View { cells: soup, cell, wraps: false, generation: 0 });
        let totals = views.map(|view| rule.total(view.cell, |offset| view.state(offset)));
        let totals = Vec::from_iter(totals.filter(|&total| total >= 0).collect::<BTreeSet<i64>>());
        let length = if notation == Notation::Hrot { 2 } else { totals.len() / 3 + 1 };
        let spans: Vec<Span> = totals.chunks(length).map(|totals| totals[0]..=totals[totals.len() - 1]).collect();
        rule.survival = spans.iter().filter(|_| random.bool()).cloned().collect();
        rule.birth = spans.iter().filter(|_| random.bool()).cloned().collect();
        // Empty space may come alive only under a two-state rule with plain weights.
        let is_plain = rule.weights.by_state == [0, 1] && rule.weights.by_offset.iter().all(|&(_, weight)| weight >= 0);
        let empty = rule.total(Point::default(), |_| 0);
        rule.birth.retain(|span| !span.contains(&empty));
        if is_plain && random.bool() {
            let full = rule.total(Point::default(), |_| 1);
            rule.birth.insert(0, 0..=full / 3);
            if random.bool() {
                rule.survival.insert(0, full / 2..=full);
            }
        }
        if notation != Notation::Hrot {
            rule.birth.truncate(1);
            rule.survival.truncate(1);
        }
        rule
    }

    fn total(&self, cell: Point, state_at: impl Fn(Offset) -> State) -> i64 {
        self.weights.total(cell, self.notation == Notation::MCell { counts_centre: true }, state_at)
    }

    /// Returns the next state of `cell`, without regard to the background.
    fn true_next(&self, cell: Point, state_at: impl Fn(Offset) -> State) -> State {
        let total = self.total(cell, &state_at);
        let is_among = |spans: &[Span]| spans.iter().any(|span| span.contains(&total));
        match state_at(CENTRE) {
            0 => is_among(&self.birth).into(),
            1 if is_among(&self.survival) => 1,
            state if state == self.last => 0,
            state => state + 1,
        }
    }

    /// Returns the true state of empty space. The engines hold each cell's difference from it.
    fn background(&self, generation: u128) -> State {
        if self.true_next(Point::default(), |_| 0) == 0 {
            return 0;
        }
        let stays_alive = self.true_next(Point::default(), |_| 1) == 1;
        State::from(stays_alive || generation % 2 == 1)
    }
}

impl Definition for Weighted {
    fn text(&self) -> String {
        let (centre, through) = match self.notation {
            Notation::Hrot => (String::new(), "-"),
            Notation::MCell { counts_centre } => (format!("M{},", u8::from(counts_centre)), ".."),
        };
        let [survival, birth] = [&self.survival, &self.birth]
            .map(|spans| joined(spans.iter().map(|span| format!("{}{through}{}", span.start(), span.end())), ","));
        format!("R{},C{},{centre}S{survival},B{birth},N{}", self.weights.range, self.last + 1, self.weights.text)
    }

    fn next(&self, view: View) -> State {
        let background = self.background(view.generation);
        self.true_next(view.cell, |offset| view.state(offset) ^ background) ^ self.background(view.generation + 1)
    }

    fn reach(&self) -> i64 {
        self.weights.range
    }
}

fn assert_rules_follow(draw_weights: fn(&mut Rng, i64, State) -> Weights, cases: u64) {
    for seed in 0..cases {
        let random = &mut Rng::with_seed(seed);
        let range = pick(random, &[1, 1, 2, 2, 3, 4]);
        let last = pick(random, &[1, 1, 2, 5]);
        let states: Vec<State> = (0..=last).chain([0, 1]).collect();
        let soup = soup_from(random, &states);
        let weights = draw_weights(random, range, last);
        assert_engines_follow(&Weighted::random(random, weights, last, &soup), &soup);
    }
}

#[test]
fn listed_weights_of_places_and_states_match_a_direct_sum() {
    assert_rules_follow(Weights::listed, 60);
}

#[test]
fn neighbours_chosen_by_bits_match_a_direct_sum() {
    assert_rules_follow(Weights::chosen_by_bits, 25);
}

#[test]
fn gaussian_weights_match_a_direct_sum() {
    assert_rules_follow(Weights::gaussian, 20);
}
