//! Collects what a script prints, or passes it on line by line.

use std::sync::Arc;

use parking_lot::Mutex;

/// The most bytes of printed text that are kept. The oldest text is dropped first.
const MOST_OUTPUT: usize = 1 << 16;

/// The destination for what a script prints. Another thread can read the kept text while the script runs.
#[derive(Clone, Debug)]
pub enum Output {
    Kept(Arc<Mutex<String>>),
    /// Each line is passed to this function. The commands use it to print to standard error, so that standard output
    /// holds only their result.
    Passed(fn(&str)),
}

impl Default for Output {
    fn default() -> Self {
        Self::Kept(Arc::default())
    }
}

impl Output {
    pub fn text(&self) -> String {
        match self {
            Self::Kept(text) => text.lock().clone(),
            Self::Passed(_) => String::new(),
        }
    }

    pub(super) fn print(&self, line: &str) {
        let mut text = match self {
            Self::Kept(text) => text.lock(),
            Self::Passed(print) => return print(line),
        };
        text.extend([line, "\n"]);
        if text.len() > MOST_OUTPUT {
            let cut = text.ceil_char_boundary(text.len() - MOST_OUTPUT / 2);
            text.replace_range(..cut, "…");
        }
    }
}
