//! The Library page, which offers the built-in patterns and the patterns in the user's folders.
//!
//! A *shelf* is a titled group of patterns. A *chip* is a small button that narrows the page to one shelf.

use std::path::Path;

use egui::{Align, Button, Id, Label, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::chips::{self, Chip};
use super::hover_preview::HoverPreview;
use super::scan::{Folder, MOST_FILES, scan};
use super::shelf_item::{START_HERE, Shelf, built_in};
use super::shelf_painter::ShelfPainter;
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, FileCommand};
use crate::app::render::Miniatures;
use crate::app::widgets::{BUTTON_HEIGHT, Look, bold, icon_button, progress_bar, text_field};
use crate::formats::disk::name_of;
use crate::life::numbers::grouped;
use crate::life::{self, Share};

#[derive(Default)]
pub struct LibraryPage {
    /// Whether the page should scroll to the folder that has just been added. The flag clears once that folder is read.
    pub reveals_last_folder: bool,
    query: String,
    chip: Chip,
    built_in: Vec<Shelf>,
    /// The path of each of the user's folders, with the scan that reads its patterns.
    folders: Vec<(String, BackgroundQuery<String, Folder>)>,
    animation: HoverPreview,
}

impl LibraryPage {
    pub fn field_id() -> Id {
        Id::unique("library search")
    }

    /// Starts to scan any of `folders` that has not been scanned. A folder's first scan waits until the page is shown.
    pub fn update(&mut self, folders: &[String], is_shown: bool, background: &Background) {
        self.animation.begin_frame();
        self.folders.retain(|(folder, _)| folders.contains(folder));
        for folder in folders {
            if is_shown && self.folders.iter().all(|(known, _)| known != folder) {
                self.folders.push((folder.clone(), BackgroundQuery::default()));
            }
        }
        for (folder, scanned) in &mut self.folders {
            scanned.ask_once(folder, background, |folder, background, progress| {
                scan(Path::new(&folder), &background.rules, background.budget.share(Share::Preview), progress)
            });
        }
    }

    /// Shows the search field and the chips that choose a shelf. Typing searches every shelf, and pressing a chip
    /// clears the search.
    fn show_filters(&mut self, ui: &mut Ui) {
        let search = text_field(&mut self.query).id(Self::field_id()).hint_text("Search by name, kind or period");
        if ui.add(search).accessible_name("Search patterns").changed() {
            self.chip = Chip::All;
        }
        if self.reveals_last_folder {
            self.chip = Chip::Folders;
            self.query.clear();
        }
        if chips::show(ui, &mut self.chip, &self.built_in) {
            self.query.clear();
        }
        ui.weak(RichText::new("Click to open, or drag to stamp on the canvas.").small());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        folders: &mut Vec<String>,
        miniatures: &mut Miniatures,
        background: &Background,
    ) {
        if self.built_in.is_empty() {
            self.built_in = built_in();
        }
        self.show_filters(ui);
        if self.chip.shows(Chip::Folders) && self.query.is_empty() {
            offer_folder_of_file(ui, controls, folders);
        }
        let query = self.query.trim().to_lowercase();
        let mut painter =
            ShelfPainter { controls, miniatures, animation: &mut self.animation, query: &query, found: 0, background };
        ScrollArea::vertical().id_salt((&self.query, self.chip)).auto_shrink(false).show(ui, |ui| {
            for (index, shelf) in self.built_in.iter().enumerate() {
                // A search skips the "Start here" shelf, because its patterns are on other shelves too.
                if self.chip.shows(Chip::Shelf(index)) && (painter.query.is_empty() || shelf.title != START_HERE) {
                    painter.shelf(ui, shelf);
                }
            }
            for (folder, scanned) in self.folders.iter_mut().filter(|_| self.chip.shows(Chip::Folders)) {
                let separator = ui.separator();
                if self.reveals_last_folder && folders.last() == Some(folder) {
                    separator.scroll_to_me(Some(Align::TOP));
                    self.reveals_last_folder = scanned.answer().is_none();
                }
                ui.horizontal(|ui| {
                    if icon_button(ui, Icon::FolderMinus, "Take this folder off the list").clicked() {
                        folders.retain(|known| known != folder);
                    }
                    if icon_button(ui, Icon::RefreshCw, "Read this folder again").clicked() {
                        scanned.retain(|_| false);
                    }
                    let name = name_of(Path::new(folder));
                    ui.add(Label::new(RichText::new(name).font(bold(14.0))).truncate()).on_hover_text(&*folder);
                });
                match (scanned.answer(), scanned.progress()) {
                    (Some((_, Ok(tree))), _) => {
                        ui.push_id(&*folder, |ui| painter.folder(ui, tree));
                        if tree.count == MOST_FILES {
                            ui.weak(format!("Only the first {} files are listed.", grouped(MOST_FILES)));
                        }
                    }
                    (Some((_, Err(cause))), _) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
                    (None, progress) => {
                        progress_bar(ui, progress.map_or(0.0, life::Progress::fraction), ui.available_width())
                    }
                }
            }
            if painter.found == 0 {
                ui.weak(if self.chip == Chip::Folders {
                    "No patterns of your own yet."
                } else {
                    "No pattern matches."
                });
            }
            painter.controls.button(ui, FileCommand::AddFolder, Look::Plain, vec2(ui.available_width(), BUTTON_HEIGHT));
            ui.weak(
                RichText::new("Cells, discoverers and years largely follow Stephen Silver's Life Lexicon.").small(),
            );
            ui.add_space(8.0);
        });
    }
}

/// Shows a button that adds the open file's folder to the Library, unless a folder in `listed` already covers it.
fn offer_folder_of_file(ui: &mut Ui, controls: &mut Controls, listed: &[String]) {
    let Some(file) = controls.facts.snapshot.file.clone() else { return };
    let folder = file.path.parent().filter(|folder| !listed.iter().any(|listed| folder.starts_with(listed)));
    let Some((folder, name)) = folder.and_then(|folder| Some((folder, folder.file_name()?))) else { return };
    let label = format!("{}  List the folder “{}”", char::from(Icon::FolderPlus), name.display());
    let offer = ui.add(Button::new(label).truncate()).accessible_name("List the open file's folder");
    if offer.on_hover_text(format!("Add {} to the Library", folder.display())).clicked() {
        controls.push(Action::AddToLibrary(folder.into()));
    }
}
