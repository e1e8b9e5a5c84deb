//! Finds out whether any object of one fleet will come within reach of any object of another.
//!
//! A fleet is a set of objects that move with the same velocity. Two objects are within reach when they are close
//! enough to share a neighbouring cell.
//!
//! Seen from one fleet, the objects of the other move along parallel lanes. Two objects can meet only if their lanes
//! overlap and one still has the other ahead of it. So one fleet is sorted by lane into a tree, and each object of the
//! other fleet opens only the branches that pass both tests.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::objects::{Motion, Placed, bounds_of};
use crate::life::{Error, Progress};

/// Cells further apart than this share no neighbour.
const REACH: i128 = 2;

/// A box that holds an object in every phase and moves with it at a constant velocity. Lengths are multiplied by
/// `scale`, the common period of the spaceships, so that the move in one generation is a whole number.
#[derive(Debug)]
pub struct Track {
    /// The box's low end and high end at generation 0, and its move in one generation, for each axis.
    axes: [(i128, i128, i128); 2],
    scale: i128,
}

impl Track {
    pub fn new(placed: &Placed, fleet: Motion) -> Self {
        let scale = i128::from(fleet.period);
        let phases = (0..placed.object.motion.period)
            .filter_map(|phase| Some((i128::from(phase), bounds_of(&placed.at(phase.into()))?)));
        let mut axes = [fleet.shift.x, fleet.shift.y].map(|shift| (i128::MAX, i128::MIN, i128::from(shift)));
        for (phase, bounds) in phases {
            for ((low, high, pace), ends) in
                axes.iter_mut().zip([[bounds.left, bounds.right], [bounds.top, bounds.bottom]])
            {
                let [first, last] = ends.map(|end| i128::from(end) * scale - *pace * phase);
                (*low, *high) = (first.min(*low), last.max(*high));
            }
        }
        Self { axes, scale }
    }

    /// Returns the same track, with its generation 0 set back by `generations`.
    pub fn earlier(&self, generations: i128) -> Self {
        let axes = self.axes.map(|(low, high, pace)| (low - pace * generations, high - pace * generations, pace));
        Self { axes, ..*self }
    }

    /// Returns the squares of a coarse lattice that the box, widened by `REACH`, touches at generation 0.
    fn squares(&self) -> impl Iterator<Item = (i128, i128)> {
        let side = 32 * self.scale;
        let [across, down] =
            self.axes.map(|(low, high, _)| low.div_euclid(side)..=(high + REACH * self.scale).div_euclid(side));
        across.flat_map(move |x| down.clone().map(move |y| (x, y)))
    }

    /// Returns the generations, from 0 on, in which the two boxes are within reach along both axes.
    fn encounter(&self, other: &Self) -> Option<RangeInclusive<i128>> {
        let mut from = 0;
        let mut until = i128::MAX;
        for (own, other) in self.axes.into_iter().zip(other.axes) {
            // The boxes are within reach along this axis while `least <= closing * time <= most`.
            let least = other.0 - own.1 - REACH * self.scale;
            let most = other.1 - own.0 + REACH * self.scale;
            let closing = own.2 - other.2;
            let (least, most, closing) = if closing < 0 { (-most, -least, -closing) } else { (least, most, closing) };
            if closing > 0 {
                from = from.max(least.div_euclid(closing));
                until = until.min(most.div_euclid(closing));
            } else if least > 0 || most < 0 {
                return None;
            }
        }
        (from <= until).then_some(from..=until)
    }

    /// Projects the box across and along `closing`, the relative velocity of two fleets. The result has a margin for
    /// reach and for rounding.
    fn shadow(&self, closing: [i128; 2]) -> Shadow {
        let margin = (REACH * self.scale + closing[0].abs().max(closing[1].abs()) + 1) / 2;
        let range = |direction: [i128; 2]| {
            let ends = self.axes.into_iter().zip(direction).map(|((low, high, _), factor)| {
                let [low, high] = [(low - margin) * factor, (high + margin) * factor];
                (low.min(high), low.max(high))
            });
            ends.fold((0, 0), |sum, ends| (sum.0 + ends.0, sum.1 + ends.1))
        };
        let (left, right) = range([closing[1], -closing[0]]);
        let (back, front) = range(closing);
        Shadow { left, right, back, front }
    }
}

/// The extent of a box across the lanes (`left` to `right`) and along them (`back` to `front`).
#[derive(Clone, Copy)]
struct Shadow {
    left: i128,
    right: i128,
    back: i128,
    front: i128,
}

