//! A window with no display, in a folder of its own, and a user's hands for it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node, TestRenderer};
use petri::Point;
use petri::app::{Options, Simulation, Window};
use tempfile::TempDir;

pub const SIMPLE: &str = include_str!("../../assets/examples/simple.txt");
pub const BAR: [(i64, i64); 3] = [(3, 2), (4, 2), (5, 2)];
pub const UPRIGHT_BAR: [(i64, i64); 3] = [(4, 1), (4, 2), (4, 3)];
pub const CTRL: Modifiers = Modifiers::COMMAND.plus(Modifiers::CTRL);
pub const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// The default renderer keeps every texture that it is ever given, in case a picture is wanted.
struct Blind;

impl TestRenderer for Blind {
    fn handle_delta(&mut self, delta: &mut egui::TexturesDelta) {
        delta.clear();
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub struct Driver {
    pub harness: Harness<'static, Window>,
    pub copied: String,
    pub copied_picture: Option<egui::ColorImage>,
    simulation: Option<Simulation>,
    folder: TempDir,
}

impl Driver {
    /// Started in `folder`, which also holds its data.
    pub fn start_in(folder: TempDir, files: &[&str]) -> Self {
        let options = Options { data_folder: Some(folder.path().join("data")), ..Options::default() };
        Self::start_with(folder, files, options)
    }

    pub fn start_with(folder: TempDir, files: &[&str], options: Options) -> Self {
        let simulation = options.simulation.clone();
        let options = Options {
            files: files.iter().map(PathBuf::from).collect(),
            working_folder: folder.path().into(),
            program_folder: Some(folder.path().join("program")),
            ..options
        };
        let builder =
            Harness::builder().renderer(Blind).with_size([1400.0, 800.0]).with_step_dt(1.0 / 60.0).with_max_steps(1000);
        let harness = builder.build_eframe(|creation| Window::new(&creation.egui_ctx, options).unwrap());
        let mut driver = Self { harness, copied: String::new(), copied_picture: None, simulation, folder };
        driver.settle();
        driver
    }

    pub fn first_start() -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), &[])
    }

    /// As `petri FILE…`, with each file's name and text.
    pub fn on_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self::start_in(folder, &files.iter().map(|&(name, _)| name).collect::<Vec<_>>())
    }

    pub fn on_file(name: &str, text: &str) -> Self {
        Self::on_files(&[(name, text)])
    }

    pub fn on_simple() -> Self {
        Self::on_file("simple.txt", SIMPLE)
    }

    pub fn restart(self) -> Self {
        self.restart_on(&[])
    }

    /// Ends the window with no question asked, and starts another.
    pub fn restart_on(self, files: &[&str]) -> Self {
        eframe::App::on_exit(&mut self.harness.into_state(), None);
        Self::start_in(self.folder, files)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn frame(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            match command {
                OutputCommand::CopyText(text) => self.copied.clone_from(text),
                OutputCommand::CopyImage(image) => self.copied_picture = Some(image.clone()),
                _ => {}
            }
        }
    }

    /// Draws frames until `is_done`. The time limit only turns a hang into a failure.
    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        loop {
            while let Some(simulation) = self.simulation.as_ref().filter(|simulation| simulation.waiting() > 0) {
                simulation.run(0);
            }
            self.frame();
            if is_done(self) {
                return;
            }
            assert!(started.elapsed() < Duration::from_secs(40), "it never happened:\n{:?}", self.texts());
            std::thread::yield_now();
        }
    }

    /// Waits until no other thread has anything left to say, and the layout has come to rest.
    #[track_caller]
    pub fn settle(&mut self) {
        let mut quiet_frames = 0;
        self.until(|driver| {
            quiet_frames = if driver.harness.state().is_working() { 0 } else { quiet_frames + 1 };
            quiet_frames > 5
        });
    }

    /// Of several with one name, the one drawn last, which is on top.
    #[track_caller]
    pub fn widget<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut named =
            self.harness.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        named.next_back().unwrap_or_else(|| panic!("no {name:?} among {:?}", self.texts()))
    }

    #[track_caller]
    pub fn press(&mut self, name: &str) {
        self.widget(name).click();
        self.settle();
    }

    #[track_caller]
    pub fn menu(&mut self, path: &[&str]) {
        self.press(&format!("{} menu", path[0]));
        for name in &path[1..] {
            self.press(name);
        }
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn tap(&mut self, key: Key) {
        self.key(Modifiers::NONE, key);
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
    }

    /// Replaces the text of the field that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.key(CTRL, Key::A);
        self.type_text(text);
        self.tap(Key::Enter);
    }

    pub fn write_script(&mut self, code: &str) {
        self.press("Script");
        self.widget("Script code").focus();
        self.settle();
        self.key(CTRL, Key::A);
        self.type_text(code);
    }

    /// Does not wait for the script to end.
    pub fn start_script(&mut self, code: &str) {
        self.write_script(code);
        self.tap(Key::Escape);
        self.widget("Run script").click();
        self.harness.run_steps(3);
    }

    pub fn drop_files(&mut self, names: &[&str]) {
        for name in names {
            let file = Arc::new(Dropped(self.path(name)));
            self.harness.input_mut().dropped_files.push(file);
        }
        self.settle();
    }

    /// Their names from left to right, with a star for unsaved edits. None while the strip is hidden.
    pub fn tabs(&self) -> Vec<String> {
        let labels = self.harness.query_all_by_role(Role::Tab).filter_map(|tab| tab.accesskit_node().label());
        labels.map(|label| label.replace(" tab, unsaved", "*").replace(" tab", "")).collect()
    }

    pub fn at(&self, (x, y): (i64, i64)) -> Pos2 {
        self.harness.state().position_of(Point::new(x, y)).unwrap()
    }

    /// Queues the press, every movement and the release for one frame, and does not draw it.
    pub fn queue_drag(&mut self, button: PointerButton, modifiers: Modifiers, places: &[Pos2]) {
        let (first, last) = (places[0], places[places.len() - 1]);
        let events = &mut self.harness.input_mut().events;
        events.extend([Event::ModifiersChanged(modifiers), Event::PointerMoved(first)]);
        events.push(Event::PointerButton { pos: first, button, pressed: true, modifiers });
        events.extend(places[..places.len() - 1].iter().copied().map(Event::PointerMoved));
        events.push(Event::PointerButton { pos: last, button, pressed: false, modifiers });
    }

    pub fn queue_click(&mut self, cell: (i64, i64)) {
        self.queue_drag(PointerButton::Primary, Modifiers::NONE, &[self.at(cell)]);
    }

    pub fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, places: &[Pos2]) {
        self.queue_drag(button, modifiers, places);
        self.frame();
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    pub fn drag(&mut self, cells: &[(i64, i64)]) {
        let places: Vec<Pos2> = cells.iter().map(|&cell| self.at(cell)).collect();
        self.drag_with(PointerButton::Primary, Modifiers::NONE, &places);
    }

    pub fn click(&mut self, cell: (i64, i64)) {
        self.drag(&[cell]);
    }

    pub fn cells(&self) -> BTreeSet<(i64, i64)> {
        self.harness.state().cells().cells().map(|cell| (cell.x, cell.y)).collect()
    }

    #[track_caller]
    pub fn assert_cells(&self, expected: &[(i64, i64)]) {
        assert_eq!(self.cells(), expected.iter().copied().collect());
    }

    pub fn title(&self) -> &str {
        self.harness.state().title()
    }

    /// All that a screen reader could read.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive();
        nodes.flat_map(|node| [node.accesskit_node().label(), node.accesskit_node().value()]).flatten().collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "no {text:?} in {:?}", self.texts());
    }

    pub fn generation(&self) -> u128 {
        let count = |text: &String| text.strip_prefix("Generation ")?.replace(',', "").parse().ok();
        self.texts().iter().find_map(count).unwrap()
    }
}
