//! The memory that squares are kept in, within a limit.

use super::halt::Halt;
use super::squares::{Branch, Squares};
use super::table::{Item, Table};
use crate::life::Progress;

pub struct Store<I> {
    pub branches: Table<Branch>,
    pub leaves: Table<I>,
    limit: usize,
    has_memory: bool,
}

impl<I: Item> Store<I> {
    /// It takes no memory until it is first filled.
    pub fn new(limit: u64) -> Self {
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        Self { branches: Table::new(), leaves: Table::new(), limit, has_memory: false }
    }

    pub fn has_memory(&self) -> bool {
        self.has_memory
    }

    pub fn squares(&mut self) -> Squares<'_, I> {
        Squares::new(self.branches.handle(), self.leaves.handle())
    }

    /// One for each of `threads`.
    pub fn shared_squares(&mut self, threads: usize) -> impl Iterator<Item = Squares<'_, I>> {
        let handles = self.branches.handles(threads).zip(self.leaves.handles(threads));
        handles.map(|(branches, leaves)| Squares::new(branches, leaves))
    }

    /// Does `work`, and whenever it runs out of room, grows and does it again.
    pub fn fill<T>(
        &mut self,
        progress: &Progress,
        mut work: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        loop {
            match if self.has_memory { work(self) } else { Err(Halt::Full) } {
                Err(Halt::Full) => self.grow(progress)?,
                other => return other,
            }
        }
    }

    fn grow(&mut self, progress: &Progress) -> Result<(), Halt> {
        if self.branches.is_full() {
            self.branches.grow(self.share_of(self.branches.promised_bytes()), self.spare(), progress)?;
        }
        if self.leaves.is_full() {
            self.leaves.grow(self.share_of(self.leaves.promised_bytes()), self.spare(), progress)?;
        }
        self.has_memory = true;
        Ok(())
    }

    /// What it takes once it is full.
    pub fn promised(&self) -> usize {
        self.branches.promised_bytes() + self.leaves.promised_bytes()
    }

    fn spare(&self) -> usize {
        self.limit.saturating_sub(self.promised())
    }

    /// What a table of `bytes` may have of the spare memory. By its size, so that the two fill up together, but
    /// never so much that the other is left with nothing.
    fn share_of(&self, bytes: usize) -> usize {
        let sixteenths = (bytes / (self.promised() / 16).max(1)).clamp(2, 15);
        (self.spare() / 16 * sixteenths).min((self.limit / 16 * 15).saturating_sub(bytes))
    }
}
