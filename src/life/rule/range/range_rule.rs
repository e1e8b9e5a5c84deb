use super::notation::{self, Notation, Totals};
use super::shape::Shape;
use crate::life::cells::State;
use crate::life::geometry::Point;
use crate::life::rule::background::Background;
use crate::life::rule::decay::decay;
use crate::life::rule::interned::{Interned, Interner};

/// Each cell within reach adds its place's weight times its state's worth to a total, which decides.
pub struct RangeRule {
    pub last_state: State,
    pub birth: Totals,
    pub survival: Totals,
    pub background: Background,
    /// Of all the places.
    pub total_weight: i32,
    /// From the least total that a cell could have to the greatest.
    pub spread: i32,
    shape: Shape,
    counts_centre: bool,
}

impl RangeRule {
    /// An error completes the sentence "A Larger than Life rule needs …".
    pub fn parse(text: &str) -> Result<Interned<Self>, String> {
        static KNOWN: Interner<RangeRule> = Interner::new();
        let notation = notation::parse(text)?;
        KNOWN.get(notation.to_string(), |_| Self::new(notation))
    }

    fn new(Notation { range, last_state, counts_centre, survival, birth, shape }: Notation) -> Result<Self, String> {
        let shape = Shape::parse(&shape, range)?;
        if ![0, usize::from(last_state) + 1].contains(&shape.state_weights.len()) {
            return Err("a hex digit for each state after the weights".into());
        }
        let mut rule = Self {
            last_state,
            birth,
            survival,
            background: Background::Dead,
            total_weight: 0,
            spread: 0,
            shape,
            counts_centre,
        };
        let weights = || rule.shape.offsets().map(|(x, y)| rule.weight(x, y));
        let greatest_worth = rule.shape.state_weights.iter().max().map_or(1, |&worth| i32::from(worth));
        let most = weights().map(|weight| weight.max(0)).sum::<i32>() * greatest_worth;
        if let Some(span) = rule.birth.iter().chain(&rule.survival).find(|span| *span.end() > most) {
            return Err(format!("counts of at most {most} with this neighbourhood, not {}", span.end()));
        }
        rule.total_weight = weights().sum();
        let least = rule.total_weight * greatest_worth - most;
        rule.spread = most - least;
        rule.background =
            Background::of(|is_full| rule.lives(is_full, rule.total_weight * rule.true_worth(is_full.into())));
        if rule.background != Background::Dead && last_state > 1 {
            return Err("two states if empty space is to come alive".into());
        }
        Ok(rule)
    }

    pub fn range(&self) -> i64 {
        self.shape.range
    }

    pub fn reach(&self) -> i64 {
        self.shape.reach()
    }

    pub fn is_triangular(&self) -> bool {
        self.shape.is_triangular
    }

    /// As a cell sees it that has an even sum of coordinates.
    #[inline]
    pub fn weight(&self, x: i64, y: i64) -> i32 {
        self.shape.weight(x, y) + i32::from(self.counts_centre && (x, y) == (0, 0))
    }

    /// What `other` weighs in the total of `cell`. They are at most a few ranges apart.
    pub fn weight_for(&self, cell: Point, other: Point) -> i32 {
        let is_upside_down = self.is_triangular() && (cell.x ^ cell.y) & 1 == 1;
        self.weight(other.x - cell.x, if is_upside_down { cell.y - other.y } else { other.y - cell.y })
    }

    /// For a state as the rule itself has it, whatever the background.
    pub fn true_worth(&self, state: State) -> i32 {
        self.shape.state_weights.get(usize::from(state)).map_or((state == 1).into(), |&worth| worth.into())
    }

    /// For a state that is held as its difference from the background.
    pub fn worth(&self, state: State, generation: u128) -> i32 {
        self.true_worth(state ^ State::from(self.background.now_and_next(generation)[0]))
    }

    fn lives(&self, is_alive: bool, total: i32) -> bool {
        (if is_alive { &self.survival } else { &self.birth }).iter().any(|span| span.contains(&total))
    }

    /// The total of `cell`, given every cell within reach that is not in state 0.
    pub fn total(&self, cell: Point, near: impl Iterator<Item = (Point, State)>, generation: u128) -> i32 {
        let empty = self.worth(0, generation);
        let added = near.map(|(other, state)| self.weight_for(cell, other) * (self.worth(state, generation) - empty));
        added.fold(self.total_weight * empty, i32::wrapping_add)
    }

    pub fn next(&self, state: State, total: i32, generation: u128) -> State {
        let [now, next] = self.background.now_and_next(generation).map(State::from);
        let state = state ^ now;
        decay(state, self.lives(state != 0, total), self.last_state) ^ next
    }
}
