//! Sets a worksheet's headings, sentences and grids down one page after another.
//!
//! A *section* is a run of puzzles that share a rule. Each section starts a page, with that rule in words.

use std::io::{self, Write};

use super::grids::{FigureLayout, Filling, GridPainter};
use super::page::{Ink, Paper, PaperPage, TextStyle};
use super::puzzle::{CountingRule, MOST_PUZZLES, Puzzle};
use super::refusal::Refusal;
use super::typesetter::Typesetter;
use super::{pdf, wording};
use crate::analysis::Legend;
use crate::life::Progress;
use crate::life::numbers::{counted, printable};

pub const DEFAULT_TITLE: &str = "The Game of Life";

/// The margin is 14 mm, which printers and photocopiers can reach.
const MARGIN: f32 = 40.0;
const FOOTER_HEIGHT: f32 = 12.0;
const TITLE: TextStyle = TextStyle::bold(20.0);
const HEADING: TextStyle = TextStyle::bold(12.0);
const BODY: TextStyle = TextStyle::regular(10.5);
const FOOTER: TextStyle = TextStyle::regular(8.5);
/// The height of a line of text, as a multiple of the text's size.
const LINE_HEIGHT: f32 = 1.4;
const SPACE: f32 = 8.0;
const BULLET_INDENT: f32 = 14.0;
const SAMPLE_CELL: f32 = 18.0;
/// No more of a title or a name than this many characters could fit on a line.
const MOST_CHARACTERS: usize = 200;

pub struct Worksheet {
    pub title: String,
    pub paper: Paper,
    pub puzzles: Vec<Puzzle>,
    pub has_key: bool,
    /// The seed of the random puzzles, if there are any. It is printed so that they can be made again.
    pub seed: Option<u64>,
}

/// A worksheet that has been set on pages.
pub struct Printout {
    title: String,
    pub paper: Paper,
    pub pages: Vec<PaperPage>,
    /// The number of pages before the answer key.
    pub puzzle_pages: usize,
    /// The number of letters in the title and the names that no font on this computer has.
    missing_letters: usize,
}

impl Printout {
    pub fn write_pdf(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        out.write_all(&pdf::file(&self.title, self.paper, &self.pages, progress)?)
    }

    /// Returns a warning if some letters cannot be drawn.
    pub fn warning(&self) -> Option<String> {
        let letters = counted(self.missing_letters, "character");
        (self.missing_letters > 0)
            .then(|| format!("this computer has no font for {letters}, so boxes are printed instead"))
    }
}

impl Worksheet {
    pub fn lay_out(&self, progress: &Progress) -> Result<Printout, Refusal> {
        if self.puzzles.is_empty() {
            return Err(Refusal::NoPuzzles);
        }
        if self.puzzles.len() > MOST_PUZZLES.into() {
            return Err(Refusal::TooManyPuzzles { most: MOST_PUZZLES });
        }
        let title = one_line(if self.title.trim().is_empty() { DEFAULT_TITLE } else { &self.title });
        let mut flow = Flow::new(self.paper)?;
        flow.heading(&title, TITLE);
        flow.name_line();
        self.set_sections(&mut flow, Part::Puzzles, progress)?;
        let puzzle_pages = flow.finished.len();
        if self.has_key {
            flow.heading("Answer key", TITLE);
            self.set_sections(&mut flow, Part::Key, progress)?;
        }
        flow.add_footers(&title, puzzle_pages, self.seed);
        let missing_letters = flow.typesetter.missing_letters();
        Ok(Printout { title, paper: self.paper, pages: flow.finished, puzzle_pages, missing_letters })
    }

