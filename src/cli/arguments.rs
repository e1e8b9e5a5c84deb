//! Declares the commands and their options for `clap`, and parses their values. The doc comments on them are the help
//! text.

use std::ffi::OsString;
use std::num::{NonZeroU16, NonZeroU64, NonZeroU128, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::failure::Failure;
use crate::engine::EngineChoice;
use crate::formats::Format;
use crate::formats::drawing::{Choices, ChosenMarks, Order};
use crate::formats::picture::{PictureChoices, Tone};
use crate::grading::USUAL_TIMEOUT;
use crate::life::numbers::parse_count;
use crate::life::{Edges, Size};
use crate::picture::{FEWEST_FRAMES_A_SECOND, LONGEST_STRIDE, MOST_FRAMES};
use crate::search::{FEWEST_GLIDERS, MOST_GLIDERS, SHAPES, SoupShape, USUAL_GLIDERS};
use crate::worksheet::{DEFAULT_STEPS, DEFAULT_TITLE, MOST_PUZZLES, MOST_STEPS, Paper};

const MOST_SOUPS: u64 = 1 << 60;
const LONGEST_TIMEOUT_SECONDS: f64 = 3600.0;
const MOST_THREADS: usize = 1024;
const SMALLEST_CELL_PIXELS: f64 = 1e-19;
const FASTEST_GIF: f64 = 50_000.0;
const LARGEST_CELL_PIXELS: f64 = 1024.0;

/// Conway's Game of Life. With no command, opens the window.
#[derive(Parser)]
#[command(name = "petri", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// Files to open in the window, each in a tab
    pub files: Vec<PathBuf>,
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Advance a pattern and print or save it, in any format
    Run(RunArguments),
    /// Describe a pattern: its format, rule, edges, population and bounds
    Info(InfoArguments),
    /// Say what becomes of a pattern, and count its objects
    Analyze(AnalyzeArguments),
    /// Run random soups until they settle, and count the objects that they leave
    Search(SearchArguments),
    /// Find a collision of gliders that leaves an object and nothing else. Exits with 1 if it finds none
    Make(MakeArguments),
    /// Draw a pattern as a PNG or an animated GIF
    Render(RenderArguments),
    /// Check the console logs of Life programs. Exits with 1 if a grid is wrong
    Check(CheckArguments),
    /// Test a Life program by running it on grids that show every usual mistake. Exits with 1 if it is not right
    Test(TestArguments),
    /// Give a mark and feedback to each student in a download from Moodle, Canvas or Gradescope, or in a folder
    Grade(GradeArguments),
    /// Write starting grids on which every usual mistake shows, and what a right program prints
    Kit(KitArguments),
    /// Write puzzles to work out by pencil, and their answer key, as a PDF
    Worksheet(WorksheetArguments),
}

#[derive(Args)]
pub struct RunArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// The format to print [default: the file's own, or else rle]
    #[arg(long, value_parser = one_of(Format::WRITABLE.map(|format| (format.key(), format))), ignore_case = true)]
    pub format: Option<Format>,
    /// Save to a file. Its extension decides the format: .txt .rle .cells .lif .mc, and then .gz to compress
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Print the start and every Nth generation after it, with a blank line between them
    #[arg(long, value_name = "N", value_parser = parse_interval)]
    pub every: Option<NonZeroU128>,
}

#[derive(Args)]
pub struct InfoArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct AnalyzeArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// How many generations to look ahead [default: 100,000]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub max_gens: Option<u128>,
    /// How long to look, with no check cut short until then [default: 10, or no limit with --max-gens]
    #[arg(long, value_name = "S", value_parser = parse_timeout)]
    pub max_seconds: Option<f64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SearchArguments {
    /// A two-state rule: B36/S23, HighLife, B2/S34H, ...
    #[arg(long, default_value = "B3/S23")]
    pub rule: String,
    /// The soups' symmetry, by Catagolue's name for it
    #[arg(long, value_parser = one_of(SHAPES.map(|shape| (shape.name, shape))), default_value = "C1", ignore_case = true)]
    pub symmetry: SoupShape,
    /// How many soups to run
    #[arg(long, value_name = "N", value_parser = parse_soups, default_value = "10,000")]
    pub soups: u64,
    /// Makes the same soups again [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many threads to use, which never changes the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroUsize>,
    /// Print JSON, with a soup that makes each object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct MakeArguments {
    /// The object to make: a file, an apgcode such as xq4_6frc, or a name in the Library such as Toad
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    #[expect(clippy::doc_markdown, reason = "the comment is the help text")]
    pub target: Option<PathBuf>,
    /// The most gliders to use: 2, 3 or 4
    #[arg(long, value_name = "N", default_value_t = USUAL_GLIDERS)]
    #[arg(value_parser = clap::value_parser!(u8).range(i64::from(FEWEST_GLIDERS)..=i64::from(MOST_GLIDERS)))]
    pub gliders: u8,
    /// A two-state rule that has the glider [default: the target's own, or else Life]
    #[arg(long, value_name = "R")]
    pub rule: Option<String>,
    /// How long to search [default: 60 with four gliders, or else no limit]
    #[arg(long, value_name = "S", value_parser = parse_timeout)]
    pub max_seconds: Option<f64>,
    /// List every object that the gliders make, each as its apgcode and a collision
    #[arg(long)]
    pub all: bool,
}

