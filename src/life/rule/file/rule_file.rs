use super::flaw::Flaw;
use super::sections::sections;
use super::styles::Styles;
use super::table;
use super::transitions::Transitions;
use super::tree::Tree;
use crate::life::budget::MemoryBudget;
use crate::life::cells::State;
use crate::life::progress::Progress;
use crate::life::rule::binary::Neighbourhood;
use crate::life::rule::block::Block;
use crate::life::rule::interned::{Interned, Interner};

pub struct RuleFile {
    pub name: String,
    pub last_state: State,
    pub neighbourhood: Neighbourhood,
    pub styles: Styles,
    definition: Definition,
}

enum Definition {
    Table(Transitions),
    Tree(Tree),
}

impl RuleFile {
    /// `text` starts at its `@RULE` line.
    pub fn parse(text: &str, budget: MemoryBudget, progress: &Progress) -> Result<Interned<Self>, Flaw> {
        static KNOWN: Interner<RuleFile> = Interner::new();
        let lines: Vec<&str> = text.trim_end().lines().map(str::trim).collect();
        KNOWN.get(lines.join("\n"), |text| Self::compile(text, budget, progress))
    }

    fn compile(text: &str, budget: MemoryBudget, progress: &Progress) -> Result<Self, Flaw> {
        let sections = sections(text);
        let title = sections.first().filter(|first| first.heading == "RULE");
        let name = title.and_then(|title| title.argument.split_whitespace().next());
        let name =
            name.filter(|name| name.len() <= 200 && !name.contains(|c: char| c.is_control() || ":!$=".contains(c)));
        let name =
            name.ok_or_else(|| Flaw::at(1, "a rule file starts with @RULE and a name, which has none of : ! $ ="))?;
        let section = sections.iter().find(|section| section.is_definition());
        let section = section.ok_or_else(|| Flaw::at(1, "the rule has no @TABLE or @TREE"))?;
        let (last_state, neighbourhood, definition) = if section.heading == "TABLE" {
            let table = table::parse(section, budget, progress)?;
            (table.last_state, table.layout.neighbourhood(), Definition::Table(table))
        } else {
            let tree = Tree::parse(section, budget, progress)?;
            (tree.last_state, tree.neighbourhood, Definition::Tree(tree))
        };
        let file = Self {
            name: name.into(),
            last_state,
            neighbourhood,
            styles: Styles::of(&sections, last_state),
            definition,
        };
        match file.next(Block([0; 9])) {
            0 => Ok(file),
            state => {
                Err(Flaw::at(section.line, format_args!("under this rule all of empty space becomes state {state}")))
            }
        }
    }

    pub fn next(&self, block: Block) -> State {
        match &self.definition {
            Definition::Table(table) => table.next(block),
            Definition::Tree(tree) => tree.next(block),
        }
    }
}
