//! The dialog in which the user picks a rule from a list, or types one.

use egui::{Align, Button, Context, Response, RichText, ScrollArea, Ui, vec2};

use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, ViewCommand};
use crate::app::preferences::Page;
use crate::app::widgets::{NoReply, Reply, choices, dialog, focus_if_free, sentence, text_field};
use crate::document::{Edit, Request};
use crate::life::{NAMED_RULES, Rule, Topology};

/// The word on the button that scrolls the list to the rule files.
const FILES: &str = "Files";

pub struct RulePicker {
    text: String,
    /// The world's current rule. The dialog accepts this rule without a search, since its rule file may be missing.
    current: Rule,
    background: Background,
    file_names: BackgroundQuery<(), Vec<String>>,
    /// The typed text, parsed as rule notation. Parsing is done in the background, because a rule with a wide range has
    /// up to a million neighbours to visit.
    parsed: BackgroundQuery<String, Rule>,
    /// The rule that was found by looking the typed text up as a name. The value is `None` if no rule file has that
    /// name.
    lookup: BackgroundQuery<String, Option<Rule>>,
    /// Whether the user has confirmed the rule. The dialog stays open until the rule has been parsed or its file read.
    is_chosen: bool,
    wants_chart: bool,
}

/// The meaning of the typed text.
enum Typed {
    /// A rule, with the topology that a suffix after a colon names, if there is such a suffix.
    Rule(Rule, Option<Topology>),
    Mistake(String),
    StillLooking,
}