    fn set_sections(&self, flow: &mut Flow, part: Part, progress: &Progress) -> Result<(), Refusal> {
        let mut numbers = 1..;
        for section in self.puzzles.chunk_by(|one, next| one.rule == next.rule) {
            let Some(first) = section.first() else { continue };
            let shares_edges = section.iter().all(|puzzle| puzzle.edges() == first.edges());
            match part {
                Part::Puzzles => flow.rules(first.rule, shares_edges.then(|| wording::edges(first.edges()))),
                Part::Key => flow.legend(first.rule),
            }
            for (puzzle, number) in section.iter().zip(&mut numbers) {
                progress.check()?;
                flow.puzzle(puzzle, number, part, (!shares_edges).then(|| wording::edges(puzzle.edges())));
            }
            flow.end_page();
        }
        Ok(())
    }
}

/// Makes a user's text fit to print on one line.
fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    printable(words.join(" ")).chars().take(MOST_CHARACTERS).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Puzzles,
    Key,
}

/// The pages so far, and the place on the current page where the next thing goes.
struct Flow {
    typesetter: Typesetter,
    finished: Vec<PaperPage>,
    page: PaperPage,
    page_has_puzzle: bool,
    y: f32,
    /// The width between the margins.
    width: f32,
    /// The lowest `y` that anything but the footer may reach.
    bottom: f32,
}

impl Flow {
    fn new(paper: Paper) -> Result<Self, Refusal> {
        let [width, height] = paper.size();
        Ok(Self {
            typesetter: Typesetter::new()?,
            finished: Vec::new(),
            page: PaperPage::default(),
            page_has_puzzle: false,
            y: MARGIN,
            width: width - 2.0 * MARGIN,
            bottom: height - MARGIN - FOOTER_HEIGHT,
        })
    }

    fn end_page(&mut self) {
        self.finished.push(std::mem::take(&mut self.page));
        self.page_has_puzzle = false;
        self.y = MARGIN;
    }

    /// Starts a new page unless this one has `height` left.
    fn make_room(&mut self, height: f32) {
        if self.y + height > self.bottom {
            self.end_page();
        }
    }

    fn line(&mut self, indent: f32, text: String, style: TextStyle) {
        self.page.text([MARGIN + indent, self.y + style.size], text, style);
        self.y += style.size * LINE_HEIGHT;
    }

    fn heading(&mut self, text: &str, style: TextStyle) {
        let text = self.typesetter.shortened(text, style, self.width);
        self.line(0.0, text, style);
        self.y += SPACE / 4.0;
    }

    fn paragraph(&mut self, indent: f32, text: &str) {
        for line in self.typesetter.wrapped(text, BODY, self.width - indent) {
            self.line(indent, line, BODY);
        }
        self.y += SPACE / 4.0;
    }

    fn name_line(&mut self) {
        self.y += 2.5 * SPACE;
        for (label, from, to) in [("Name", 0.0, 0.66), ("Date", 0.7, 1.0)] {
            let start = MARGIN + self.width * from;
            let blank = start + self.typesetter.width(label, BODY) + SPACE;
            self.page.text([start, self.y], label, BODY);
            self.page.line([[blank, self.y + 2.0], [MARGIN + self.width * to, self.y + 2.0]], 0.6, Ink::Black);
        }
        self.y += 2.0 * SPACE;
    }

    fn rules(&mut self, rule: CountingRule, edges: Option<&str>) {
        self.heading(&format!("The rules: {}", wording::rule_name(rule.rule)), HEADING);
        self.paragraph(0.0, &wording::cells(rule));
        for point in [wording::survival(rule).as_str(), wording::birth(rule).as_str()].into_iter().chain(edges) {
            self.page.text([MARGIN + BULLET_INDENT / 4.0, self.y + BODY.size], "•", BODY);
            self.paragraph(BULLET_INDENT, point);
        }
        self.paragraph(0.0, wording::TASK);
        self.y += SPACE;
    }

