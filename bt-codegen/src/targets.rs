//! Emits each target of a checked project, and writes it to its folder.

use std::path::Path;

use bt_sheets::project::Project;

use crate::{emit, output};

/// Where the header and bindings go, and the name under which the bindings load the library.
pub struct Native<'a> {
    pub folder: &'a Path,
    pub library: &'a str,
}

/// Gives a notice for the user, if there is one.
pub fn write(
    project: &Project,
    rust: &Path,
    client: Option<&Path>,
    native: Option<Native<'_>>,
) -> Result<Option<String>, output::Error> {
    let mut rust_files = emit::rust::emit(project);
    let mut notice = None;
    if let Some(client) = client {
        notice = emit::client::stale_notice(project, &output::write(client, &emit::client::emit(project))?);
    }
    if let Some(Native { folder, library }) = native {
        output::write(folder, &emit::native::emit(project, library, &mut rust_files))?;
    }
    output::write(rust, &rust_files)?;
    Ok(notice)
}
