//! The patterns and scripts of `assets/`, built into the program.

mod catalogue;
mod challenges;
mod examples;
mod fonts;
mod introduction;
mod lettering;
mod mentions;
mod record;
mod scripts;
mod words;

pub use catalogue::{Behaviour, CATALOGUE, Entry};
pub use challenges::{AddedShape, CHALLENGES, Challenge, Goal, answer_text};
pub use examples::{EXAMPLES, Example};
pub use fonts::{INTER_REGULAR, INTER_SEMI_BOLD, semi_bold_font};
pub use introduction::{INTRODUCTION, Lesson, Play};
pub use lettering::{LONGEST_LETTERING, LetteringError, lettering};
pub use mentions::{Mention, first_mentions};
pub use scripts::SCRIPTS;
pub use words::{WORDS, Word};
