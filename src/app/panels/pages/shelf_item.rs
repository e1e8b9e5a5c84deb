//! The Library's items, and the shelves that group them under a title. An item is either a built-in pattern or a
//! pattern from one of the user's folders.

use std::cell::OnceCell;

use crate::app::commands::PatternSource;
use crate::library::{CATALOGUE, EXAMPLES, Entry};
use crate::life::WorldState;

pub const START_HERE: &str = "Start here";
/// The title of each shelf that holds a kind of pattern, and the sentence that defines the kind.
const SHELVES: [(&str, &str); 10] = [
    ("Showpieces", "These large or surprising patterns show how much Life can do."),
    ("Still lifes", "A still life never changes."),
    ("Oscillators", "An oscillator comes back to how it started, after a number of generations called its period."),
    ("Spaceships", "A spaceship comes back to its own shape in a new place, and so it travels."),
    ("Guns", "A gun stays where it is, and fires gliders for ever."),
    ("Puffers", "A puffer travels, and leaves a trail behind it."),
    ("Methuselahs", "A methuselah is tiny, and yet takes a long time to settle."),
    ("Parts", "A part, such as an eater or a reflector, stops or passes on a signal and is then ready for the next."),
    ("Circuits and ants", "These patterns use rules with more than two states, which carry signals or move an ant."),
    ("Other rules", "These patterns use rules other than Conway's, with other numbers for birth and survival."),
];

pub struct ShelfItem {
    pub name: String,
    pub caption: String,
    /// A description in a hobbyist's terms, such as `spaceship · c/4`.
    pub terms: String,
    /// The longer description that the tooltip shows.
    pub about: String,
    /// The cells to draw in the thumbnail, or `None` for a file that cannot be opened.
    pub picture: Option<WorldState>,
    /// Whether `picture` is the pattern itself, which can be run, rather than a reduced copy.
    pub can_animate: bool,
    pub period: Option<u32>,
    pub source: PatternSource,
    /// The lower-case text that a search looks through. The first search fills it in.
    pub searched: OnceCell<String>,
}

pub struct Shelf {
    pub title: String,
    /// A sentence that says what belongs on the shelf. A shelf of the user's own files has none.
    pub definition: &'static str,
    pub items: Vec<ShelfItem>,
}

impl ShelfItem {
    /// Returns whether every word of `query` is in the item's name, caption or terms, or in `heading`, the title of its
    /// shelf. `query` must be in lower case. `p30`, `period 30` and `30` all match an item of period 30.
    pub fn matches(&self, heading: &str, query: &str) -> bool {
        let words = || {
            self.searched.get_or_init(|| {
                // A description's words would match too much, but its abbreviations, such as LWSS, are names.
                let abbreviations: String =
                    self.about.split(|c: char| !c.is_ascii_uppercase()).filter(|word| word.len() > 2).collect();
                format!("{}\n{} {} {heading} {abbreviations}", self.name, self.caption, self.terms).to_lowercase()
            })
        };
        query.split_whitespace().all(|word| match word.strip_prefix('p').unwrap_or(word).parse::<u32>() {
            Ok(period) => {
                let name = words().lines().next().unwrap_or_default();
                self.period == Some(period) || name.split(|c: char| !c.is_alphanumeric()).any(|own| own == word)
            }
            Err(_) if word == "period" => true,
            Err(_) => words().contains(word),
        })
    }
}

pub fn built_in() -> Vec<Shelf> {
    let entries = |is_wanted: &dyn Fn(&Entry) -> bool| -> Vec<ShelfItem> {
        let item = |entry: &'static Entry| ShelfItem {
            name: entry.name.into(),
            caption: entry.behaviour.in_plain_words(),
            terms: entry.behaviour.summary(),
            about: [
                entry.about.into(),
                if entry.found.is_empty() { String::new() } else { format!("Found: {}", entry.found) },
            ]
            .join("\n")
            .trim()
            .into(),
            picture: entry.open().ok().map(|contents| contents.state),
            can_animate: true,
            period: entry.behaviour.period(),
            source: PatternSource::Entry(entry),
            searched: OnceCell::new(),
        };
        CATALOGUE.iter().filter(|entry| is_wanted(entry)).map(item).collect()
    };
    let examples = EXAMPLES.into_iter().filter_map(|example| {
        let contents = example.open().ok()?;
        Some(ShelfItem {
            name: example.title().into(),
            caption: example.file_name.into(),
            terms: String::new(),
            about: contents.notes.comments,
            picture: Some(contents.state),
            can_animate: true,
            period: None,
            source: PatternSource::Example(example),
            searched: OnceCell::new(),
        })
    });
    let definition = "These patterns are the best known, and a good place to begin.";
    let mut shelves = vec![Shelf { title: START_HERE.into(), definition, items: entries(&Entry::is_for_starters) }];
    for (title, definition) in SHELVES {
        shelves.push(Shelf { title: title.into(), definition, items: entries(&|entry| entry.shelf() == title) });
    }
    let definition = "Each of these has a fixed number of rows and columns, like a course's grid file.";
    shelves.push(Shelf { title: "Example grids".into(), definition, items: examples.collect() });
    shelves
}
