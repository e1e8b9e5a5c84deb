//! Recognises lines that were not read as rows, but look like cells. Ignoring one could hide a wrong grid.
//!
//! The lines come from a Life program's console log. Marks are the characters that stand for live and dead cells there.

use crate::formats::drawing::{Marks, has_words, is_banner, is_ruler, is_structure};
use crate::life::numbers::quoted;

/// A line with more kinds of other character than this is more likely to be column numbers than a row.
const MOST_OTHERS_IN_A_ROW: usize = 2;
/// The most kinds of other character that are noted for one line.
const MOST_OTHERS_NOTED: usize = 4;

/// What a line is made of.
#[derive(Default)]
struct Makeup {
    alive: usize,
    dead: usize,
    /// The length of the longest run of marks with no other letter or digit between them.
    longest_run: usize,
    /// The number of marks and other characters, not counting blank ones.
    length: usize,
    /// The first few distinct characters that are not marks, spaces or separators.
    others: Vec<char>,
}

impl Makeup {
    fn of(text: &str, marks: &Marks) -> Self {
        let mut makeup = Self::default();
        let mut run = 0;
        let mut rest = text;
        while let Some(symbol) = rest.chars().next() {
            makeup.length += usize::from(!symbol.is_whitespace());
            if let Some((is_alive, length)) = marks.at_start_of(rest.as_bytes()) {
                if is_alive {
                    makeup.alive += 1;
                } else {
                    makeup.dead += 1;
                }
                run += 1;
                makeup.longest_run = makeup.longest_run.max(run);
                rest = &rest[length..];
                continue;
            }
            if symbol.is_alphanumeric() {
                run = 0;
            }
            let is_new = !symbol.is_whitespace() && !is_structure(symbol) && !makeup.others.contains(&symbol);
            if is_new && makeup.others.len() < MOST_OTHERS_NOTED {
                makeup.others.push(symbol);
            }
            rest = &rest[symbol.len_utf8()..];
        }
        makeup
    }
}

/// What a true row is like, to compare other lines with.
pub struct RowModel<'a> {
    marks: &'a Marks,
    columns: usize,
    row: Makeup,
}

impl<'a> RowModel<'a> {
    pub fn new(row: &str, columns: usize, marks: &'a Marks) -> Self {
        Self { marks, columns, row: Makeup::of(row, marks) }
    }

    /// Returns the reason why `text`, which was not read as a row, cannot be ignored. Returns `None` if it can be.
    /// `touches_a_grid` tells whether the line lies directly above or below a grid.
    pub fn flaw(&self, text: &str, touches_a_grid: bool) -> Option<String> {
        let own = Makeup::of(text, self.marks);
        let cells = own.alive + own.dead;
        if cells == 0 || is_ruler(text) {
            return None;
        }
        let is_mixed = own.alive > 0 && own.dead > 0;
        if has_words(text, self.marks) {
            let holds_a_row = own.longest_run == self.columns || (is_mixed && own.longest_run > self.columns);
            let is_flawed = touches_a_grid && holds_a_row && self.columns > 2 && !is_banner(text);
            return is_flawed.then(|| "a row of cells seems to share this line with other text".into());
        }
        if own.others.len() > MOST_OTHERS_IN_A_ROW {
            return None;
        }
        // A stray is a character that the true row lacks and that is not usual in a frame.
        let stray = own.others.iter().find(|other| !self.row.others.contains(other) && !"+=/\\<>".contains(**other));
        let is_like_a_row = if self.marks.has_blank_dead() {
            touches_a_grid
                && own.alive < self.columns
                && !is_banner(text)
                && self.row.others.len() + 1 >= own.others.len()
        } else {
            let has_third_mark = stray.is_some() && own.length == self.row.length && cells * 2 > self.columns;
            // A heading such as `10.` has a few marks, and sizes such as `10 10` have more.
            let least_quarters = if stray.is_some() { 2 } else { 3 };
            let fills_a_row = cells * 4 >= self.columns * least_quarters;
            has_third_mark || (touches_a_grid && is_mixed && fills_a_row)
        };
        is_like_a_row.then(|| match stray {
            Some(stray) => format!("this row has {}, but the others have {}", quoted(&stray.to_string()), self.marks),
            None => "this looks like a row, but it is not laid out like the others".into(),
        })
    }
}
