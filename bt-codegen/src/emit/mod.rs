//! The last stage: a checked project becomes files. Each target has a folder.

pub mod client;
pub mod native;
pub mod patch;
pub mod rust;
#[cfg(test)]
mod tests;

/// A generated file.
#[derive(Debug, PartialEq, Eq)]
pub struct File {
    /// Relative to the target's folder, with `/` between its parts.
    pub path: String,
    pub contents: Vec<u8>,
}

impl File {
    pub fn new(path: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: contents.into() }
    }
}