#[derive(Args)]
pub struct RenderArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// The picture to write: .png or .gif
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Pixels a cell, which may be a fraction [default: a readable size]
    #[arg(long, value_name = "PX", value_parser = parse_cell_size)]
    pub cell_size: Option<f64>,
    /// A GIF's length [default: one period if the pattern repeats, or else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_FRAMES)))]
    pub frames: Option<u32>,
    /// A GIF's speed in generations a second, or in frames a second with --stride. A GIF shows at most 50 frames a
    /// second, so a faster one leaves frames out
    #[arg(long, value_name = "N", value_parser = parse_speed)]
    pub speed: Option<f64>,
    /// Show only every Nth generation in a GIF [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(LONGEST_STRIDE)))]
    pub stride: Option<u32>,
    /// Count each cell's live neighbours, outline the births and strike out the deaths
    #[arg(long)]
    pub explain: bool,
    /// Use no colour, for printing and photocopying
    #[arg(long)]
    pub black_on_white: bool,
}

#[derive(Args)]
pub struct CheckArguments {
    /// What a program printed, prompts and all; a folder of such files; or - for standard input
    #[arg(required = true, value_name = "LOG")]
    pub logs: Vec<PathBuf>,
    /// The file that a log's first grid must equal, or a folder of such files, such as a kit
    #[arg(long, value_name = "FILE")]
    pub start: Option<PathBuf>,
    /// The edges that the program should have [default: any that fit]
    #[arg(long, value_parser = edges_among(Edges::BOUNDED), ignore_case = true)]
    pub edges: Option<Edges>,
    /// The fewest steps that a log must show
    #[arg(long, value_name = "N")]
    pub steps: Option<usize>,
    #[command(flatten)]
    pub layout: LayoutArguments,
    /// Print JSON, a line for each log
    #[arg(long)]
    pub json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(Args)]
pub struct TestArguments {
    /// A source file, folder or zip to build and run in a scratch copy, with --run, in place of a command
    #[arg(value_name = "SOURCE", conflicts_with = "command")]
    pub program: Option<PathBuf>,
    #[command(flatten)]
    pub running: RunningArguments,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Write an autograder's results, for /autograder/results/results.json
    #[arg(long, value_name = "OUT.json")]
    pub gradescope: Option<PathBuf>,
    /// The program and its arguments, in which {file} stands for the grid file's name. It runs with your rights
    #[arg(last = true, required_unless_present = "program", conflicts_with_all = ["run", "build"])]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct GradeArguments {
    /// A zip or a folder, from Moodle, Canvas or Gradescope, or with a folder or a file for each student
    pub download: PathBuf,
    #[command(flatten)]
    pub running: RunningArguments,
    /// Print a table for a spreadsheet
    #[arg(long)]
    pub csv: bool,
    /// Write a file of feedback for each student
    #[arg(long, value_name = "FOLDER")]
    pub feedback: Option<PathBuf>,
}

/// How students' programs are built, run and judged.
#[derive(Args)]
pub struct RunningArguments {
    /// The command that runs a program, with your rights, in which {main} stands for its main file; or auto, for
    /// Python, C, C++, Java, JavaScript and Rust
    #[arg(long, value_name = "TEXT")]
    pub run: Option<String>,
    /// The command that builds a program, or auto. It may also use {sources}, {program} and Java's {class}
    #[arg(long, value_name = "TEXT", requires = "run")]
    pub build: Option<String>,
    /// The edges that a program should have [default: any that fit]
    #[arg(long, value_parser = edges_among(Edges::BOUNDED), ignore_case = true)]
    pub edges: Option<Edges>,
    /// What to type to a program, with \n between lines, {file} for the grid file's name and {grid} for its text
    /// [default: Petri finds out]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub input: Option<String>,
    /// The seconds allowed for one run
    #[arg(long, value_name = "S", value_parser = parse_timeout, default_value_t = USUAL_TIMEOUT.as_secs_f64())]
    pub timeout: f64,
}

