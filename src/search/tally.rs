//! What a search has found so far.
//!
//! A search runs numbered soups, which are small random patterns. A soup's ash is the objects that it settles into, and
//! an apgcode is the standard name of a kind of object.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::soup_runner::Ash;
use crate::analysis::Object;

/// The most cells that the listed objects may have together, over all their phases. Some rules make something new in
/// every soup, so past this limit new kinds are counted but not listed.
const MOST_CELLS_LISTED: usize = 2_000_000;

#[derive(Clone, Debug)]
pub struct TallyRow {
    pub object: Arc<Object>,
    pub count: u64,
    /// The number of the first soup that made this object.
    pub soup: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub soups: u64,
    /// How many soups were given up.
    pub unsettled: u64,
    /// The number of the first soup that was given up.
    pub first_unsettled: Option<u64>,
    /// The number of objects whose kinds there was no room to list.
    pub unlisted: u64,
    /// A row for each kind of object, in the order in which the kinds were found.
    rows: Vec<TallyRow>,
    /// The index in `rows` of each apgcode's row.
    row_indices: FxHashMap<String, usize>,
    cells_listed: usize,
}

impl Tally {
    /// Counts soup `number` and its objects. `ash` is `None` if the soup was given up before it settled.
    pub fn add_soup(&mut self, number: u64, ash: Option<Ash>) {
        self.soups += 1;
        let Some(ash) = ash else {
            self.unsettled += 1;
            self.first_unsettled.get_or_insert(number);
            return;
        };
        for placed in ash.objects {
            self.add_row(TallyRow { object: placed.object, count: 1, soup: number });
        }
    }

    /// Adds the tally `later`, whose soups must all come after those of this one.
    pub fn add(&mut self, later: Self) {
        self.soups += later.soups;
        self.unsettled += later.unsettled;
        self.first_unsettled = self.first_unsettled.or(later.first_unsettled);
        self.unlisted += later.unlisted;
        for row in later.rows {
            self.add_row(row);
        }
    }

    fn add_row(&mut self, row: TallyRow) {
        match self.row_indices.get(&row.object.apgcode) {
            Some(&index) => self.rows[index].count += row.count,
            None if self.cells_listed >= MOST_CELLS_LISTED => self.unlisted += row.count,
            None => {
                self.cells_listed += row.object.phases.iter().map(Vec::len).sum::<usize>();
                self.row_indices.insert(row.object.apgcode.clone(), self.rows.len());
                self.rows.push(row);
            }
        }
    }

    pub fn rarest_first(&self) -> Vec<TallyRow> {
        let mut rows = self.rows.clone();
        rows.sort_unstable_by(|a, b| (a.count, &a.object.apgcode).cmp(&(b.count, &b.object.apgcode)));
        rows
    }
}
