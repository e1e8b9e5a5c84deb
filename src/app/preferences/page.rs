//! The pages of the right panel. The settings remember which one was last shown.

/// A page of the right panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    #[default]
    Library,
    Objects,
    Check,
    Script,
    Notes,
}

impl Page {
    pub const ALL: [Self; 5] = [Self::Library, Self::Objects, Self::Check, Self::Script, Self::Notes];
}
