//! Lists the trees that are under way, so that none of them outlives Petri.

use std::fs::File;
use std::ops::Deref;
use std::process::Command;
use std::sync::{Arc, Once};
use std::{io, mem};

use parking_lot::{Mutex, RwLock};

use super::platform::{Child, Tree};
use crate::termination;

static TREES: Mutex<Vec<Arc<Tree>>> = Mutex::new(Vec::new());
/// A run holds this lock for reading while it starts and while it ends. Petri takes it for good when it quits, so that
/// nothing more starts, and a program that Petri has killed is not reported as crashed.
static GATE: RwLock<()> = RwLock::new(());

/// Arranges that when Petri quits, even by Ctrl+C, every run is ended and then every unfinished file is removed.
///
/// Each run calls this itself. A command calls it earlier if it makes temporary files before its first run.
pub fn end_runs_with_petri() {
    termination::first_at_the_end(end_all);
}

fn end_all() {
    static ENDED: Once = Once::new();
    ENDED.call_once(|| {
        mem::forget(GATE.write());
        for tree in TREES.lock().iter() {
            tree.end();
        }
    });
}

/// A guard that keeps a tree on the list until the guard is dropped.
pub struct RunningTree {
    tree: Arc<Tree>,
    is_ended: bool,
}

impl RunningTree {
    pub fn start(command: Command, memory_bytes: u64) -> io::Result<(Self, Child, File)> {
        end_runs_with_petri();
        let _gate = GATE.read();
        let (tree, child, output) = Tree::start(command, memory_bytes)?;
        let tree = Arc::new(tree);
        TREES.lock().push(Arc::clone(&tree));
        Ok((Self { tree, is_ended: false }, child, output))
    }

    /// Takes a tree that has already been ended off the list. Dropping the guard would end the tree again.
    pub fn release(mut self) {
        self.is_ended = true;
    }
}

impl Deref for RunningTree {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.tree
    }
}

impl Drop for RunningTree {
    fn drop(&mut self) {
        let _gate = GATE.read();
        if !self.is_ended {
            self.tree.end();
        }
        TREES.lock().retain(|tree| !Arc::ptr_eq(tree, &self.tree));
    }
}
