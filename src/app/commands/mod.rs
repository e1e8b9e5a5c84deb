//! What the user can ask for: the table of commands, their keys, and when each applies.

mod action;
mod command;
mod controls;
mod facts;
mod golly_keys;
mod input_order;
mod keymap;
mod keys;
mod menus;
mod spec;
mod stored_names;
mod trigger;

pub use action::{Action, Export, FolderExport, MarksExport, PasteUse, PatternSource};
pub use command::{Command, Discovery, EditCommand, FileCommand, RunCommand, Tool, ViewCommand, WidePage};
pub use controls::Controls;
pub use facts::{Facts, SCRIPT_IS_RUNNING, TwinFacts};
pub use input_order::InputOrder;
pub use keymap::{KeyTarget, Keymap};
pub use keys::take_key_actions;
pub use menus::{COLOURINGS, MENUS, MenuItem, PASTE_MODES, SYMMETRIES};
pub use trigger::Trigger;
