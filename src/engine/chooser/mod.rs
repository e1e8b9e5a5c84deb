//! The choice between tiles and HashLife, made by timing them, since the cells alone do not tell which will win.

mod chooser;
mod policy;
#[cfg(test)]
mod tests;

pub use chooser::Chooser;