impl RulePicker {
    pub fn new(rule: Rule, background: Background) -> Self {
        Self {
            text: rule.to_string(),
            current: rule,
            background,
            file_names: BackgroundQuery::default(),
            parsed: BackgroundQuery::default(),
            lookup: BackgroundQuery::default(),
            is_chosen: false,
            wants_chart: false,
        }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        self.file_names.ask_once(&(), &self.background, |(), background, _| Ok(background.rules.names()));
        dialog(ctx, "Choose a rule", 540.0, |ui| {
            let field = ui.add(text_field(&mut self.text).hint_text("B3/S23")).accessible_name("Rule text");
            focus_if_free(&field, &self.text);
            let typed = self.typed();
            ui.allocate_ui(vec2(ui.available_width(), 36.0), |ui| {
                ui.set_min_height(36.0);
                describe(ui, &typed, controls.facts.snapshot.state.topology);
            });
            let notation = if let Typed::Rule(rule, _) = typed { rule.to_string() } else { String::new() };
            let height = (ctx.content_rect().height() - 300.0).clamp(80.0, 380.0);
            let wanted = shortcuts(ui);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| self.list(ui, &notation, wanted));
            let answers = [("Use this rule", false), ("Use it, and show its chart", true)];
            match choices(ui, &answers, !matches!(typed, Typed::Mistake(_))) {
                Ok(wants_chart) => (self.is_chosen, self.wants_chart) = (true, wants_chart),
                Err(NoReply::Pending) => {}
                Err(NoReply::Cancelled) => return Err(NoReply::Cancelled),
            }
            match self.typed() {
                Typed::Rule(rule, topology) if self.is_chosen => {
                    controls.request(Request::Edit(Edit::SetRule(rule)));
                    if let Some(topology) = topology {
                        controls.request(Request::Edit(Edit::SetTopology(topology)));
                    }
                    if self.wants_chart {
                        controls.push(Action::command(ViewCommand::Page(Page::Rule)));
                    }
                    return Ok(());
                }
                Typed::Mistake(_) => self.is_chosen = false,
                Typed::Rule(..) | Typed::StillLooking => {}
            }
            Err(NoReply::Pending)
        })
    }

    /// Returns the meaning of the typed text, which is tried first as rule notation and then as a name to look up.
    fn typed(&mut self) -> Typed {
        let (name, suffix) =
            self.text.split_once(':').map_or((&*self.text, None), |(name, suffix)| (name, Some(suffix)));
        let name = name.trim().to_owned();
        self.lookup.retain(|asked| *asked == name);
        let topology = match suffix.map(Topology::from_suffix).transpose() {
            Ok(topology) => topology,
            Err(cause) => return Typed::Mistake(cause),
        };
        self.parsed.ask_promptly(
            &name,
            |asked| *asked == name,
            &self.background,
            |name, _, _| name.parse::<Rule>().map_err(|mistake| mistake.to_string()),
        );
        let Some((_, parsed)) = self.parsed.answer().filter(|(asked, _)| **asked == name) else {
            return Typed::StillLooking;
        };
        // A nickname is looked up even though it parses. It has no mistake to report, so its message is empty.
        let mistake = match parsed.clone() {
            _ if name == self.current.to_string() => return Typed::Rule(self.current, topology),
            Ok(rule) if !Rule::is_nickname(&name) => return Typed::Rule(rule, topology),
            Ok(_) => String::new(),
            Err(mistake) => mistake,
        };
        self.lookup.ask_once(&name, &self.background, |name, background, progress| {
            match background.rules.rule_named(&name, background.budget(), progress) {
                Err(error) if error.wants_rule_file() => Ok(None),
                found => found.map(Some).map_err(|error| error.to_string()),
            }
        });
        match self.lookup.answer() {
            Some((_, Ok(Some(rule)))) => Typed::Rule(*rule, topology),
            Some((_, Err(flaw))) => Typed::Mistake(flaw.clone()),
            None if mistake.is_empty() || self.file_names.value().is_none_or(|names| names.contains(&name)) => {
                Typed::StillLooking
            }
            Some((_, Ok(None))) | None => Typed::Mistake(mistake),
        }
    }

    /// Lists the named rules and the rule files, and highlights the one whose notation is `notation`. `wanted` is the
    /// word of a heading to scroll to.
    fn list(&mut self, ui: &mut Ui, notation: &str, wanted: Option<&str>) {
        let heading = |ui: &mut Ui, word, title| {
            let response = heading(ui, title);
            if wanted == Some(word) {
                response.scroll_to_me(Some(Align::TOP));
            }
        };
        ui.spacing_mut().item_spacing.y = 1.0;
        let files = self.file_names.value().cloned().unwrap_or_default();
        // Text that is not yet a rule may be part of a name, so it filters the list.
        let query = if notation.is_empty() { self.text.trim().to_lowercase() } else { String::new() };
        let has_query = |name: &str| name.to_lowercase().contains(&query);
        let is_search =
            NAMED_RULES.iter().map(|named| named.name).chain(files.iter().map(String::as_str)).any(has_query);
        let is_listed = |name: &str| !is_search || has_query(name);
        let listed: Vec<_> = NAMED_RULES.iter().filter(|named| is_listed(named.name)).collect();
        for group in listed.chunk_by(|a, b| a.group == b.group) {
            heading(ui, group[0].group.word(), group[0].group.title());
            for named in group {
                self.row(ui, named.name, named.summary, named.notation, notation);
            }
        }
        heading(ui, FILES, "Rule files: open or paste one to add it");
        for name in files.iter().filter(|name| is_listed(name)) {
            self.row(ui, name, "", name, notation);
        }
    }

    fn row(&mut self, ui: &mut Ui, name: &str, summary: &str, own_notation: &str, chosen_notation: &str) {
        let row =
            Button::selectable(own_notation == chosen_notation, name).right_text(RichText::new(summary).small().weak());
        let response = ui
            .add(row.truncate().min_size(vec2(ui.available_width(), 0.0)))
            .accessible_name(name)
            .on_hover_text(own_notation);
        if response.clicked() {
            self.text = own_notation.into();
        }
        self.is_chosen |= response.double_clicked();
    }
}

/// Shows a button for each heading of the list, since most headings are out of view at first. Returns the word on the
/// button that was clicked.
fn shortcuts(ui: &mut Ui) -> Option<&'static str> {
    let words = NAMED_RULES.chunk_by(|a, b| a.group == b.group).map(|group| group[0].group.word()).chain([FILES]);
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for word in words {
            if ui.button(RichText::new(word).small()).accessible_name(format!("Go to {word}")).clicked() {
                clicked = Some(word);
            }
        }
    });
    clicked
}

fn heading(ui: &mut Ui, title: &str) -> Response {
    ui.add_space(6.0);
    let response = ui.label(RichText::new(title).small().color(ui.visuals().hyperlink_color));
    ui.add_space(2.0);
    response
}

fn describe(ui: &mut Ui, typed: &Typed, topology: Topology) {
    match typed {
        Typed::Rule(rule, own) => match rule.check_fit(own.unwrap_or(topology)) {
            Ok(()) => ui.weak(rule.in_words()),
            Err(unfit) => ui.colored_label(ui.visuals().warn_fg_color, sentence(unfit)),
        },
        Typed::Mistake(cause) => ui.colored_label(ui.visuals().error_fg_color, sentence(cause)),
        Typed::StillLooking => ui.weak("Looking for this rule…"),
    };
}
