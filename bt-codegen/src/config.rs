//! The build script's API.

use std::path::{Path, PathBuf};

use bt_sheets::diagnostic::{Diagnostics, Severity};
use bt_sheets::project::Project;

use crate::output;
use crate::targets::{self, Native};

/// Generates a game's code from its sheets. This is all that its `build.rs` needs:
///
/// ```no_run
/// bt_codegen::Config::new("sheets").client("client").build();
/// ```
///
/// The crate then takes the code in with `bt_runtime::include_sheets!()`. Paths are relative to its `Cargo.toml`.
#[derive(Clone, Debug)]
#[must_use = "nothing is generated until `build` is called"]
pub struct Config {
    sheets: PathBuf,
    client: Option<PathBuf>,
    native: Option<PathBuf>,
}

impl Config {
    /// Reads this folder of sheets, or this one file.
    pub fn new(sheets: impl AsRef<Path>) -> Self {
        Self { sheets: sheets.as_ref().to_owned(), client: None, native: None }
    }

    /// Also keeps the Unity package in this folder up to date. Files there that bt didn't write are left alone.
    ///
    /// Leave this out of a crate that you publish, which may write nowhere but in `OUT_DIR`.
    pub fn client(self, folder: impl AsRef<Path>) -> Self {
        Self { client: Some(folder.as_ref().to_owned()), ..self }
    }

    /// Makes the crate export a C interface, and keeps its header and C# bindings in this folder up to date.
    ///
    /// `cargo rustc --lib --release --crate-type cdylib` then builds the library. It needs `bt-runtime`'s feature
    /// `native`, which `sim` includes. Where the sheets use Rust leaves or trees, name the type of the leaves beside
    /// `include_sheets!`: `type NativeLeaves = MyLeaves;`. Each world gets its `Default`.
    pub fn native(self, folder: impl AsRef<Path>) -> Self {
        Self { native: Some(folder.as_ref().to_owned()), ..self }
    }

    /// Checks the sheets, writes the code, and tells Cargo when to do so again.
    ///
    /// Errors and warnings go to Cargo, which shows them and, after an error, fails the build once the script has
    /// ended. The last good files then stay as they are.
    pub fn build(self) {
        let Some(out_dir) = std::env::var_os("OUT_DIR") else {
            return tell_cargo("error", "`Config::build` is for build scripts; elsewhere, use `bt gen`");
        };
        if let Err(error) = self.generate(&Path::new(&out_dir).join("bt")) {
            tell_cargo("error", &error.to_string());
        }
    }

    fn generate(&self, rust: &Path) -> Result<(), output::Error> {
        // Only a watched folder reveals an added sheet.
        rerun_if_changed(&self.sheets);
        // The path is this machine's, so it goes to the compiler and not into the generated files.
        if let Ok(sheets) = std::path::absolute(&self.sheets) {
            tell_cargo("rustc-env", &format!("BT_SHEETS={}", sheets.display()));
        }
        output::keep_apart(&self.sheets, rust)?;
        for folder in self.client.iter().chain(&self.native) {
            output::keep_apart(&self.sheets, folder)?;
            rerun_if_changed(&folder.join(output::LOCK));
        }
        if let (Some(client), Some(native)) = (&self.client, &self.native) {
            output::keep_distinct(client, native)?;
        }

        let mut diagnostics = Diagnostics::default();
        let project = Project::load(&self.sheets, &mut diagnostics);
        project.inputs.iter().for_each(|input| rerun_if_changed(input));
        show(&diagnostics, Severity::Warning, "warning");
        show(&diagnostics, Severity::Error, "error");
        if diagnostics.has_errors() {
            return Ok(());
        }
        let library = std::env::var("CARGO_PKG_NAME").unwrap_or_default().replace('-', "_");
        let native = self.native.as_deref().map(|folder| Native { folder, library: &library });
        if let Some(notice) = targets::write(&project, rust, self.client.as_deref(), native)? {
            tell_cargo("warning", &notice);
        }
        Ok(())
    }
}

fn show(diagnostics: &Diagnostics, severity: Severity, level: &str) {
    let mut chosen = Diagnostics::default();
    chosen.extend(diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).cloned());
    // Cargo puts the level before every line itself.
    let label = format!("{level}: ");
    for line in chosen.to_string().lines() {
        println!("cargo::{level}={}", line.strip_prefix(&label).unwrap_or(line));
    }
}

fn rerun_if_changed(path: &Path) {
    tell_cargo("rerun-if-changed", &path.to_string_lossy());
}

/// Cargo reads an instruction a line, so no line of `text` may go out bare.
fn tell_cargo(instruction: &str, text: &str) {
    for line in text.lines() {
        println!("cargo::{instruction}={line}");
    }
}
