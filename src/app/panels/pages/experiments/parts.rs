//! The words that both experiments show.

use crate::experiments::RandomGrids;

/// Describes the size, rule and edges of `grids`, as in "50 × 50 cells, under the rule Life, with dead edges".
pub fn grids_in_words(grids: RandomGrids) -> String {
    let side = grids.topology.rect().width();
    let rule = grids.rule.name().map_or_else(|| grids.rule.to_string(), Into::into);
    let edges = grids.topology.edges();
    format!("{side} × {side} cells, under the rule {rule}, with {edges} edges")
}