#[derive(Args)]
pub struct KitArguments {
    /// Where to write start-N.txt and expected-N.txt
    pub folder: PathBuf,
    /// The edges that the programs should have
    #[arg(long, value_parser = edges_among(Edges::BOUNDED), default_value = "dead", ignore_case = true)]
    pub edges: Edges,
}

#[derive(Args)]
pub struct WorksheetArguments {
    /// Patterns in any format, each of which becomes a puzzle; or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "random")]
    pub files: Vec<PathBuf>,
    /// The PDF to write
    #[arg(short, long, value_name = "OUT.pdf")]
    pub output: PathBuf,
    /// How many steps each puzzle asks for
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MOST_STEPS)))]
    #[arg(default_value_t = DEFAULT_STEPS)]
    pub steps: u8,
    /// Every puzzle's edges [default: a file's own, and dead for a random puzzle]
    #[arg(long, value_parser = edges_among(Edges::PLAIN), ignore_case = true)]
    pub edges: Option<Edges>,
    /// Every puzzle's size, up to 35x35 [default: a file's own, and 8x8 for a random puzzle]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size)]
    pub size: Option<Size>,
    /// Every puzzle's rule: B36/S23, HighLife, ... [default: a file's own, and Life for a random puzzle]
    #[arg(long)]
    pub rule: Option<String>,
    /// Add N random puzzles, which stay alive and keep changing
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MOST_PUZZLES)))]
    pub random: Option<u8>,
    /// Makes the same random puzzles again. Each page shows its seed [default: a new one]
    #[arg(long, value_name = "N", requires = "random")]
    pub seed: Option<u64>,
    /// The size of paper [default: the usual one in this computer's country]
    #[arg(long, value_parser = one_of([("a4", Paper::A4), ("letter", Paper::Letter)]), ignore_case = true)]
    pub paper: Option<Paper>,
    /// The heading of the first page
    #[arg(long, value_name = "TEXT", default_value = DEFAULT_TITLE)]
    pub title: String,
    /// Leave out the answer key
    #[arg(long)]
    pub no_key: bool,
}

/// The parts of a layout that the user may set. Petri works out the rest from the text.
#[derive(Args, Default)]
pub struct LayoutArguments {
    /// How a live cell is printed; alone, it makes every other mark dead
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    alive: Option<String>,
    /// How a dead cell is printed, or "space"; alone, it makes every other mark alive
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    dead: Option<String>,
    /// The first line that holds cells
    #[arg(long, value_name = "N")]
    first_line: Option<NonZeroUsize>,
    /// The last line that holds cells
    #[arg(long, value_name = "N")]
    last_line: Option<NonZeroUsize>,
    /// How many characters wide one printed cell is
    #[arg(long, value_name = "N")]
    cell_width: Option<NonZeroU16>,
    /// How many lines tall one printed cell is
    #[arg(long, value_name = "N")]
    cell_height: Option<NonZeroU16>,
    /// How many rows the printed grid has
    #[arg(long, value_name = "N")]
    rows: Option<NonZeroUsize>,
    /// How many columns the printed grid has
    #[arg(long, value_name = "N")]
    columns: Option<NonZeroUsize>,
}

impl LayoutArguments {
    pub fn choices(&self) -> Result<Choices, Failure> {
        let marks = ChosenMarks::new(self.dead.as_deref(), self.alive.as_deref());
        if marks.are_alike() {
            return Err(Failure::new("--alive and --dead must differ"));
        }
        Ok(Choices {
            marks,
            first_line: self.first_line.map(NonZeroUsize::get),
            last_line: self.last_line.map(NonZeroUsize::get),
            cell_width: self.cell_width.map(|width| width.get().into()),
            cell_height: self.cell_height.map(|height| height.get().into()),
            rows: self.rows.map(NonZeroUsize::get),
            columns: self.columns.map(NonZeroUsize::get),
            ..Choices::default()
        })
    }
}

/// How a picture's pixels stand for cells. Petri works out what is left unset.
#[derive(Args, Default)]
pub struct PictureArguments {
    /// In a picture, the least brightness that counts as light, from 0 to 255 [default: halfway between its extremes]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    /// Which of a picture's pixels are live cells [default: the rarer]
    #[arg(long, value_name = "TONE", ignore_case = true)]
    #[arg(value_parser = one_of([("dark", Tone::Dark), ("light", Tone::Light)]))]
    live_pixels: Option<Tone>,
    /// How many pixels wide and tall one cell is in the picture that is read [default: 1]
    #[arg(long, value_name = "N")]
    cell_pixels: Option<NonZeroU16>,
}

