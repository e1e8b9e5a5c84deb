//! Checks that every pattern in the library behaves as its entry says.

use super::*;
use crate::library::{Behaviour, CATALOGUE};
use crate::life::{BinaryRule, Orientation, Pattern, Point, Rule};

/// If `later` has gained nothing but gliders, returns the cells that it has lost and the number of those gliders.
fn gliders_gained(start: &WorldState, later: &WorldState) -> Option<(u128, usize)> {
    let (kinds, other_cells) = counted(&WorldState { cells: later.alive().without(start.alive()).into(), ..*start });
    let is_clean = other_cells == 0 && kinds.iter().all(|(apgcode, _)| apgcode == "xq4_153");
    is_clean.then(|| (start.alive().without(later.alive()).population(), kinds.iter().map(|(_, count)| count).sum()))
}

/// Returns a Herschel among `cells` that has no other cell in its bounds.
fn herschel_in(cells: &Pattern) -> Option<Pattern> {
    let shapes = orientations(&entry("Herschel").alive().cells().collect::<Vec<_>>(), BinaryRule::LIFE);
    let at = |shape: &CellList, cell: Point| Pattern::from_cells(shifted(shape, cell.offset(-shape[0].x, -shape[0].y)));
    let mut places = cells.cells().flat_map(|cell| shapes.iter().map(move |shape| at(shape, cell)));
    places.find(|herschel| cells.inside(herschel.bounds().unwrap().grown(1)) == *herschel)
}

fn observed(state: &WorldState, stated: Behaviour) -> Option<Behaviour> {
    if let Behaviour::Copies(generation) = stated {
        let later = after(state, generation.into()).alive().clone();
        let shape = state.alive();
        let places = (-20..20).flat_map(|x| (-20..20).map(move |y| shape.moved(Point::new(x, y).into())));
        let copies = places.filter(|copy| later.inside(copy.bounds().unwrap()) == *copy).count() as u128;
        return (copies > 1 && copies * shape.population() == later.population()).then_some(stated);
    }
    if let Behaviour::Builds { period, by } = stated {
        let [first, second, far] = [0, 1, 100].map(|laps| after(state, (by + laps * period).into()).population());
        return (second > first && far - first == 100 * (second - first)).then_some(stated);
    }
    if let Behaviour::Swells(period) = stated {
        let populations = [2, 3, 4, 5, 6].map(|laps| after(state, (laps * period).into()).population());
        let gains: Vec<u128> = populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let rises: Vec<u128> = gains.windows(2).map(|pair| pair[1] - pair[0]).collect();
        return (rises[0] > 0 && rises == [rises[0]; 3]).then_some(stated);
    }
    if let Behaviour::Assembles(generation) = stated {
        let found = finding(state, 1000);
        let is_one_object = matches!(found.verdict, Verdict::Repeats(_)) && found.state.generation == generation.into();
        return (is_one_object && state.population().is_multiple_of(5)).then_some(stated);
    }
    if stated == Behaviour::Reflects {
        let later = after(state, 1200).alive().clone();
        let heading = |cells| match finding(&WorldState { cells, ..state.clone() }, 10).verdict {
            Verdict::Repeats(Motion { period: 4, shift }) if shift != Point::default() => Some(shift),
            _ => None,
        };
        let incoming = heading(state.alive().without(&later).into())?;
        return (incoming != heading(later.without(state.alive()).into())?).then_some(stated);
    }
    if stated == Behaviour::Duplicates {
        return (gliders_gained(state, &after(state, 1200)) == Some((5, 2))).then_some(stated);
    }
    if let Behaviour::Conducts(generation) = stated {
        let later = after(state, generation.into());
        let rest = WorldState { cells: later.alive().without(&herschel_in(later.alive())?).into(), ..later };
        let (cells_lost, _) = gliders_gained(state, &after(&rest, 400))?;
        let input = if herschel_in(state.alive()).is_some() { 7 } else { 5 };
        return (cells_lost == input).then_some(stated);
    }
    if let Behaviour::Fires(period) | Behaviour::Puffs(period) = stated {
        let gains = |period: u32| {
            let laps = (0..6).map(|lap| after(state, (3001 + lap * period).into()).population());
            laps.collect::<Vec<_>>().windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect::<Vec<_>>()
        };
        let is_steady = gains(period).windows(2).all(|pair| pair[0] > 0 && pair[0] == pair[1]);
        // With two barrels, a gun's population repeats twice in a period, so its cells are compared.
        let is_gun = matches!(stated, Behaviour::Fires(_));
        let core =
            |generations: u32| after(state, (3001 + generations).into()).alive().inside(state.cells.bounds().unwrap());
        let is_shortest = (1..period).filter(|&shorter| period.is_multiple_of(shorter)).all(|shorter| {
            if is_gun { core(shorter) != core(0) } else { gains(shorter).windows(2).any(|pair| pair[0] != pair[1]) }
        });
        return (is_steady && is_shortest && (!is_gun || core(period) == core(0))).then_some(stated);
    }
    let found = finding(state, 40_000);
    let generation = u32::try_from(found.state.generation).unwrap();
    Some(match found.verdict {
        Verdict::Dies => Behaviour::Dies(generation),
        Verdict::Repeats(_) | Verdict::Settles { .. } if generation > 0 => Behaviour::Settles(generation),
        Verdict::Repeats(Motion { period, shift }) => {
            match [shift.x, shift.y].map(|cells| u32::try_from(cells.abs()).unwrap()) {
                [0, 0] if period == 1 => Behaviour::Stays,
                [0, 0] => Behaviour::Oscillates(period),
                [x, y] => Behaviour::Flies { period, long: x.max(y), short: x.min(y) },
            }
        }
        Verdict::Settles { .. } | Verdict::Grows { .. } | Verdict::ApartUntil(_) | Verdict::Unknown => return None,
    })
}

#[test]
fn every_entry_does_what_it_says() {
    let results = CATALOGUE
        .iter()
        .map(|entry| (entry.name, entry.behaviour, observed(&entry.open().unwrap().state, entry.behaviour)));
    assert_eq!(results.filter(|(_, stated, seen)| Some(*stated) != *seen).collect::<Vec<_>>(), []);
}

#[test]
fn every_object_is_named_in_any_phase_and_orientation() {
    let mut unnamed = Vec::new();
    let objects = CATALOGUE.iter().filter(|entry| {
        entry.rule == Rule::LIFE && ["Still lifes", "Oscillators", "Spaceships"].contains(&entry.shelf())
    });
    assert!(objects.clone().count() >= 60);
    for entry in objects {
        for (generation, way) in (0..entry.behaviour.period().unwrap().clamp(8, 16)).zip((0..8).cycle()) {
            let state = after(&entry.open().unwrap().state, generation.into());
            let way = Orientation::new(way & 1 == 1, way & 2 == 2, way & 4 == 4);
            let pattern = state.alive().oriented(way, state.cells.bounds().unwrap(), Point::new(-5, 1 << 50));
            let found = census_of(&WorldState { cells: pattern.into(), ..state });
            let kinds: Vec<_> = found.kinds.iter().map(|kind| (kind.name, kind.members.len())).collect();
            if (&kinds[..], found.other_cells) != (&[(Some(entry.name), 1)], 0) {
                unnamed.push((entry.name, generation, kinds, found.other_cells));
            }
        }
    }
    assert_eq!(unnamed, []);
}
