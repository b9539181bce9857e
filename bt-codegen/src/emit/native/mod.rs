//! The native library: its exports from Rust, its C header and its C# bindings.

mod bindings;
mod exports;
mod header;
mod interface;

use bt_rules::model::Model;
use bt_sheets::project::Project;

use self::interface::Interface;
use super::File;

/// The files for hosts of the library called `library`. Adds its exports to the game's `rust`.
pub fn emit(project: &Project, library: &str, rust: &mut [File]) -> Vec<File> {
    let no_behavior = Model { tick_rate: project.settings.tick_rate, ..Model::default() };
    let interface = Interface::new(project.model.as_ref().unwrap_or(&no_behavior));
    let source = rust.iter_mut().find(|file| file.path == "sheets.rs").expect("the Rust emitter writes it");
    source.contents.extend(exports::emit(&interface).into_bytes());

    let mut files = bindings::emit(&interface, project, library);
    files.push(header::emit(&interface));
    files
}
