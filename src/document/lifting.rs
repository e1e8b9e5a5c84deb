//! Moving the same cells several times in a row.

use std::sync::Arc;

use super::edit::Edit;
use super::timeline::{Change, Event, EventId};
use crate::life::{Rect, WorldState};

/// An edit as it goes on the timeline: after which event, and applied to which state.
pub struct Placement {
    pub edit: Edit,
    pub previous: Arc<Event>,
    pub base: WorldState,
}

/// The last move or advance, and the world as it was before its cells were first lifted.
#[derive(Default)]
pub struct Lifting(Option<Lifted>);

struct Lifted {
    event: EventId,
    base: WorldState,
    /// Where the selection has been during an advance. The window may not have heard of the latest.
    places: Vec<Rect>,
}

impl Lifting {
    /// `event` has been applied to `base`, and has left the selection at `place`.
    pub fn remember(&mut self, event: EventId, base: WorldState, place: Rect) {
        let mut places = self
            .0
            .take()
            .filter(|lifted| lifted.base.is_clone_of(&base))
            .map(|lifted| lifted.places)
            .unwrap_or_default();
        places.push(place);
        self.0 = Some(Lifted { event, base, places });
    }

    /// An edit usually follows the last event, and applies to the world as it is.
    ///
    /// Cells that are moved again stay lifted, so that they do not pick up or rub out what they pass over. For that,
    /// the second move takes the first one's place on the timeline, as one move from where the cells first were.
    /// In `A.B.`, moving A right by two gives `..A.`. One more to the right is recorded as three from `A.B.`, and
    /// gives `..BA`. Undo still has both steps, since each keeps the timeline that it ended with.
    /// Advances are joined in the same way, which lets one be taken back a generation at a time. So is a paste
    /// with the moves that follow it, which then leave alone whatever else is in its rectangle.
    pub fn place(&self, edit: Edit, last: &Arc<Event>, current: &WorldState) -> Placement {
        if let Some(lifted) = self.0.as_ref().filter(|lifted| lifted.event == last.id)
            && last.generation == current.generation
            && let (Change::Edit(earlier), Some(previous)) = (&last.change, &last.previous)
            && let Some(edit) = lifted.joined(earlier, &edit)
        {
            return Placement { edit, previous: Arc::clone(previous), base: lifted.base.clone() };
        }
        Placement { edit, previous: Arc::clone(last), base: current.clone() }
    }
}

impl Lifted {
    /// One edit that does both, if they are of the same cells.
    fn joined(&self, earlier: &Edit, later: &Edit) -> Option<Edit> {
        match (earlier, later) {
            (
                &Edit::Rearrange { from: origin, orientation: so_far, .. },
                &Edit::Rearrange { from, orientation, to },
            ) if self.places.last() == Some(&from) => {
                Some(Edit::Rearrange { from: origin, orientation: so_far.then(orientation), to })
            }
            (
                &Edit::Advance { rect: origin, part, generations: so_far },
                &Edit::Advance { rect, part: own, generations },
            ) if own == part && (rect == origin || self.places.contains(&rect)) => {
                Some(Edit::Advance { rect: origin, part, generations: so_far.checked_add(generations)? })
            }
            (Edit::Paste(cells, mode), &Edit::Rearrange { from, orientation, to })
                if self.places.last() == Some(&from) =>
            {
                Some(Edit::Paste(cells.oriented(orientation, from, to), *mode))
            }
            _ => None,
        }
    }
}
