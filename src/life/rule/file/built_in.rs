//! The rule files that Petri carries with it.

use super::rule_file::RuleFile;
use crate::life::budget::MemoryBudget;
use crate::life::progress::Progress;
use crate::life::rule::interned::Interned;

const FILES: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../../../assets/rules/WireWorld.rule")),
    ("AntRL", include_str!("../../../../assets/rules/AntRL.rule")),
];

pub fn built_in(name: &str) -> Option<Interned<RuleFile>> {
    let (_, text) = FILES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    RuleFile::parse(text, MemoryBudget::BOUNDLESS, &Progress::default()).ok()
}
