//! Still lifes, oscillators and spaceships: how they move, and what they are called.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::formats::apgcode_strips;
use crate::library::{Behaviour, CATALOGUE};
use crate::life::numbers::{grouped, speed};
use crate::life::{BinaryRule, Orientation, Point, Rect, Rule};

/// How something repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    pub period: u32,
    /// The move in one period.
    pub shift: Point,
}

impl Motion {
    pub fn is_moving(self) -> bool {
        self.shift != Point::default()
    }

    /// Such as `c/4 south-east`.
    pub fn velocity(self) -> String {
        let Point { x, y } = self.shift;
        let words = [(y < 0, "north"), (y > 0, "south"), (x < 0, "west"), (x > 0, "east")];
        let direction: Vec<&str> = words.into_iter().filter(|&(applies, _)| applies).map(|(_, word)| word).collect();
        format!("{} {}", self.speed(), direction.join("-"))
    }

    /// For a whole kind of object, whose members may fly in any direction.
    pub fn in_brief(self) -> String {
        if self.is_moving() { format!("spaceship · {}", self.speed()) } else { self.in_words() }
    }

    fn speed(self) -> String {
        let (x, y) = (self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs());
        speed(x.max(y), x.min(y), self.period.into())
    }

    pub fn in_words(self) -> String {
        match self.period {
            period if self.is_moving() => format!("spaceship · period {} · {}", grouped(period), self.velocity()),
            1 => "still life".into(),
            period => format!("oscillator · period {}", grouped(period)),
        }
    }
}

/// Cells in sorted order.
pub type CellList = Vec<Point>;

pub fn bounds_of(cells: &[Point]) -> Option<Rect> {
    cells.iter().map(|&cell| Rect::spanning(cell, cell)).reduce(Rect::union)
}

pub fn shifted(cells: &[Point], by: Point) -> CellList {
    cells.iter().map(|cell| cell.offset(by.x, by.y)).collect()
}

/// The cells with their top-left at the origin, and where that corner was.
pub fn normalised(cells: &[Point]) -> (CellList, Point) {
    let corner = bounds_of(cells).map_or(Point::default(), Rect::top_left);
    let mut cells = shifted(cells, Point::new(-corner.x, -corner.y));
    cells.sort_unstable();
    (cells, corner)
}

/// For a handful of cells, this is quicker than loading an engine.
pub fn step(cells: &[Point], rule: BinaryRule) -> CellList {
    let mut blocks: FxHashMap<Point, u16> = FxHashMap::default();
    for (cell, bit) in cells.iter().flat_map(|cell| (0..9).map(move |bit| (cell, bit))) {
        *blocks.entry(cell.offset(bit % 3 - 1, bit / 3 - 1)).or_default() |= 1 << bit;
    }
    let mut next: CellList = blocks.into_iter().filter(|&(_, block)| rule.lives(block)).map(|(cell, _)| cell).collect();
    next.sort_unstable();
    next
}

/// Something that repeats when left alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub motion: Motion,
    /// One for each generation of the period.
    pub phases: Vec<CellList>,
    pub apgcode: String,
}

impl Object {
    /// What `cells` are a phase of, if that repeats within `longest` generations. They may lack sparks, which are
    /// loose cells that have no effect and come back by themselves; the first phase then has more cells than they do.
    pub fn of(cells: &[Point], rule: BinaryRule, longest: u32) -> Option<Self> {
        let sparks_return_within = longest.clamp(4, 48) as usize;
        let mut states = vec![cells.to_vec()];
        let mut shapes = vec![normalised(cells)];
        for _ in 0..longest as usize + sparks_return_within {
            let next = step(states.last()?, rule);
            let (shape, corner) = normalised(&next);
            if next.is_empty() || next.len() > 8 * cells.len() + 200 {
                return None;
            }
            if let Some(first) = shapes.iter().position(|(known, _)| *known == shape) {
                let period = states.len() - first;
                let shift = Point::new(corner.x - shapes[first].1.x, corner.y - shapes[first].1.y);
                let phase = |generation: usize| {
                    let laps = first.saturating_sub(generation).div_ceil(period);
                    let back = -i64::try_from(laps).unwrap_or(0);
                    shifted(&states[generation + laps * period], Point::new(shift.x * back, shift.y * back))
                };
                let phases: Vec<CellList> = (0..period).map(phase).collect();
                let motion = Motion { period: u32::try_from(period).ok().filter(|&period| period <= longest)?, shift };
                return cells.iter().all(|cell| phases[0].binary_search(cell).is_ok()).then(|| Self {
                    apgcode: apgcode(&phases, motion, rule),
                    motion,
                    phases,
                });
            }
            states.push(next);
            if shapes.len() <= sparks_return_within {
                shapes.push((shape, corner));
            }
        }
        None
    }

    /// Its cells `generations` after its first phase, or before it.
    pub fn at(&self, generations: i64) -> CellList {
        let Motion { period, shift } = self.motion;
        let laps = generations.div_euclid(period.into());
        let phase = generations.rem_euclid(period.into());
        shifted(
            &self.phases[usize::try_from(phase).unwrap_or(0)],
            Point::new(shift.x.saturating_mul(laps), shift.y.saturating_mul(laps)),
        )
    }

    /// Names belong to Life. The same shape under another rule is another object.
    pub fn name(&self, rule: BinaryRule) -> Option<&'static str> {
        static NAMES: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
            let is_object =
                |behaviour| matches!(behaviour, Behaviour::Stays | Behaviour::Oscillates(_) | Behaviour::Flies { .. });
            let entries = CATALOGUE
                .iter()
                .filter(|entry| entry.rule == Rule::LIFE && !entry.is_showpiece() && is_object(entry.behaviour));
            let coded = entries.filter_map(|entry| {
                let (cells, _) = normalised(&entry.open().ok()?.state.alive().cells().collect::<CellList>());
                Some((Object::of(&cells, BinaryRule::LIFE, entry.behaviour.period()?)?.apgcode, entry.name))
            });
            coded.collect()
        });
        (rule == BinaryRule::LIFE).then(|| NAMES.get(&self.apgcode).copied())?
    }
}

/// The shortest, and then the first, of the codes of every phase in every orientation.
fn apgcode(phases: &[CellList], motion: Motion, rule: BinaryRule) -> String {
    let oriented =
        |cells: &CellList, way: Orientation| -> CellList { cells.iter().map(|&cell| way.image(cell)).collect() };
    // Under a rule that tells directions apart, a turned object would not be the same one.
    let ways = if rule.is_isotropic() { 8 } else { 1 };
    let codes = phases.iter().flat_map(|cells| {
        Orientation::all().take(ways).map(|way| apgcode_strips(&normalised(&oriented(cells, way)).0))
    });
    let code = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match motion.period {
        period if motion.is_moving() => format!("xq{period}_{code}"),
        1 => format!("xs{}_{code}", phases[0].len()),
        period => format!("xp{period}_{code}"),
    }
}
