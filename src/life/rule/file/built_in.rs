//! The rule files that Petri carries with it.

use std::sync::{Arc, OnceLock};

use super::compiled::CompiledTable;
use super::rule_file::RuleFile;
use crate::life::budget::MemoryBudget;
use crate::life::progress::Progress;
use crate::life::rule::interned::Interned;

const FILES: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../../../assets/rules/WireWorld.rule")),
    ("AntRL", include_str!("../../../../assets/rules/AntRL.rule")),
];

/// Returns the built-in rule file called `name`, whatever its case. Each file is compiled once and its small table is
/// never freed, so later calls cost nothing on any thread.
pub fn built_in(name: &str) -> Option<Interned<RuleFile>> {
    type HeldFile = Option<(Interned<RuleFile>, Arc<CompiledTable>)>;
    static HELD: [OnceLock<HeldFile>; FILES.len()] = [const { OnceLock::new() }; _];
    let index = FILES.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let held = HELD[index].get_or_init(|| {
        let file = RuleFile::parse(FILES[index].1, MemoryBudget::BOUNDLESS, &Progress::default()).ok()?;
        Some((file, file.table()))
    });
    held.as_ref().map(|&(file, _)| file)
}
