//! Reads one of Golly's `.rule` files, and finds its compiled table when that is needed.
//!
//! Each file is interned: one copy of its text is kept until the program ends. Its compiled table is much larger, so it
//! is held only weakly, and is compiled again from the text if it has been freed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::compiled::CompiledTable;
use super::flaw::Flaw;
use super::sections::{Section, sections};
use super::styles::Styles;
use crate::life::budget::MemoryBudget;
use crate::life::cells::State;
use crate::life::progress::Progress;
use crate::life::rule::binary::Neighbourhood;
use crate::life::rule::block::Block;
use crate::life::rule::interned::{Interned, Interner};

/// The texts of all the rule files that one run of the program reads may take this much memory.
const MOST_TEXT_BYTES: usize = 512 << 20;
const MOST_NAME_BYTES: usize = 200;

/// A rule that is defined by the table or tree of a `.rule` file.
pub struct RuleFile {
    pub name: String,
    pub last_state: State,
    pub neighbourhood: Neighbourhood,
    pub styles: Styles,
    /// The compiled table, while it is in memory. The lock is the standard library's, so that a `Rule` may be used
    /// across `catch_unwind`.
    table: Mutex<Weak<CompiledTable>>,
}

impl RuleFile {
    /// Reads, compiles and interns a rule file. `text` must start at the `@RULE` line.
    pub fn parse(text: &str, budget: MemoryBudget, progress: &Progress) -> Result<Interned<Self>, Flaw> {
        static KNOWN: Interner<RuleFile> = Interner::new();
        let lines: Vec<&str> = text.trim_end().lines().map(str::trim).collect();
        // Holding a new table here keeps other threads from freeing it before `table_within` asks for it below.
        let mut new_table = None;
        let file = KNOWN.get(lines.join("\n"), |text| {
            if KNOWN.text_bytes() + text.len() > MOST_TEXT_BYTES {
                return Err(Flaw::at(
                    1,
                    "Petri has read its limit of 512 MiB of rule files; start it again to read more",
                ));
            }
            let (file, table) = Self::compile(text, budget, progress)?;
            new_table = Some(table);
            Ok(file)
        })?;
        file.table_within(budget, progress)?;
        Ok(file)
    }

    fn compile(text: &str, budget: MemoryBudget, progress: &Progress) -> Result<(Self, Arc<CompiledTable>), Flaw> {
        let sections = sections(text);
        let title = sections.first().filter(|first| first.heading == "RULE");
        let name = title.and_then(|title| title.argument.split_whitespace().next());
        let Some(name) = name.filter(|name| is_valid_name(name)) else {
            return Err(Flaw::at(1, "a rule file starts with @RULE and a name, which has none of : ! $ ="));
        };
        let section = definition_among(&sections)?;
        let table = CompiledTable::compile(section, budget, progress)?;
        if let state @ 1.. = table.next(Block([0; 9])) {
            return Err(Flaw::at(
                section.line,
                format_args!("under this rule all of empty space becomes state {state}"),
            ));
        }
        let file = Self {
            name: name.into(),
            last_state: table.last_state(),
            neighbourhood: table.neighbourhood(),
            styles: Styles::of(&sections, table.last_state()),
            table: Mutex::new(Arc::downgrade(&table)),
        };
        Ok((file, table))
    }

    fn slot(&self) -> MutexGuard<'_, Weak<CompiledTable>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the compiled table if it is in memory. This never waits for a table to be compiled.
    pub fn table_in_memory(&self) -> Option<Arc<CompiledTable>> {
        self.slot().upgrade()
    }
}

impl Interned<RuleFile> {
    /// Gives the table, and compiles it again if it has been freed.
    pub fn table(self) -> Arc<CompiledTable> {
        self.table_within(MemoryBudget::BOUNDLESS, &Progress::default())
            .unwrap_or_else(|flaw| unreachable!("a text that compiled once compiles again, but gave {flaw:?}"))
    }

    fn table_within(self, budget: MemoryBudget, progress: &Progress) -> Result<Arc<CompiledTable>, Flaw> {
        if let Some(table) = self.table_in_memory() {
            return Ok(table);
        }
        let table = CompiledTable::compile(definition_among(&sections(self.text()))?, budget, progress)?;
        let mut slot = self.slot();
        // Another thread may have compiled the table meanwhile.
        let table = slot.upgrade().unwrap_or(table);
        *slot = Arc::downgrade(&table);
        Ok(table)
    }

    pub fn next(self, block: Block) -> State {
        self.table().next(block)
    }
}

fn is_valid_name(name: &str) -> bool {
    name.len() <= MOST_NAME_BYTES && !name.contains(|c: char| c.is_control() || ":!$=".contains(c))
}

fn definition_among<'a>(sections: &'a [Section<'a>]) -> Result<&'a Section<'a>, Flaw> {
    let section = sections.iter().find(|section| section.is_definition());
    section.ok_or_else(|| Flaw::at(1, "the rule has no @TABLE or @TREE"))
}
