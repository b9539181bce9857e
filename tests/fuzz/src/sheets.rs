//! Any text files give messages, or sheets that can be dumped and turned into Rust.

use std::path::PathBuf;
use std::{env, fs};

use bt_codegen::Config;
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;

/// Headers and cells: the input is one file.
pub fn table(bytes: &[u8]) {
    load("table", [("Items", bytes), ("Enums", b"enum,member,value\nKind,Fire,1\nKind,Ice,\n")]);
}

/// A game: the input is its files, with a form feed after each.
pub fn behavior(bytes: &[u8]) {
    let files = bytes.split(|&byte| byte == 0x0C).chain(std::iter::repeat(&[][..]));
    let names = ["Actions", "Blackboard", "Enums", "Monsters", "Patterns", "Trees", "Conditions"];
    load("behavior", names.into_iter().zip(files));
}

fn load<'a>(target: &str, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("`run` sets it")).join(target);
    fs::create_dir_all(&folder).unwrap();
    for (name, bytes) in files {
        fs::write(folder.join(format!("{name}.csv")), bytes).unwrap();
    }
    let mut diagnostics = Diagnostics::default();
    let project = Project::load(&folder, &mut diagnostics);
    let is_refused = diagnostics.to_string().lines().any(|line| line.starts_with("error: "));
    assert_eq!(is_refused, diagnostics.has_errors());
    if !is_refused {
        // Generating code takes far longer than reading, so only some inputs get that far.
        if crc32fast::hash(bt_sheets::dump::dump(&project.tables).as_bytes()).is_multiple_of(16) {
            Config::new(folder).build();
        }
    }
}
