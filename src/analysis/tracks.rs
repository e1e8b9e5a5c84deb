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
/// The side, in cells, of the squares into which `crowded` sorts tracks, so that it compares only near ones.
const SQUARE_SIDE: i128 = 32;

/// A box that holds an object in every phase and moves with it at a constant velocity. Lengths are multiplied by
/// `scale`, the common period of the spaceships, so that the move in one generation is a whole number.
#[derive(Debug)]
pub struct Track {
    /// The box along x and along y.
    axes: [TrackAxis; 2],
    scale: i128,
}

/// A track along one axis: the ends of its box at generation 0, and its move in one generation.
#[derive(Clone, Copy, Debug)]
struct TrackAxis {
    low: i128,
    high: i128,
    velocity: i128,
}

impl Track {
    /// Makes the track of `placed`. `fleet` is the move of its fleet over the common period of all the spaceships.
    pub fn new(placed: &Placed, fleet: Motion) -> Self {
        let scale = i128::from(fleet.period);
        let mut axes = [fleet.shift.x, fleet.shift.y].map(|shift| TrackAxis {
            low: i128::MAX,
            high: i128::MIN,
            velocity: i128::from(shift),
        });
        for phase in 0..placed.object.motion.period {
            let Some(bounds) = bounds_of(&placed.at(phase.into())) else { continue };
            let ends = [[bounds.left, bounds.right], [bounds.top, bounds.bottom]];
            for (extent, [low, high]) in axes.iter_mut().zip(ends) {
                let travelled = extent.velocity * i128::from(phase);
                extent.low = extent.low.min(i128::from(low) * scale - travelled);
                extent.high = extent.high.max(i128::from(high) * scale - travelled);
            }
        }
        Self { axes, scale }
    }

    /// Returns the same track, with its generation 0 set back by `generations`.
    pub fn earlier(&self, generations: i128) -> Self {
        let axes = self.axes.map(|TrackAxis { low, high, velocity }| TrackAxis {
            low: low - velocity * generations,
            high: high - velocity * generations,
            velocity,
        });
        Self { axes, ..*self }
    }

    /// Returns the squares of a coarse lattice that the box, widened by `REACH`, touches at generation 0.
    fn squares(&self) -> impl Iterator<Item = (i128, i128)> {
        let side = SQUARE_SIDE * self.scale;
        let [across, down] = self
            .axes
            .map(|TrackAxis { low, high, .. }| low.div_euclid(side)..=(high + REACH * self.scale).div_euclid(side));
        across.flat_map(move |x| down.clone().map(move |y| (x, y)))
    }

    /// Returns the generations, from 0 on, in which the two boxes are within reach along both axes.
    fn encounter(&self, other: &Self) -> Option<RangeInclusive<i128>> {
        let mut from = 0;
        let mut until = i128::MAX;
        for (own, other) in self.axes.into_iter().zip(other.axes) {
            // The boxes are within reach along this axis while `least <= closing * time <= most`.
            let least = other.low - own.high - REACH * self.scale;
            let most = other.high - own.low + REACH * self.scale;
            let closing = own.velocity - other.velocity;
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
    fn projection(&self, closing: [i128; 2]) -> Projection {
        let margin = (REACH * self.scale + closing[0].abs().max(closing[1].abs()) + 1) / 2;
        let range = |direction: [i128; 2]| {
            let (mut least, mut most) = (0_i128, 0_i128);
            for (axis, factor) in self.axes.into_iter().zip(direction) {
                let one_end = (axis.low - margin) * factor;
                let other_end = (axis.high + margin) * factor;
                least += one_end.min(other_end);
                most += one_end.max(other_end);
            }
            (least, most)
        };
        let (left, right) = range([closing[1], -closing[0]]);
        let (back, front) = range(closing);
        Projection { left, right, back, front }
    }
}

/// The extent of a box across the lanes (`left` to `right`) and along them (`back` to `front`).
#[derive(Clone, Copy)]
struct Projection {
    left: i128,
    right: i128,
    back: i128,
    front: i128,
}

impl Projection {
    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            back: self.back.min(other.back),
            front: self.front.max(other.front),
        }
    }

    /// Tells whether the lanes of the two overlap, and `self` has not yet passed `other`.
    fn has_ahead(self, other: Self) -> bool {
        self.left <= other.right && other.left <= self.right && self.back <= other.front
    }
}

/// A binary tree of tracks in order of lane. Each node's projection covers all the tracks below it.
struct TrackTree<'a> {
    projection: Projection,
    content: TrackContent<'a>,
}

enum TrackContent<'a> {
    Track(&'a Track),
    Halves(Box<[TrackTree<'a>; 2]>),
}

impl<'a> TrackTree<'a> {
    fn of(sorted: &[(Projection, &'a Track)]) -> Option<Self> {
        if sorted.len() < 2 {
            return sorted.first().map(|&(projection, track)| Self { projection, content: TrackContent::Track(track) });
        }
        let (first, second) = sorted.split_at(sorted.len() / 2);
        let halves = [Self::of(first)?, Self::of(second)?];
        Some(Self {
            projection: halves[0].projection.union(halves[1].projection),
            content: TrackContent::Halves(Box::new(halves)),
        })
    }

    /// Adds to `found` the generations in which `track` is within reach of each track in the tree, until `found` has
    /// `most` entries. `projection` is that of `track`.
    fn add_encounters(
        &self,
        track: &Track,
        projection: Projection,
        found: &mut Vec<RangeInclusive<i128>>,
        most: usize,
    ) {
        if found.len() >= most || !projection.has_ahead(self.projection) {
            return;
        }
        match &self.content {
            TrackContent::Track(other) => found.extend(track.encounter(other)),
            TrackContent::Halves(halves) => {
                for half in halves.as_slice() {
                    half.add_encounters(track, projection, found, most);
                }
            }
        }
    }
}

/// Returns the generations in which two objects of different fleets are within reach, for up to `most` such pairs.
pub fn encounters(fleets: &[Vec<Track>], most: usize, progress: &Progress) -> Result<Vec<RangeInclusive<i128>>, Error> {
    let mut found = Vec::new();
    for (index, own) in fleets.iter().enumerate() {
        for others in &fleets[..index] {
            // The smaller fleet goes into the tree, because sorting costs more than looking up.
            let (own, others) = if own.len() < others.len() { (others, own) } else { (own, others) };
            let (Some(first), Some(other)) = (own.first(), others.first()) else { continue };
            let closing = [0, 1].map(|axis| first.axes[axis].velocity - other.axes[axis].velocity);
            let mut sorted: Vec<_> = others.iter().map(|other| (other.projection(closing), other)).collect();
            sorted.sort_unstable_by_key(|(projection, _)| projection.left);
            let Some(tree) = TrackTree::of(&sorted) else { continue };
            for track in own {
                progress.check()?;
                tree.add_encounters(track, track.projection(closing), &mut found, most);
            }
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
                [0, 1].map(|axis| {
                    let (low, length) = sides[axis];
                    TrackAxis { low, high: low + length, velocity: pace[axis] }
                })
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
            prop_assume!(own[0].axes.map(|axis| axis.velocity) != others[0].axes.map(|axis| axis.velocity));
            prop_assert_eq!(encounters(&[own, others], usize::MAX, &Progress::default()).unwrap().len(), by_pairs);
        }
    }
}