impl Shadow {
    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            back: self.back.min(other.back),
            front: self.front.max(other.front),
        }
    }

    fn has_ahead(self, other: Self) -> bool {
        self.left <= other.right && other.left <= self.right && self.back <= other.front
    }
}

struct TrackTree<'a> {
    shadow: Shadow,
    content: TrackContent<'a>,
}

enum TrackContent<'a> {
    Track(&'a Track),
    Halves(Box<[TrackTree<'a>; 2]>),
}

impl<'a> TrackTree<'a> {
    fn of(sorted: &[(Shadow, &'a Track)]) -> Option<Self> {
        if sorted.len() < 2 {
            return sorted.first().map(|&(shadow, track)| Self { shadow, content: TrackContent::Track(track) });
        }
        let (first, second) = sorted.split_at(sorted.len() / 2);
        let halves = [Self::of(first)?, Self::of(second)?];
        Some(Self { shadow: halves[0].shadow.union(halves[1].shadow), content: TrackContent::Halves(Box::new(halves)) })
    }

    fn add_encounters(&self, track: &Track, shadow: Shadow, found: &mut Vec<RangeInclusive<i128>>, most: usize) {
        match &self.content {
            _ if found.len() >= most || !shadow.has_ahead(self.shadow) => {}
            TrackContent::Track(other) => found.extend(track.encounter(other)),
            TrackContent::Halves(halves) => {
                halves.iter().for_each(|half| half.add_encounters(track, shadow, found, most))
            }
        }
    }
}

/// Returns the generations in which two objects of different fleets are within reach, for up to `most` such pairs.
pub fn encounters(fleets: &[Vec<Track>], most: usize, progress: &Progress) -> Result<Vec<RangeInclusive<i128>>, Error> {
    let mut found = Vec::new();
    for (own, others) in
        fleets.iter().enumerate().flat_map(|(index, own)| fleets[..index].iter().map(move |others| (own, others)))
    {
        // The smaller fleet goes into the tree, because sorting costs more than looking up.
        let (own, others) = if own.len() < others.len() { (others, own) } else { (own, others) };
        let (Some(first), Some(other)) = (own.first(), others.first()) else { continue };
        let closing = [0, 1].map(|axis| first.axes[axis].2 - other.axes[axis].2);
        let mut sorted: Vec<_> = others.iter().map(|other| (other.shadow(closing), other)).collect();
        sorted.sort_unstable_by_key(|(shadow, _)| shadow.left);
        let Some(tree) = TrackTree::of(&sorted) else { continue };
        for track in own {
            progress.check()?;
            tree.add_encounters(track, track.shadow(closing), &mut found, most);
        }
    }
    Ok(found)
}

/// Tells, for each track of `fleet`, whether another track of the same fleet is within reach of it.
pub fn crowded(fleet: &[Track]) -> Vec<bool> {
    let mut is_crowded = vec![false; fleet.len()];
    let mut squares: FxHashMap<(i128, i128), Vec<usize>> = FxHashMap::default();
    for (index, track) in fleet.iter().enumerate() {
        for square in track.squares() {
            let sharers = squares.entry(square).or_default();
            for &other in sharers.iter().filter(|&&other| track.encounter(&fleet[other]).is_some()) {
                is_crowded[index] = true;
                is_crowded[other] = true;
            }
            sharers.push(index);
        }
    }
    is_crowded
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn fleet(scale: i128) -> impl Strategy<Value = Vec<Track>> {
        let boxes = prop::collection::vec([(-400..400_i128, 0..40_i128), (-400..400_i128, 0..40_i128)], 1..6);
        ([-6..7_i128, -6..7_i128], boxes).prop_map(move |(pace, boxes)| {
            let axes = |sides: [(i128, i128); 2]| {
                [0, 1].map(|axis| (sides[axis].0, sides[axis].0 + sides[axis].1, pace[axis]))
            };
            boxes.into_iter().map(|sides| Track { axes: axes(sides), scale }).collect()
        })
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn the_tree_finds_what_trying_every_pair_finds(own in fleet(12), others in fleet(12)) {
            let by_pairs = own.iter().flat_map(|track| others.iter().filter_map(|other| track.encounter(other))).count();
            let is_crowded = |index: usize| (0..own.len()).any(|other| other != index && own[index].encounter(&own[other]).is_some());
            prop_assert_eq!(crowded(&own), (0..own.len()).map(is_crowded).collect::<Vec<_>>());
            prop_assume!(own[0].axes.map(|axis| axis.2) != others[0].axes.map(|axis| axis.2));
            prop_assert_eq!(encounters(&[own, others], usize::MAX, &Progress::default()).unwrap().len(), by_pairs);
        }
    }
}
