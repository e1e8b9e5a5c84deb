//! The buttons that turn, flip and advance cells. They appear on a small bar beside the selection, and in the toolbar
//! while a paste is being placed.

use egui::{Align2, Area, DragValue, Id, Popup, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::overlays::TOOLS_HEIGHT;
use crate::app::commands::{Command, Controls, Discovery, EditCommand, ViewCommand, WidePage};
use crate::app::render::Frame;
use crate::app::widgets::{Look, card, icon_button};
use crate::life::Rect;

const BUTTON: Vec2 = vec2(28.0, 28.0);
/// The height that the bar needs, in points, including the gap between it and the selection.
const ROOM: f32 = 48.0;
const LONGEST_ADVANCE: i64 = 1_000_000_000_000;
/// The commands in the menu at the end of the selection's bar.
const MORE: [Command; 9] = [
    Command::Edit(EditCommand::Copy),
    Command::Edit(EditCommand::ClearInside),
    Command::Edit(EditCommand::AdvanceOutside),
    Command::View(ViewCommand::Identify),
    Command::View(ViewCommand::WidePage(WidePage::Discover(Discovery::Make))),
    Command::View(ViewCommand::WidePage(WidePage::Discover(Discovery::Catch))),
    Command::View(ViewCommand::FitSelection),
    Command::View(ViewCommand::FollowSelection),
    Command::Edit(EditCommand::Deselect),
];

pub fn turn_and_advance(ui: &mut Ui, controls: &mut Controls, advance_by: &mut i64) {
    for command in [EditCommand::RotateClockwise, EditCommand::FlipX, EditCommand::FlipY] {
        controls.button(ui, command, Look::Icon, BUTTON);
    }
    ui.separator();
    controls.button(ui, EditCommand::AdvanceBack, Look::Icon, BUTTON);
    let field = DragValue::new(advance_by).range(1..=LONGEST_ADVANCE).speed(0.2).suffix(" gen");
    ui.add(field)
        .accessible_name("Generations to advance by")
        .on_hover_text("How far − and + take it: drag, or click and type");
    controls.button(ui, EditCommand::Advance, Look::Icon, BUTTON);
}

/// Shows the bar above the selection, or below it if there is room only there.
pub fn show_on_selection(ui: &Ui, frame: &Frame, selection: Rect, controls: &mut Controls, advance_by: &mut i64) {
    let outline = frame.outline(selection).intersect(frame.rect);
    if !outline.is_positive() {
        return;
    }
    let room = frame.rect.with_min_y(frame.rect.top() + TOOLS_HEIGHT);
    let is_above = outline.top() - ROOM >= room.top() || outline.bottom() + ROOM > frame.rect.bottom();
    let (pivot, position) = if is_above {
        (Align2::LEFT_BOTTOM, outline.left_top() - vec2(0.0, 10.0))
    } else {
        (Align2::LEFT_TOP, outline.left_bottom() + vec2(0.0, 10.0))
    };
    let area = Area::new(Id::unique("selection bar")).pivot(pivot).fixed_pos(position).constrain_to(room.shrink(4.0));
    area.fade_in(false).accessible_name("Selection bar").show(ui.ctx(), |ui| {
        card(ui.ctx()).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.horizontal(|ui| {
                turn_and_advance(ui, controls, advance_by);
                ui.separator();
                Popup::menu(&icon_button(ui, Icon::Ellipsis, "More for the selection"))
                    .width(240.0)
                    .show(|ui| controls.menu_entries(ui, MORE));
            });
        });
    });
}
