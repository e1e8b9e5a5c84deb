//! A rule whose compiled table is held in memory.
//!
//! Only a rule from a `.rule` file has such a table. A table that nothing holds may be freed, and is slow to compile
//! again.

use std::sync::Arc;

use super::block::Block;
use super::file::CompiledTable;
use super::{Family, Rule};
use crate::life::cells::State;

/// A rule that keeps its compiled table in memory, if it has one. While this value lives, no copy of the rule has to
/// compile the table again.
pub struct LoadedRule {
    rule: Rule,
    table: Option<Arc<CompiledTable>>,
}

impl LoadedRule {
    /// Loads `rule`. This may compile a table, so the window's thread must use [`Self::if_in_memory`] instead.
    pub fn new(rule: Rule) -> Self {
        let table = if let Family::File(file) = rule.family() { Some(file.table()) } else { None };
        Self { rule, table }
    }

    /// Loads `rule`, or returns `None` if its table would have to be compiled first.
    pub fn if_in_memory(rule: Rule) -> Option<Self> {
        let table = if let Family::File(file) = rule.family() { Some(file.table_in_memory()?) } else { None };
        Some(Self { rule, table })
    }

    /// Gives the same state as [`Rule::next`], without taking a lock.
    pub fn next(&self, block: Block, generation: u128) -> State {
        match &self.table {
            Some(table) => table.next(block),
            None => self.rule.next(block, generation),
        }
    }
}
