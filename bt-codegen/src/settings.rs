//! `bt.toml`.

use std::collections::BTreeMap;

/// What `bt.toml` says, with defaults filled in.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Ticks per second.
    pub tick_rate: u32,
    /// The encoding of text files without a byte order mark.
    pub encoding: &'static encoding_rs::Encoding,
    /// Whether the row under every header holds descriptions. `None` decides table by table.
    pub description_row: Option<bool>,
    /// Trees written in Rust: the name that sheets use, and the path of the type.
    pub rust_trees: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick_rate: 30, encoding: encoding_rs::UTF_8, description_row: None, rust_trees: BTreeMap::new() }
    }
}
