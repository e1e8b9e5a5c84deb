//! Between a store's squares and a pattern's nodes.
//!
//! Conversions are remembered both ways, so successive snapshots share their subtrees, and loading an
//! edited snapshot costs only the edit.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::squares::{EMPTY, Id, Squares};
use super::table::Halt;
use crate::life::{Content, Node, Progress, TILE_LEVEL};

#[derive(Default)]
pub struct Converter {
    nodes: FxHashMap<Id, Node>,
    /// By address. Holding the node keeps the address its own.
    ids: FxHashMap<usize, (Id, Node)>,
    /// How many squares the first conversion after the last `forget` took.
    baseline: usize,
}

impl Converter {
    /// Lets go of old nodes once they outnumber the pattern's own several times over.
    pub fn trim(&mut self) {
        if self.baseline == 0 {
            self.baseline = self.ids.len();
        } else if self.ids.len() > 3 * self.baseline + 8192 {
            *self = Self::default();
        }
    }

    pub fn node(&mut self, squares: &Squares<'_>, id: Id, level: u8) -> Option<Node> {
        if id == EMPTY {
            return None;
        }
        if let Some(node) = self.nodes.get(&id) {
            return Some(node.clone());
        }
        let children = squares.children(id);
        let node = if level == TILE_LEVEL {
            Node::from_tile(Box::new(Leaf::join(&squares.leaves(children))))
        } else {
            Node::from_quadrants(children.map(|child| self.node(squares, child, level - 1)))
        }?;
        self.remember(id, &node);
        Some(node)
    }

    pub fn id(&mut self, squares: &mut Squares<'_>, node: Option<&Node>, progress: &Progress) -> Result<Id, Halt> {
        let Some(node) = node else { return Ok(EMPTY) };
        if let Some(&(id, _)) = self.ids.get(&node.address()) {
            return Ok(id);
        }
        Halt::if_cancelled(progress)?;
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = match node.content() {
                Content::Tile(tile) => squares.add_leaf(&Leaf::cut(tile, index % 2 * 32, index / 2 * 32))?,
                Content::Quadrants(quadrants) => self.id(squares, quadrants[index].as_ref(), progress)?,
            };
        }
        let id = squares.join(children)?;
        self.remember(id, node);
        Ok(id)
    }

    fn remember(&mut self, id: Id, node: &Node) {
        self.nodes.insert(id, node.clone());
        self.ids.insert(node.address(), (id, node.clone()));
    }
}
