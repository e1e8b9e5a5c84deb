//! The Objects page: a census of the world as it is, or of the selection in a world that is too large.

use std::time::Duration;

use egui::{Align2, FontId, Id, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::analysis::{Census, Kind, NO_CENSUS, census, most_cells};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, Facts};
use crate::app::preferences::Page;
use crate::app::render::Miniatures;
use crate::app::widgets::{RADIUS, palette, sentence};
use crate::life::numbers::{compact, counted, grouped};
use crate::life::{self, MemoryBudget, Pattern, WorldState};

const ROW_HEIGHT: f32 = 54.0;

#[derive(Default)]
pub struct ObjectsPage {
    counted: BackgroundQuery<(WorldState, Option<life::Rect>), Census>,
    visit: Option<Visit>,
    /// The user's own selection, which a visit's does not replace. It is counted if the world is too large.
    selection: Option<life::Rect>,
}

/// The kind last clicked, and which of its members is selected.
struct Visit {
    apgcode: String,
    index: usize,
    cells: life::Rect,
}

impl ObjectsPage {
    pub fn is_working(&self) -> bool {
        self.counted.progress().is_some()
    }

    pub fn update(&mut self, facts: &Facts, background: &Background) {
        if facts.page != Some(Page::Objects) {
            return self.counted.retain(|_| false);
        }
        self.visit.take_if(|visit| Some(visit.cells) != facts.selection);
        if self.visit.is_none() {
            self.selection = facts.selection;
        }
        let state = &facts.snapshot.state;
        let budget = background.budget;
        let part = self.selection.filter(|_| state.population() > most_cells(budget) as u128);
        let is_current = |asked: &(WorldState, _)| asked.0.is_clone_of(state) && asked.1 == part;
        // During a run every count is out of date, and must be let finish.
        if !facts.is_running {
            self.counted.cancel_unless(is_current);
        }
        let shared = background.clone();
        self.counted.ask(&(state.clone(), part), is_current, background, move |(state, part), progress| {
            let cells = part.map_or_else(|| state.cells.clone(), |part| state.cells.inside(part));
            let world = WorldState { cells, ..state }.as_two_states().ok_or_else(|| sentence(NO_CENSUS))?;
            census(&world, budget, &shared.pace(Duration::MAX, progress)).map_err(sentence)
        });
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, miniatures: &mut Miniatures, budget: MemoryBudget) {
        let (state, part, census) = match self.counted.answer() {
            None => {
                ui.weak("Counting…");
                return;
            }
            Some((_, Err(cause))) => {
                ui.weak(cause);
                return;
            }
            Some((_, Ok(census))) if census.other_cells > most_cells(budget) as u128 => {
                let most = grouped(most_cells(budget));
                ui.weak(format!("A census takes up to {most} cells. Select a part (F4) to count that."));
                return;
            }
            Some(((state, part), Ok(census))) => (state, part, census),
        };
        let objects: usize = census.kinds.iter().map(|kind| kind.members.len()).sum();
        let place = if part.is_some() { " in the selection" } else { "" };
        ui.label(format!("{}{place} at generation {}", counted(objects, "object"), compact(state.generation)));
        if census.other_cells > 0 {
            let others = counted(census.other_cells, "other cell");
            ui.weak(format!("and {others}. Guns, and whatever else never repeats, are not counted."));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, census.kinds.len(), |ui, rows| {
            for kind in &census.kinds[rows] {
                let code = &kind.object().apgcode;
                let visit = self.visit.as_ref().filter(|visit| visit.apgcode == *code);
                let visited = visit.map(|visit| visit.index % kind.members.len());
                if row(ui, kind, visited, miniatures) {
                    let index = visited.map_or(0, |index| (index + 1) % kind.members.len());
                    // The count may be some generations old, and a spaceship has flown on since.
                    let since =
                        i64::try_from(controls.facts.snapshot.state.generation.saturating_sub(state.generation))
                            .unwrap_or(0);
                    let cells = Pattern::from_cells(kind.members[index].at(since)).bounds();
                    self.visit = cells.map(|cells| Visit { apgcode: code.clone(), index, cells });
                    controls.actions.extend(cells.map(Action::Reveal));
                }
            }
        });
    }
}

/// Tells whether it was clicked.
fn row(ui: &mut Ui, kind: &Kind, visited: Option<usize>, miniatures: &mut Miniatures) -> bool {
    let palette = palette(ui.ctx());
    let object = kind.object();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let name = kind.name.unwrap_or(&object.apgcode);
    let count = grouped(kind.members.len());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}: {count}")));
    if visited.is_some() || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, if visited.is_some() { palette.accent_wash } else { palette.control });
    }
    let picture = WorldState { cells: Pattern::from_cells(object.at(0)).into(), ..WorldState::default() };
    if let Some(bounds) = picture.cells.bounds() {
        miniatures.paint(
            ui,
            Id::unique(&object.apgcode),
            Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(46.0, 46.0)),
            &picture,
            bounds.grown(1),
            8.0,
        );
    }
    let count = visited.map_or(count.clone(), |index| format!("{} of {count}", grouped(index + 1)));
    let count = ui.painter().text(
        rect.right_center() - vec2(10.0, 0.0),
        Align2::RIGHT_CENTER,
        count,
        FontId::proportional(16.0),
        palette.text,
    );
    let painter = ui.painter().with_clip_rect(rect.with_max_x(count.left() - 6.0));
    painter.text(
        rect.left_center() + vec2(60.0, 0.0),
        Align2::LEFT_BOTTOM,
        name,
        FontId::proportional(14.0),
        palette.text,
    );
    painter.text(
        rect.left_center() + vec2(60.0, 2.0),
        Align2::LEFT_TOP,
        object.motion.in_brief(),
        FontId::proportional(12.0),
        palette.weak,
    );
    response.on_hover_text(format!("{}\nClick to go to each one in turn", object.apgcode)).clicked()
}
