//! Between a store's squares and a pattern's nodes.
//!
//! Snapshots are remembered both ways, so successive ones share their subtrees, and loading an edited one costs
//! only the edit.

use rustc_hash::FxHashMap;

use super::halt::Halt;
use super::leaf::Leaf;
use super::squares::{EMPTY, Id, Squares};
use super::store::Store;
use crate::life::{Content, Node, Progress, TILE_LEVEL};

#[derive(Default)]
pub struct Converter {
    nodes: FxHashMap<Id, Node>,
    /// By address. Holding the node keeps the address its own.
    ids: FxHashMap<usize, (Id, Node)>,
    /// How many squares the first conversion took.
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
        squares.prefetch_children(id, level);
        let node = if level == TILE_LEVEL {
            Node::from_tile(Box::new(squares.tile(id)))
        } else {
            Node::from_quadrants(squares.children(id).map(|child| self.node(squares, child, level - 1)))
        }?;
        self.remember(id, &node);
        Some(node)
    }

    pub fn id(&mut self, store: &mut Store, node: Option<&Node>, progress: &Progress) -> Result<Id, Halt> {
        let Some(node) = node else { return Ok(EMPTY) };
        // A node that nothing else holds has not been met before, and will not be again.
        let is_shared = node.is_shared();
        if is_shared && let Some(&(id, _)) = self.ids.get(&node.address()) {
            return Ok(id);
        }
        Halt::if_cancelled(progress)?;
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = match node.content() {
                Content::Tile(tile) => {
                    let leaf = Leaf::cut(tile, index % 2 * 32, index / 2 * 32);
                    store.fill(progress, |store| store.squares().add_leaf(&leaf))?
                }
                Content::Quadrants(quadrants) => self.id(store, quadrants[index].as_ref(), progress)?,
            };
        }
        let id = store.fill(progress, |store| store.squares().join(children))?;
        if is_shared {
            self.remember(id, node);
        }
        Ok(id)
    }

    fn remember(&mut self, id: Id, node: &Node) {
        self.nodes.insert(id, node.clone());
        self.ids.insert(node.address(), (id, node.clone()));
    }
}
