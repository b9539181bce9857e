//! Emits each target of a checked project, and writes it to its folder.

use std::path::Path;

use bt_sheets::project::Project;

use crate::{emit, output};

/// Where the header and bindings go, and the name under which the bindings load the library.
pub struct Native<'a> {
    pub folder: &'a Path,
    pub library: &'a str,
}

pub fn write(
    project: &Project,
    rust: &Path,
    client: Option<&Path>,
    native: Option<Native<'_>>,
) -> Result<(), output::Error> {
    let mut rust_files = emit::rust::emit(project);
    if let Some(client) = client {
        output::write(client, &emit::client::emit(project))?;
    }
    if let Some(Native { folder, library }) = native {
        output::write(folder, &emit::native::emit(project, library, &mut rust_files))?;
    }
    output::write(rust, &rust_files)
}
