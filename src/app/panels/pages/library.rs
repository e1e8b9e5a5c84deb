//! The Library page, which offers the built-in patterns and the patterns in the user's folders.
//!
//! A *shelf* is a titled group of patterns. A *chip* is a small button that narrows the page to one shelf.

use std::path::Path;

use egui::{Align, Button, Frame, Id, Label, Margin, Panel, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::context::PageContext;
use super::scan::{Folder, MOST_FILES, scan};
use super::shelf_item::{START_HERE, Shelf, built_in};
use super::shelf_list::{self, ShelfChoice};
use super::shelf_painter::ShelfPainter;
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, FileCommand};
use crate::app::widgets::{BUTTON_HEIGHT, Look, bold, icon_button, progress_bar, text_field};
use crate::formats::disk::name_of;
use crate::life::numbers::grouped;
use crate::life::{self, Share};

const SHELF_LIST_WIDTH: f32 = 256.0;

#[derive(Default)]
pub struct LibraryPage {
    /// Whether the page should scroll to the folder that has just been added. The flag clears once that folder is read.
    pub reveals_last_folder: bool,
    query: String,
    choice: ShelfChoice,
    built_in: Vec<Shelf>,
    /// The path of each of the user's folders, with the scan that reads its patterns.
    folders: Vec<(String, BackgroundQuery<String, Folder>)>,
}

impl LibraryPage {
    pub fn field_id() -> Id {
        Id::unique("library search")
    }

    /// Starts to scan any of `folders` that has not been scanned. A folder's first scan waits until the page is shown.
    pub fn update(&mut self, folders: &[String], is_shown: bool, background: &Background) {
        self.folders.retain(|(folder, _)| folders.contains(folder));
        for folder in folders {
            if is_shown && self.folders.iter().all(|(known, _)| known != folder) {
                self.folders.push((folder.clone(), BackgroundQuery::default()));
            }
        }
        for (folder, scanned) in &mut self.folders {
            scanned.ask_once(folder, background, |folder, background, progress| {
                scan(Path::new(&folder), &background.rules, background.budget().share(Share::Preview), progress)
            });
        }
    }

    /// Shows the Library as a side page, with the shelves in a drop-down list.
    pub fn show_beside(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        self.show_search(ui);
        if shelf_list::show_drop_down(ui, &mut self.choice, &self.built_in) {
            self.query.clear();
        }
        ui.weak(RichText::new("Click to open, or drag to stamp on the canvas.").small());
        self.show_shelves(ui, page);
    }

    /// Shows the Library as a wide page, with the shelves listed down the left.
    pub fn show_gallery(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        let frame = Frame::new().inner_margin(Margin { right: 16, ..Margin::ZERO });
        let list = Panel::left("shelves").exact_size(SHELF_LIST_WIDTH).resizable(false).show_separator_line(false);
        list.frame(frame).show(ui, |ui| {
            self.show_search(ui);
            if ScrollArea::vertical().show(ui, |ui| shelf_list::show_rows(ui, &mut self.choice, &self.built_in)).inner {
                self.query.clear();
            }
        });
        self.show_shelves(ui, page);
    }

    /// Shows the search field. Typing searches every shelf.
    fn show_search(&mut self, ui: &mut Ui) {
        if self.built_in.is_empty() {
            self.built_in = built_in();
        }
        let search = text_field(&mut self.query).id(Self::field_id()).hint_text("Search by name, kind or period");
        if ui.add(search).accessible_name("Search patterns").changed() {
            self.choice = ShelfChoice::All;
        }
        if self.reveals_last_folder {
            self.choice = ShelfChoice::Folders;
            self.query.clear();
        }
    }

    fn show_shelves(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        if self.choice.shows(ShelfChoice::Folders) && self.query.is_empty() {
            offer_folder_of_file(ui, page.controls, &page.preferences.library_folders);
        }
        let query = self.query.trim().to_lowercase();
        let mut painter = ShelfPainter { page, query: &query, found: 0 };
        ScrollArea::vertical().id_salt((&self.query, self.choice)).auto_shrink(false).show(ui, |ui| {
            for (index, shelf) in self.built_in.iter().enumerate() {
                // A search skips the "Start here" shelf, because its patterns are on other shelves too.
                if self.choice.shows(ShelfChoice::Shelf(index))
                    && (painter.query.is_empty() || shelf.title != START_HERE)
                {
                    painter.shelf(ui, shelf);
                }
            }
            for (folder, scanned) in self.folders.iter_mut().filter(|_| self.choice.shows(ShelfChoice::Folders)) {
                let folders = &mut painter.page.preferences.library_folders;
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
                        scanned.clear();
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
                ui.weak(if self.choice == ShelfChoice::Folders {
                    "No patterns of your own yet."
                } else {
                    "No pattern matches."
                });
            }
            painter.page.controls.button(
                ui,
                FileCommand::AddFolder,
                Look::Plain,
                vec2(ui.available_width(), BUTTON_HEIGHT),
            );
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
