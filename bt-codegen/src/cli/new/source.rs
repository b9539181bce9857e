//! Where a new game gets bt's crates, and the Cargo.toml that says so.
//!
//! They are named by path or git only, since the public registry has an unrelated `bt-runtime`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::Failure;

pub const CRATES: [&str; 7] =
    ["bt-runtime", "bt-codegen", "bt-live", "bt-macros", "bt-rules", "bt-sheets", "bt-workbench"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub enum Source {
    Git(String),
    /// A checkout of this project.
    Checkout(PathBuf),
    /// A folder of the unpacked crates that `cargo package` makes.
    Packages(PathBuf),
}

impl Source {
    pub fn find(source: &str) -> Result<Self, Failure> {
        let Ok(folder) = dunce::canonicalize(source) else {
            let neither = || Failure::Usage(format!("`{source}` is neither a folder nor a git URL"));
            return git_url(source).map(Self::Git).ok_or_else(neither);
        };
        let holds = |suffix| CRATES.iter().all(|name| folder.join(format!("{name}{suffix}/Cargo.toml")).is_file());
        if holds(String::new()) {
            Ok(Self::Checkout(folder))
        } else if holds(format!("-{VERSION}")) {
            Ok(Self::Packages(folder))
        } else {
            Err(Failure::Usage(format!(
                "{source} doesn't hold bt's crates\nhelp: name the folder that has {}, as in a checkout or unpacked \
                 from their packages (bt-runtime-{VERSION})",
                CRATES.join(", ")
            )))
        }
    }

    /// The versions that the source was tested with. Cargo drops the entries that the game doesn't need.
    pub fn lock_file(&self) -> Option<Vec<u8>> {
        fs::read(self.folder()?.join("Cargo.lock")).ok()
    }

    /// The Cargo.toml of the game `name` in `dir`.
    pub fn manifest(&self, name: &str, dir: &Path) -> String {
        let [runtime, codegen] = ["bt-runtime", "bt-codegen"].map(|name| self.place_of(name));
        let mut manifest =
            format!(include_str!("starter/Cargo.toml.in"), name = name, runtime = runtime, codegen = codegen);
        // Cargo would otherwise take crates below the game's folder for members of its workspace.
        if let Some(below) = self.folder().and_then(|folder| folder.strip_prefix(dir).ok()) {
            manifest += &format!("exclude = [{}]\n", quoted(&below.to_string_lossy()));
        }
        if matches!(self, Self::Packages(_)) {
            manifest += "\n# Packaged crates name each other by version only.\n[patch.crates-io]\n";
            manifest.extend(CRATES.map(|name| format!("{name} = {{ {} }}\n", self.place_of(name))));
        }
        manifest
    }

    fn folder(&self) -> Option<&Path> {
        match self {
            Self::Git(_) => None,
            Self::Checkout(folder) | Self::Packages(folder) => Some(folder),
        }
    }

    fn place_of(&self, name: &str) -> String {
        let path = |path: PathBuf| format!("path = {}", quoted(&path.to_string_lossy()));
        match self {
            Self::Git(url) => format!("git = {}", quoted(url)),
            Self::Checkout(folder) => path(folder.join(name)),
            Self::Packages(folder) => path(folder.join(format!("{name}-{VERSION}"))),
        }
    }
}

/// Git also takes `user@host:path`, which Cargo needs as a URL.
fn git_url(source: &str) -> Option<String> {
    if source.contains("://") {
        return Some(source.to_owned());
    }
    let (login, path) = source.split_once(':').filter(|(login, _)| login.contains('@'))?;
    Some(format!("ssh://{login}/{}", path.trim_start_matches('/')))
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}
