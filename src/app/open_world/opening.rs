//! Gives a world the view and the speed that its file asks for, or that suit a pattern from the Library.

use super::OpenWorld;
use crate::app::preferences::Speed;
use crate::document::View;
use crate::formats::{Opening, Place};
use crate::library::Behaviour;
use crate::life::{Point, Rect};
use crate::picture::floor_i128;

/// The number of cells that are shown beyond the outermost cell, label or arrow.
const MARGIN: i64 = 6;

impl OpenWorld {
    /// Sets a speed at which a pattern with `behaviour` is easy to watch, and decides whether the view follows the
    /// pattern.
    pub fn set_speed_and_follow_for(&mut self, behaviour: Behaviour) {
        // `rate` is in generations a second.
        let (rate, follows) = match behaviour {
            Behaviour::Stays | Behaviour::Oscillates(..=4) => (3, false),
            Behaviour::Oscillates(..=16) => (8, false),
            Behaviour::Oscillates(_)
            | Behaviour::Fires(_)
            | Behaviour::Reflects
            | Behaviour::Duplicates
            | Behaviour::Conducts(_) => (20, false),
            Behaviour::Flies { .. } | Behaviour::Copies(_) | Behaviour::Assembles(_) | Behaviour::Settles(..100) => {
                (8, true)
            }
            Behaviour::Dies(_) | Behaviour::Puffs(..100) | Behaviour::Swells(..100) | Behaviour::Settles(..1000) => {
                (20, true)
            }
            Behaviour::Puffs(_) | Behaviour::Settles(_) => (60, true),
            Behaviour::Builds { .. } | Behaviour::Swells(_) => (300, true),
        };
        self.suggest_speed(Speed::per_second(rate));
        self.canvas.steering.set_follows(follows);
    }

    /// Takes the speed that the world's notes ask for. If `sets_view`, this takes their view too.
    pub(super) fn open_as_asked(&mut self, sets_view: bool) {
        let Opening { centre, zoom, generations_per_second } = self.snapshot().notes.opening(self.state());
        if let Some(rate) = generations_per_second {
            self.suggest_speed(Speed::per_second(u32::try_from(floor_i128(rate.round().max(1.0))).unwrap_or(u32::MAX)));
        }
        let Some(cells) = self.state().extent().filter(|_| sets_view) else { return };
        if let Some(zoom) = zoom {
            let centre = centre.unwrap_or(Place::from(cells.centre()));
            let Point { x, y } = centre.cell();
            let fraction = centre.offset().map(|cells| cells + 0.5);
            return self.canvas.start_afresh(Some(View { centre: [x, y], fraction, zoom }));
        }
        let annotations = self.snapshot().notes.annotations.iter();
        let places = annotations.flat_map(|annotation| [annotation.place].into_iter().chain(annotation.tip()));
        let mut shown = places.fold(cells, |all, place| all.union(Rect::sized(place.cell(), 1, 1)));
        if let Some(middle) = centre.map(Place::cell) {
            let mirrored =
                |cell: Point| middle.offset(middle.x.saturating_sub(cell.x), middle.y.saturating_sub(cell.y));
            shown = shown.union(Rect::spanning(mirrored(shown.top_left()), mirrored(shown.bottom_right())));
        }
        if shown != cells {
            self.canvas.steering.reveal(shown.grown(MARGIN));
        }
    }
}
