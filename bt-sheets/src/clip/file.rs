//! Reads a Unity asset as text.

use std::fs;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 512 << 20;

/// Why an asset could not be read, as the rest of a sentence that starts with its path. The caller knows the cell.
#[derive(Debug, PartialEq)]
pub struct AssetError {
    pub message: String,
    pub help: String,
}

impl AssetError {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    pub(super) fn damaged(message: impl Into<String>) -> Self {
        Self::new(message, "save it from Unity again, with Asset Serialization set to Force Text")
    }
}

/// `help` is for a path that leads to no file.
pub fn read_text(path: &Path, help: &str) -> Result<String, AssetError> {
    let unreadable = |error| AssetError::new(format!("can't be read: {error}"), help);
    if fs::metadata(path).map_err(unreadable)?.len() > MAX_FILE_BYTES {
        let message = format!("is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(AssetError::new(message, "don't name it; an action's frames and marks can be typed instead"));
    }
    String::from_utf8(fs::read(path).map_err(unreadable)?).map_err(|_| AssetError::damaged("is not text"))
}
