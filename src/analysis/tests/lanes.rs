//! Follows ships through parts, and holds every snapped part to what the world then does.

use super::*;
use crate::library::{Behaviour, CATALOGUE};
use crate::life::{Point, Rect};

fn with<T>(work: impl FnOnce(&mut Probe<'_>) -> T) -> T {
    work(&mut Probe::new(Settings::default(), &Progress::default()))
}

fn traffic(state: &WorldState) -> Traffic {
    with(|probe| Traffic::of(state, probe)).unwrap().unwrap()
}

fn legs(state: &WorldState) -> Vec<Leg> {
    let traffic = traffic(state);
    with(|probe| traffic.follow(traffic.flights(), probe)).unwrap()
}

fn ends(state: &WorldState) -> Vec<Option<LaneEnd>> {
    legs(state).iter().map(|leg| leg.lane.end.map(|(_, end)| end)).collect()
}

/// Returns the cell that lies `cells` along the last lane of `state`.
fn along_the_last_lane(state: &WorldState, cells: i64) -> Point {
    let lane = legs(state).pop().unwrap().lane;
    lane.start.centre().offset(lane.direction.x.signum() * cells, lane.direction.y.signum() * cells)
}

/// Returns `state` with `held` snapped near `pointer`.
fn snapped(state: &WorldState, held: &WorldState, pointer: Point) -> Option<WorldState> {
    let world = traffic(state);
    let part = with(|probe| Part::of(&traffic(held), &world, probe)).unwrap()?;
    let snap = with(|probe| part.snap((&world, &legs(state)), Rect::UNIVERSE, pointer, probe)).unwrap()?;
    Some(WorldState { cells: state.alive().union(&snap.cells).into(), ..*state })
}

#[test]
fn a_lane_turns_at_each_reflector_and_forks_at_the_duplicator() {
    for reflector in CATALOGUE.iter().filter(|entry| entry.behaviour == Behaviour::Reflects) {
        assert_eq!(ends(&entry(reflector.name)), [Some(LaneEnd::Continues), None], "{}", reflector.name);
    }
    assert_eq!(ends(&entry("Glider duplicator")), [Some(LaneEnd::Continues), None, None]);
}

#[test]
fn a_lane_ends_as_the_naive_world_does_for_every_place_of_an_eater() {
    let (glider, eater) = (entry("Glider"), entry("Eater"));
    let mut seen = Vec::new();
    for shape in orientations(&eater.alive().cells().collect::<Vec<_>>(), crate::life::BinaryRule::LIFE) {
        for lane in -9..=9 {
            let eater: CellSet = shifted(&shape, Point::new(20 + lane, 20)).into_iter().collect();
            let start = &eater | &glider.alive().cells().collect();
            let later = crate::testing::naive_advance(&start, glider.rule, Topology::Unlimited, 160);
            let expected = if later == eater {
                Some(LaneEnd::Eaten)
            } else {
                (later != &eater | &after(&glider, 160).alive().cells().collect()).then_some(LaneEnd::Crash)
            };
            assert_eq!(ends(&plane(&start)), [expected], "{shape:?} on lane {lane}");
            seen.push(expected);
        }
    }
    assert!([None, Some(LaneEnd::Eaten), Some(LaneEnd::Crash)].iter().all(|end| seen.contains(end)));
}

#[test]
fn a_snapped_eater_eats_a_ship_or_a_guns_whole_stream() {
    for (name, period) in [("Glider", 1), ("Lightweight spaceship", 1), ("Gosper gun", 30)] {
        let start = entry(name);
        let built = snapped(&start, &entry("Eater"), along_the_last_lane(&start, 25)).expect(name);
        assert_eq!(finding(&built, 2000).verdict, Verdict::Repeats(Motion { period, shift: Point::default() }));
        assert_eq!(ends(&built), [Some(LaneEnd::Eaten)], "{name}");
    }
}

#[test]
fn each_snapped_reflector_sends_the_glider_another_way_wherever_it_is_held() {
    let start = after(&entry("Glider"), 1);
    for reflector in CATALOGUE.iter().filter(|entry| entry.behaviour == Behaviour::Reflects) {
        for (distance, aside) in [(50, 3), (51, -4), (62, 0)] {
            let pointer = along_the_last_lane(&start, distance).offset(aside, 0);
            let built = snapped(&start, &entry(reflector.name), pointer).expect(reflector.name);
            let escaped = after(&built, 1200).alive().without(built.alive());
            let Verdict::Repeats(motion) = finding(&WorldState { cells: escaped.into(), ..start }, 10).verdict else {
                panic!("{} at {pointer:?}", reflector.name)
            };
            assert!(motion.is_moving() && motion.shift != Point::new(1, 1), "{}", reflector.name);
        }
    }
}

#[test]
fn nothing_snaps_far_from_a_lane_or_where_it_would_not_work() {
    let (glider, gun) = (entry("Glider"), entry("Gosper gun"));
    assert!(snapped(&glider, &entry("Eater"), Point::new(80, 20)).is_none());
    assert!(snapped(&glider, &entry("Block"), Point::new(20, 20)).is_none());
    // A Snark needs 43 generations between gliders, and this gun leaves only 30.
    assert!(snapped(&gun, &entry("Snark"), along_the_last_lane(&gun, 50)).is_none());
}

#[test]
fn the_lane_of_a_closed_loop_comes_back_to_its_start() {
    let ends = ends(&entry("Snark loop"));
    assert!(ends.len() >= 4 && ends.iter().all(|&end| end == Some(LaneEnd::Continues)), "{ends:?}");
}

#[test]
fn a_large_ship_flies_past_a_block_that_it_does_not_disturb() {
    let (ship, block) = (entry("Spider"), entry("Block"));
    let ahead = along_the_last_lane(&ship, 30);
    let mut near_misses = 0;
    for aside in 12..20 {
        let block = block.alive().moved(ahead.offset(aside, 0).into());
        let world = WorldState { cells: ship.alive().union(&block).into(), ..ship };
        let is_unharmed = *after(&world, 500).alive() == after(&ship, 500).alive().union(&block);
        assert_eq!(ends(&world) == [None], is_unharmed, "{aside}");
        near_misses += usize::from(is_unharmed);
    }
    assert!((1..8).contains(&near_misses));
}

#[test]
fn a_second_glider_that_is_out_of_step_with_a_reflector_gets_a_lane_of_its_own() {
    let start = entry("Glider");
    let built = snapped(&start, &entry("Bouncer"), along_the_last_lane(&start, 60)).unwrap();
    for (cells_behind, crashes) in [(20, false), (21, true)] {
        let second = start.alive().moved(Point::new(-cells_behind, -cells_behind).into());
        let world = WorldState { cells: built.alive().union(&second).into(), ..start };
        assert_eq!(ends(&world).contains(&Some(LaneEnd::Crash)), crashes, "{cells_behind}");
    }
}
