//! The side pages, which are used beside the canvas.

/// A page of the right panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    #[default]
    Library,
    Objects,
    Script,
    Notes,
    /// The chart of the rule's transitions.
    Rule,
}