    fn legend(&mut self, rule: CountingRule) {
        let Legend { fates, numbers } = Legend::of(rule.rule, 0);
        self.heading(&format!("The marks: {}", wording::rule_name(rule.rule)), HEADING);
        self.paragraph(0.0, &format!("{} {}", numbers.unwrap_or_default(), wording::KEY));
        self.y += SPACE / 2.0;
        let mut x = 0.0;
        for (fate, caption) in fates {
            let width = SAMPLE_CELL + SPACE + self.typesetter.width(&caption, BODY);
            if x + width > self.width {
                x = 0.0;
                self.y += SAMPLE_CELL + SPACE / 2.0;
            }
            let corner = [MARGIN + x, self.y];
            let mut painter = GridPainter { page: &mut self.page, typesetter: &mut self.typesetter };
            painter.lines(corner, [1, 1], SAMPLE_CELL);
            painter.cell(corner, SAMPLE_CELL, Some(fate), wording::sample_count(rule, fate));
            self.page.text([corner[0] + SAMPLE_CELL + SPACE, self.y + SAMPLE_CELL * 0.7], caption, BODY);
            x += width + 3.0 * SPACE;
        }
        self.y += SAMPLE_CELL + 2.0 * SPACE;
    }

    /// Sets a puzzle or its answer. It is kept on one page, unless that would leave a page with no puzzle on it.
    fn puzzle(&mut self, puzzle: &Puzzle, number: usize, part: Part, edges: Option<&str>) {
        let plan = FigureLayout::of(puzzle, self.width);
        let heading = match one_line(&puzzle.name).as_str() {
            "" => format!("Puzzle {number}"),
            name => format!("Puzzle {number}: {name}"),
        };
        // The sentence about the edges takes at most two lines.
        let text_height = LINE_HEIGHT * (HEADING.size + edges.map_or(0.0, |_| 2.0 * BODY.size));
        self.make_room(text_height + if self.page_has_puzzle { plan.height() } else { plan.row_height() });
        self.heading(&heading, HEADING);
        if let Some(edges) = edges {
            self.paragraph(0.0, edges);
        }
        let fillings: Vec<(u8, Filling<'_>)> = (0..).zip(fillings(puzzle, part)).collect();
        for (index, row) in fillings.chunks(plan.across.into()).enumerate() {
            if index > 0 && self.y + plan.row_height() > self.bottom {
                self.end_page();
                self.heading(&format!("Puzzle {number}, continued"), HEADING);
            }
            let mut painter = GridPainter { page: &mut self.page, typesetter: &mut self.typesetter };
            for &(step, filling) in row {
                let x = MARGIN + plan.pitch() * f32::from(step % plan.across);
                painter.figure([x, self.y], puzzle, step, plan, filling);
            }
            self.y += plan.row_height();
        }
        self.page_has_puzzle = true;
    }

    fn add_footers(&mut self, title: &str, puzzle_pages: usize, seed: Option<u64>) {
        let key_pages = self.finished.len() - puzzle_pages;
        let y = self.bottom + FOOTER_HEIGHT;
        let title = self.typesetter.shortened(title, FOOTER, self.width * 0.4);
        let left = seed.map_or_else(|| title.clone(), |seed| format!("{title} · Seed {seed}"));
        for (page, number) in self.finished.iter_mut().zip(1..) {
            let right = if number <= puzzle_pages {
                format!("Page {number} of {puzzle_pages}")
            } else {
                format!("Answer key, page {} of {key_pages}", number - puzzle_pages)
            };
            page.text([MARGIN, y], &left, FOOTER);
            page.text([MARGIN + self.width - self.typesetter.width(&right, FOOTER), y], right, FOOTER);
        }
    }
}

/// Returns what each of a puzzle's grids holds, from the start to the last step.
fn fillings(puzzle: &Puzzle, part: Part) -> Vec<Filling<'_>> {
    match part {
        Part::Puzzles => {
            let start = puzzle.generations().take(1).map(|start| Filling::Cells(start.alive()));
            start.chain(puzzle.steps.iter().map(|_| Filling::Blank)).collect()
        }
        Part::Key => puzzle.steps.iter().map(Filling::Explained).chain([Filling::Cells(puzzle.last.alive())]).collect(),
    }
}
