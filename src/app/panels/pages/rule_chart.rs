//! The side page that charts the transitions of an isotropic rule, and switches one at a click.
//!
//! A *transition* is a birth or a survival for one arrangement of neighbours. While an object is *pinned*, the
//! transitions that it depends on are locked.

use std::sync::Arc;

use egui::{Align2, FontId, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::context::PageContext;
use crate::analysis::RuleRange;
use crate::app::commands::{Discovery, ViewCommand, WidePage};
use crate::app::open_world::{OpenWorld, WorldId};
use crate::app::timed_verdict::TimedVerdict;
use crate::app::widgets::{BUTTON_HEIGHT, Look, RADIUS, palette, segmented, text_button};
use crate::document::{Edit, Request};
use crate::life::{Family, Rule, Transition, TransitionSet, WorldState};

const TILE: egui::Vec2 = vec2(34.0, 46.0);
/// The side, in points, of one cell in a tile's picture of the neighbours.
const CELL: f32 = 8.0;

struct Pin {
    world: WorldId,
    verdict: Arc<TimedVerdict>,
    range: RuleRange,
}

#[derive(Default)]
pub struct RuleChart {
    shows_survival: bool,
    pin: Option<Pin>,
}

fn transitions_of(rule: Rule) -> Option<TransitionSet> {
    let Family::Binary(rule) = rule.family() else { return None };
    TransitionSet::of(rule).filter(|set| !set.contains(Transition::B0))
}

impl RuleChart {
    /// Returns the pinned object, if it was pinned in `world` and works under that world's rule.
    pub fn pinned(&self, world: &OpenWorld) -> Option<&WorldState> {
        let pin = self.pin.as_ref().filter(|pin| pin.world == world.id())?;
        pin.range.includes(transitions_of(world.state().rule)?).then_some(&pin.verdict.finding.state)
    }

    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        let rule = page.world.rule_asked_for();
        let Some(set) = transitions_of(rule) else {
            ui.weak(
                "This chart is for two-state rules like Life, which treat every turn and flip of a cell's eight \
                neighbours alike, and in which empty space stays empty.",
            );
            return;
        };
        self.pin.take_if(|pin| pin.world != page.world.id() || !pin.range.includes(set));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 6.0);
            self.show_pin(ui, page);
            segmented(ui, &mut self.shows_survival, &[("Birth", false), ("Survival", true)]);
            ui.weak(if self.shows_survival {
                "A live cell lives on if its neighbours match a lit picture, however turned or flipped. Click one to switch it."
            } else {
                "A dead cell is born if its neighbours match a lit picture, however turned or flipped. Click one to switch it."
            });
            let shown: Vec<Transition> = Transition::all()
                .filter(|&own| own != Transition::B0 && own.is_birth() != self.shows_survival)
                .collect();
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for row in shown.chunk_by(|a, b| a.neighbours() == b.neighbours()) {
                if let Some(clicked) = self.show_row(ui, row, set) {
                    let switched = set.switching(clicked.into()).to_rule();
                    page.controls.request(Request::Edit(Edit::SetRule(switched.into())));
                }
            }
            ui.add_space(6.0);
            ui.label(format!("The rule is {rule}."));
        });
    }

    fn show_pin(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        let has_selection = page.controls.facts.selection.is_some();
        let verdict = if has_selection { page.world.canvas.aim.selection() } else { page.world.verdict().found() };
        let offered = verdict.and_then(|own| {
            Some(Pin { world: page.world.id(), verdict: Arc::clone(own), range: own.identity.rule_range()? })
        });
        ui.horizontal_wrapped(|ui| {
            if self.pin.is_some() {
                if text_button(ui, "Unpin", Look::Plain).clicked() {
                    self.pin = None;
                }
            } else {
                let pin = ui.add_enabled(offered.is_some(), |ui: &mut Ui| text_button(ui, "Pin object", Look::Plain));
                let pin = pin.on_hover_text("Lock the transitions that this object depends on");
                if pin.on_disabled_hover_text("Select a still life, an oscillator or a spaceship first").clicked() {
                    self.pin = offered;
                }
            }
            let explore = ViewCommand::WidePage(WidePage::Discover(Discovery::NearbyRules));
            page.controls.button(ui, explore, Look::Plain, vec2(0.0, BUTTON_HEIGHT));
        });
        if let Some(pin) = &self.pin {
            let name = pin.verdict.identity.name.map_or("object".into(), str::to_lowercase);
            ui.weak(format!("The locks keep the {name} working."));
        }
    }

    /// Shows the transitions of `row`, which have the same number of neighbours, and returns the one that was clicked.
    fn show_row(&self, ui: &mut Ui, row: &[Transition], set: TransitionSet) -> Option<Transition> {
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            for &transition in row {
                let is_locked = self.pin.as_ref().is_some_and(|pin| pin.range.setting_of(transition).is_some());
                if tile(ui, transition, set.contains(transition), is_locked).clicked() && !is_locked {
                    clicked = Some(transition);
                }
            }
        });
        clicked
    }
}

fn tile(ui: &mut Ui, transition: Transition, is_on: bool, is_locked: bool) -> Response {
    let palette = palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    let name = transition.to_string();
    response.widget_info(|| WidgetInfo::selected(Role::Button, !is_locked, is_on, &name));
    let (fill, ink) = if is_on { (palette.accent_wash, palette.accent) } else { (palette.panel, palette.weak) };
    let is_lit = response.has_focus() || (response.hovered() && !is_locked);
    let edge = match (is_lit, is_on) {
        (true, _) => palette.text,
        (false, true) => palette.accent,
        (false, false) => palette.border,
    };
    let painter = ui.painter();
    painter.rect(rect, RADIUS, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    for index in 0..9_u8 {
        let corner = rect.min + vec2(5.0, 5.0) + CELL * vec2((index % 3).into(), (index / 3).into());
        let is_alive = transition.block() >> (8 - index) & 1 == 1;
        let cell = Rect::from_min_size(corner, vec2(CELL, CELL)).shrink(0.5);
        painter.rect_filled(cell, 1, if is_alive { ink } else { ink.gamma_multiply(0.15) });
    }
    let lock = if is_locked { char::from(Icon::Lock).to_string() } else { String::new() };
    let caption = format!("{lock}{}", &name[1..]);
    painter.text(
        rect.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        caption,
        FontId::proportional(12.0),
        ink,
    );
    match (is_locked, is_on) {
        (true, true) => response.on_hover_text(format!("The pinned object needs {name}")),
        (true, false) => response.on_hover_text(format!("{name} would spoil the pinned object")),
        (false, _) => response.on_hover_text(format!("Switch {name} {}", if is_on { "off" } else { "on" })),
    }
}
