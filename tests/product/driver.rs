//! A window with no display, in a folder of its own, and a user's hands for it.
//!
//! A test starts with `Driver::on_simple()` or one of its neighbours. That window's background jobs belong to a
//! [`Simulation`]. They run in a seeded order whenever the driver waits, as `press`, `key` and `until` do. They are
//! held back during `frame` and `harness.run_steps`. A test that needs threads uses [`Launch::with_real_threads`].

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node, TestRenderer};
use fastrand::Rng;
use petri::Point;
use petri::app::{Options, Simulation, Window};
use tempfile::TempDir;

pub const SIMPLE: &str = include_str!("../../assets/examples/simple.txt");
pub const BAR: [(i64, i64); 3] = [(3, 2), (4, 2), (5, 2)];
pub const UPRIGHT_BAR: [(i64, i64); 3] = [(4, 1), (4, 2), (4, 3)];
pub const CTRL: Modifiers = Modifiers::COMMAND.plus(Modifiers::CTRL);
pub const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// A wait in a simulation fails after this many frames, which are half a minute of the window's time.
const MOST_SIMULATED_FRAMES: u64 = 1800;
/// A wait for real threads fails after this long.
const LONGEST_WAIT_FOR_THREADS: Duration = Duration::from_secs(40);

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

/// The way in which a window is to be started.
pub struct Launch {
    /// The files and folders in these options are replaced when the window starts.
    pub options: Options,
    /// The seed for the order of simulated jobs, and for the window's own soups and scripts.
    pub seed: u64,
}

impl Launch {
    pub fn simulated() -> Self {
        Self { options: Options { simulation: Some(Simulation::default()), ..Options::default() }, seed: 1 }
    }

    /// Gives the window real threads and the real clock. A test needs them for any of these:
    ///
    /// - Work that must be under way while the user acts. A simulation runs each job to its end.
    /// - A change to a file on disk. A simulation does not watch files.
    /// - A far jump or a late verdict. A simulation runs only a few generations in each job.
    /// - A write that the storage thread makes after its delay.
    pub fn with_real_threads() -> Self {
        Self { options: Options::default(), ..Self::simulated() }
    }

    /// Starts the window in `folder`, which also holds its data.
    pub fn start_in(mut self, folder: TempDir, files: &[&str]) -> Driver {
        self.options.data_folder = Some(folder.path().join("data"));
        self.start_without_data(folder, files)
    }

    /// Starts the window in `folder`. It stores no settings or recovery copies, so it has no storage thread.
    pub fn start_without_data(self, folder: TempDir, files: &[&str]) -> Driver {
        fastrand::seed(self.seed);
        let simulation = self.options.simulation.clone();
        let options = Options {
            files: files.iter().map(PathBuf::from).collect(),
            working_folder: folder.path().into(),
            program_folder: Some(folder.path().join("program")),
            ..self.options
        };
        let builder =
            Harness::builder().renderer(Blind).with_size([1400.0, 800.0]).with_step_dt(1.0 / 60.0).with_max_steps(1000);
        let harness = builder.build_eframe(|creation| Window::new(&creation.egui_ctx, options).unwrap());
        let job_order = Rng::with_seed(self.seed);
        let mut driver = Driver { harness, copied: String::new(), copied_picture: None, simulation, job_order, folder };
        driver.settle();
        driver
    }

    pub fn first_start(self) -> Driver {
        self.start_in(tempfile::tempdir().unwrap(), &[])
    }

    /// Starts the window as `petri FILE…` does, given each file's name and text.
    pub fn on_files(self, files: &[(&str, &str)]) -> Driver {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        self.start_in(folder, &files.iter().map(|&(name, _)| name).collect::<Vec<_>>())
    }

    pub fn on_file(self, name: &str, text: &str) -> Driver {
        self.on_files(&[(name, text)])
    }

    pub fn on_simple(self) -> Driver {
        self.on_file("simple.txt", SIMPLE)
    }
}

pub struct Driver {
    pub harness: Harness<'static, Window>,
    pub copied: String,
    pub copied_picture: Option<egui::ColorImage>,
    simulation: Option<Simulation>,
    job_order: Rng,
    folder: TempDir,
}

impl Driver {
    pub fn start_in(folder: TempDir, files: &[&str]) -> Self {
        Launch::simulated().start_in(folder, files)
    }

    pub fn first_start() -> Self {
        Launch::simulated().first_start()
    }

    pub fn on_files(files: &[(&str, &str)]) -> Self {
        Launch::simulated().on_files(files)
    }

    pub fn on_file(name: &str, text: &str) -> Self {
        Launch::simulated().on_file(name, text)
    }

    pub fn on_simple() -> Self {
        Launch::simulated().on_simple()
    }

    pub fn restart(self) -> Self {
        self.restart_on(&[])
    }

    /// Ends the window with no question asked, and starts another. It has real threads if this one had them.
    pub fn restart_on(self, files: &[&str]) -> Self {
        eframe::App::on_exit(
            &mut self.harness.into_state(),
            #[cfg(unix)]
            None,
        );
        let launch = if self.simulation.is_some() { Launch::simulated() } else { Launch::with_real_threads() };
        launch.start_in(self.folder, files)
    }

    /// Returns the simulation that holds the window's background jobs.
    #[track_caller]
    pub fn jobs(&self) -> Simulation {
        self.simulation.clone().unwrap_or_else(|| panic!("this window has real threads"))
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

    /// Runs every job that is waiting in the simulation, if there is one, and draws no frame.
    pub fn run_waiting_jobs(&mut self) {
        let Some(simulation) = &self.simulation else { return };
        while simulation.waiting() > 0 {
            simulation.run(self.job_order.usize(..simulation.waiting()));
        }
    }

    /// Draws frames until `is_done`. In a simulation, all the waiting jobs are run before each frame.
    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        for frames in 0_u64.. {
            self.run_waiting_jobs();
            self.frame();
            if is_done(self) {
                return;
            }
            let is_hung = if self.simulation.is_some() {
                frames > MOST_SIMULATED_FRAMES
            } else {
                std::thread::yield_now();
                started.elapsed() > LONGEST_WAIT_FOR_THREADS
            };
            assert!(!is_hung, "it never happened:\n{:?}", self.texts());
        }
    }

    /// Waits until the background work has nothing left to say, and the layout has come to rest.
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

    /// Gives the window a new size, in points.
    pub fn resize(&mut self, width: f32, height: f32) {
        self.harness.set_size(egui::vec2(width, height));
        self.settle();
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
        if !self.shows("Script code") {
            self.press("Script");
        }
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
