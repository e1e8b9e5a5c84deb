use crate::life::Progress;

/// Why work on a table was abandoned, from the least grave to the most. Whatever it had stored by then stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Halt {
    Overdue,
    Full,
    Cancelled,
}

impl Halt {
    #[inline]
    pub fn if_cancelled(progress: &Progress) -> Result<(), Self> {
        progress.check().map_err(|_| Self::Cancelled)
    }
}