#[derive(Args, Default)]
pub struct WorldArguments {
    /// A pattern in any format, or - for standard input
    pub file: PathBuf,
    /// Replace the file's rule: B36/S23, HighLife, 345/2/4, LifeHistory, a rule file's name, ... A suffix such as
    /// :K30*,20 also replaces the edges and size
    #[arg(long)]
    pub rule: Option<String>,
    /// A place to look for .rule files; may be repeated
    #[arg(long, value_name = "FOLDER")]
    pub rules: Vec<PathBuf>,
    /// Replace the file's edges. An unlimited pattern gets a grid the size of its drawing or its bounding box
    #[arg(long, value_parser = edges_among(Edges::PLAIN.into_iter().chain(Edges::OTHER)), ignore_case = true)]
    pub edges: Option<Edges>,
    /// The grid's size. An unlimited pattern is centred in it
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size)]
    pub size: Option<Size>,
    #[command(flatten)]
    pub layout: LayoutArguments,
    /// Read the file as a list of live cells, whose pairs of numbers are in this order
    #[arg(long, value_name = "ORDER")]
    #[arg(value_parser = one_of([("row-first", Order::RowFirst), ("column-first", Order::ColumnFirst)]))]
    pub pairs: Option<Order>,
    #[command(flatten)]
    pub picture: PictureArguments,
    /// Run a Rhai script on the world
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Run Rhai code once for each live `cell`
    #[arg(long, value_name = "CODE")]
    pub ask: Option<String>,
    /// Advance by N generations: 5000, 1e6 or 2^40
    #[arg(long, value_name = "N", value_parser = parse_count, default_value = "0", allow_negative_numbers = true)]
    pub gens: u128,
    /// The engine, which never changes the cells. In a bounded world, tiles turns off skipping whole periods
    #[arg(long, value_parser = one_of(ENGINES), default_value = "auto", ignore_case = true)]
    pub engine: EngineChoice,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroUsize>,
    /// The memory budget [default: half the machine's, at most 4096]
    #[arg(long, value_name = "MIB")]
    pub memory: Option<NonZeroU64>,
}

impl WorldArguments {
    /// Returns all that the options say about how to read the file.
    pub fn choices(&self) -> Result<Choices, Failure> {
        let PictureArguments { threshold, live_pixels, cell_pixels } = self.picture;
        let picture = PictureChoices { threshold, live_tone: live_pixels, cell_pixels };
        Ok(Choices { order: self.pairs, picture, ..self.layout.choices()? })
    }
}

const ENGINES: [(&str, EngineChoice); 3] =
    [("auto", EngineChoice::Auto), ("tiles", EngineChoice::Tiles), ("hashlife", EngineChoice::HashLife)];

/// Makes a parser that accepts the names in `choices`, and gives the value that is paired with the name.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given: String| {
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).map(|&(_, value)| value).ok_or("unknown")
    })
}

fn edges_among(kinds: impl IntoIterator<Item = Edges>) -> impl TypedValueParser<Value = Edges> {
    one_of(kinds.into_iter().map(|edges| (edges.name(), edges)))
}

fn parse_interval(text: &str) -> Result<NonZeroU128, String> {
    NonZeroU128::new(parse_count(text).map_err(|error| error.to_string())?).ok_or("it must be at least 1".into())
}

fn parse_soups(text: &str) -> Result<u64, String> {
    let soups = parse_count(text).map_err(|error| error.to_string())?;
    u64::try_from(soups)
        .ok()
        .filter(|soups| (1..=MOST_SOUPS).contains(soups))
        .ok_or("write a number from 1 to 2^60".into())
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= MOST_THREADS)
        .ok_or("write a number from 1 to 1024")
}

fn parse_size(text: &str) -> Result<Size, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?)));
    let (rows, columns) = sides.ok_or("write rows, x, then columns, such as 50x70")?;
    Size::new(rows, columns).map_err(|error| error.to_string())
}

fn parse_timeout(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_TIMEOUT_SECONDS)
        .ok_or("write a number of seconds above 0 and up to 3600")
}

fn parse_speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|speed| (FEWEST_FRAMES_A_SECOND..=FASTEST_GIF).contains(speed))
        .ok_or("write a number from 0.25 to 50000")
}

fn parse_cell_size(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|size| (SMALLEST_CELL_PIXELS..=LARGEST_CELL_PIXELS).contains(size))
        .ok_or("write a number of pixels above 0 and up to 1024")
}
