//! Keeps one copy of each large rule for as long as the program runs, so that a `Rule` stays small and `Copy`.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::ptr;

use parking_lot::Mutex;

/// A reference to a value that is never freed, and to the text that it was made from. Two references from one
/// [`Interner`] are equal if they were made from the same text.
pub struct Interned<T: 'static>(&'static (String, T));

/// The values that have been made so far, each under the text that it was made from.
pub struct Interner<T: 'static>(Mutex<BTreeMap<&'static str, Interned<T>>>);

impl<T> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Returns the value for `text`, and calls `make` to create it if the text is new. No lock is held while `make`
    /// runs.
    pub fn get<E>(&self, text: String, make: impl FnOnce(&str) -> Result<T, E>) -> Result<Interned<T>, E> {
        if let Some(&known) = self.0.lock().get(text.as_str()) {
            return Ok(known);
        }
        let value = make(&text)?;
        let mut all = self.0.lock();
        // Another thread may have made the same value meanwhile.
        if let Some(&known) = all.get(text.as_str()) {
            return Ok(known);
        }
        let kept = Interned(Box::leak(Box::new((text, value))));
        all.insert(kept.text(), kept);
        Ok(kept)
    }

    pub fn text_bytes(&self) -> usize {
        self.0.lock().keys().map(|text| text.len()).sum()
    }
}

impl<T> Interned<T> {
    pub fn text(self) -> &'static str {
        &self.0.0
    }

    /// Returns the value, with the lifetime of the program.
    pub fn value(self) -> &'static T {
        &self.0.1
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.1
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text().hash(hasher);
    }
}
