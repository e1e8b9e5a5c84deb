//! What the user has chosen, and Petri remembers.

mod page;
mod preferences;
mod speed;
mod text_size;

pub use page::Page;
pub use preferences::Preferences;
pub use speed::Speed;
pub use text_size::TextSize;
