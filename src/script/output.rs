use std::sync::{Arc, Mutex, PoisonError};

/// The most printed text that is kept. The oldest goes first.
const MOST_OUTPUT: usize = 1 << 16;

/// Where a script prints, readable while it runs.
#[derive(Clone, Debug)]
pub enum Output {
    Kept(Arc<Mutex<String>>),
    /// So that standard output holds only a command's result.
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
            Self::Kept(text) => text.lock().unwrap_or_else(PoisonError::into_inner).clone(),
            Self::Passed(_) => String::new(),
        }
    }

    pub(super) fn print(&self, line: &str) {
        let mut text = match self {
            Self::Kept(text) => text.lock().unwrap_or_else(PoisonError::into_inner),
            Self::Passed(print) => return print(line),
        };
        text.extend([line, "\n"]);
        if text.len() > MOST_OUTPUT {
            let cut = text.ceil_char_boundary(text.len() - MOST_OUTPUT / 2);
            text.replace_range(..cut, "…");
        }
    }
}
