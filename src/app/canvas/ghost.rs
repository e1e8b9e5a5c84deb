//! The ghost: pasted cells that follow the pointer until a click places them. Meanwhile the user can turn them, and
//! advance them by some generations.

use crate::analysis::advanced;
use crate::app::background::{Background, Task};
use crate::document::Selection;
use crate::formats::Annotations;
use crate::life::{Cells, Error, Lattice, MemoryBudget, Orientation, Progress, Rule, WorldState};
use crate::world::HexOrientation;

/// The most tiles that are turned on the window's thread, which takes a few milliseconds. A larger ghost is turned on
/// another thread.
const TILES_TURNED_AT_ONCE: u64 = 256;

/// How the ghost differs from the cells that were pasted.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pose {
    orientation: Orientation,
    /// The same turns and flips as they apply to hexagons, which turn by 60° at a time.
    hex_orientation: HexOrientation,
    /// The number of generations by which the cells are advanced. A negative age takes them back.
    age: i64,
    /// The rule of the world, to whose states the cells are converted.
    rule: Rule,
}

/// Cells, with the labels and arrows that lie over them.
#[derive(Clone)]
struct Piece {
    cells: Cells,
    annotations: Annotations,
}

pub struct Ghost {
    /// The cells as they were pasted. Every pose starts from them, so that nothing is lost if the world later takes
    /// their rule, or an advance is taken back.
    original: WorldState,
    original_annotations: Annotations,
    wanted: Pose,
    shown_pose: Pose,
    shown: Piece,
    /// The pose that another thread is working out, and that thread's task.
    posing: Option<(Pose, Task<Option<Piece>>)>,
}

impl Ghost {
    pub fn new(cells: Cells, annotations: Annotations, rule: Rule) -> Self {
        let pose =
            Pose { orientation: Orientation::UNCHANGED, hex_orientation: HexOrientation::default(), age: 0, rule };
        Self {
            shown_pose: pose,
            shown: Piece { cells: cells.clone(), annotations: annotations.clone() },
            original_annotations: annotations,
            original: WorldState { cells, rule, ..WorldState::default() },
            wanted: pose,
            posing: None,
        }
    }

    pub fn cells(&self) -> &Cells {
        &self.shown.cells
    }

    /// Returns the labels and arrows, in the same coordinates as the cells.
    pub fn annotations(&self) -> &Annotations {
        &self.shown.annotations
    }

    /// Whether the cells that are shown have yet to reach the wanted pose.
    pub fn is_behind(&self) -> bool {
        self.shown_pose != self.wanted
    }

    pub fn orient(&mut self, orientation: Orientation) {
        let hex_orientation = self.wanted.hex_orientation.then(orientation.into());
        self.ask_for(Pose { orientation: self.wanted.orientation.then(orientation), hex_orientation, ..self.wanted });
    }

    pub fn advance(&mut self, generations: i64) {
        self.ask_for(Pose { age: self.wanted.age.saturating_add(generations), ..self.wanted });
    }

    pub fn convert(&mut self, rule: Rule) {
        self.ask_for(Pose { rule, ..self.wanted });
    }

    /// Makes `pose` the wanted one. A small ghost with no advance takes the pose at once; any other waits for `update`.
    fn ask_for(&mut self, pose: Pose) {
        self.wanted = pose;
        if self.is_behind() && pose.age == 0 && self.original.cells.tile_count() <= TILES_TURNED_AT_ONCE {
            let cells = self.original.under_rule(pose.rule).cells;
            let piece = Piece { cells, annotations: self.original_annotations.clone() };
            if let Ok(turned) = piece.turned(pose, MemoryBudget::BOUNDLESS, &Progress::default()) {
                self.shown_pose = pose;
                self.shown = turned;
            }
        }
    }

    /// Works towards the wanted pose on another thread. Returns `true` if that pose has just been given up, because the
    /// cells died out or could not be advanced.
    pub fn update(&mut self, background: &Background) -> bool {
        self.posing.take_if(|(pose, _)| *pose != self.wanted);
        if let Some(outcome) = self.posing.as_ref().and_then(|(_, task)| task.poll()) {
            self.posing = None;
            let Some(piece) = outcome.ok().flatten().filter(|piece| !piece.cells.is_empty()) else {
                self.wanted = self.shown_pose;
                return true;
            };
            self.shown_pose = self.wanted;
            self.shown = piece;
        }
        if self.is_behind() && self.posing.is_none() {
            let (original, pose, budget) = (self.original.clone(), self.wanted, background.budget());
            let annotations = self.original_annotations.clone();
            let task = Task::spawn(background, move |progress| {
                let start = original.under_rule(pose.rule);
                let aged =
                    if pose.age == 0 { Ok(Some(start.cells)) } else { advanced(&start, pose.age, budget, progress) };
                let Some(cells) = aged.map_err(|error| error.to_string())? else { return Ok(None) };
                Piece { cells, annotations }.turned(pose, budget, progress).map(Some).map_err(|error| error.to_string())
            });
            self.posing = Some((pose, task));
        }
        false
    }
}

impl Piece {
    /// Turns and flips the piece about its middle, in the way that suits the cells of the pose's rule.
    fn turned(self, pose: Pose, budget: MemoryBudget, progress: &Progress) -> Result<Self, Error> {
        let Pose { orientation, hex_orientation, rule, .. } = pose;
        let Some(bounds) = self.cells.bounds() else { return Ok(self) };
        if rule.lattice() == Lattice::Hexagonal && hex_orientation != HexOrientation::default() {
            return Ok(Self {
                cells: hex_orientation.cells(&self.cells, bounds.centre(), budget, progress)?,
                annotations: hex_orientation.annotations(&self.annotations, bounds.centre()),
            });
        }
        if rule.lattice() == Lattice::Hexagonal || orientation == Orientation::UNCHANGED {
            return Ok(self);
        }
        let to = orientation.about_centre(bounds);
        let corner = Selection::from(bounds).faithful_corner(rule, orientation, to.top_left());
        Ok(Self {
            cells: self.cells.oriented(orientation, bounds, corner),
            annotations: self.annotations.oriented(orientation, bounds, corner),
        })
    }
}
