//! Compiled tables and trees, and how long they stay in memory.
//!
//! A `Rule` is `Copy`, so nothing can tell when the last copy has gone. Only a rule file's text therefore stays for
//! good. Its compiled form, which can be thousands of times larger, stays while something holds it or while it is among
//! the most recent. After that it is freed, and is compiled again if it is needed again.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use super::flaw::Flaw;
use super::sections::Section;
use super::table;
use super::transitions::Transitions;
use super::tree::RuleTree;
use crate::life::budget::MemoryBudget;
use crate::life::cells::State;
use crate::life::progress::Progress;
use crate::life::rule::binary::Neighbourhood;
use crate::life::rule::block::Block;

/// The recent tables may take this much memory together. The newest is kept whatever its size.
pub const RECENT_TABLE_BYTES: usize = 32 << 20;

pub enum CompiledTable {
    Table(Transitions),
    Tree(RuleTree),
}

impl CompiledTable {
    /// Compiles `section`, which must be a `@TABLE` or a `@TREE`, and keeps the result among the recent tables.
    pub fn compile(section: &Section<'_>, budget: MemoryBudget, progress: &Progress) -> Result<Arc<Self>, Flaw> {
        let table = Arc::new(if section.heading == "TABLE" {
            Self::Table(table::parse(section, budget, progress)?)
        } else {
            Self::Tree(RuleTree::parse(section, budget, progress)?)
        });
        keep_as_recent(Arc::clone(&table));
        Ok(table)
    }

    pub fn last_state(&self) -> State {
        match self {
            Self::Table(table) => table.last_state,
            Self::Tree(tree) => tree.last_state,
        }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Table(table) => table.layout.neighbourhood(),
            Self::Tree(tree) => tree.neighbourhood,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Table(table) => table.bytes(),
            Self::Tree(tree) => tree.bytes(),
        }
    }

    pub fn next(&self, block: Block) -> State {
        match self {
            Self::Table(table) => table.next(block),
            Self::Tree(tree) => tree.next(block),
        }
    }
}

/// Adds `table` to the recent tables, and drops the oldest of them until they fit `RECENT_TABLE_BYTES`.
fn keep_as_recent(table: Arc<CompiledTable>) {
    static RECENT: Mutex<VecDeque<Arc<CompiledTable>>> = Mutex::new(VecDeque::new());
    let mut recent = RECENT.lock();
    let mut bytes = table.bytes();
    let fits = |older: &&Arc<CompiledTable>| {
        bytes += older.bytes();
        bytes <= RECENT_TABLE_BYTES
    };
    let kept = recent.iter().take_while(fits).count();
    recent.truncate(kept);
    recent.push_front(table);
}
