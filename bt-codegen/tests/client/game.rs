//! A folder of sheets, and the package made from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::dotnet::{Dotnet, output};

pub struct Game {
    scratch: TempDir,
    sheets: PathBuf,
}

impl Game {
    /// From the names and texts of files, whose tables have no description rows unless a `bt.toml` says so.
    pub fn of(files: &[(&str, &str)]) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let sheets = scratch.path().join("sheets");
        fs::create_dir(&sheets).unwrap();
        for (name, text) in [("bt.toml", "description_row = false")].iter().chain(files) {
            fs::write(sheets.join(name), text).unwrap();
        }
        Self { scratch, sheets }.generated()
    }

    pub fn at(sheets: &Path) -> Self {
        Self { scratch: tempfile::tempdir().unwrap(), sheets: sheets.to_owned() }.generated()
    }

    fn generated(self) -> Self {
        output(self.bt("gen").arg("--out").arg(self.scratch.path().join("out")));
        self
    }

    fn bt(&self, command: &str) -> Command {
        let mut bt = Command::new(env!("CARGO_BIN_EXE_bt"));
        bt.arg(command).arg(&self.sheets);
        bt
    }

    pub fn package(&self) -> PathBuf {
        self.scratch.path().join("out/client")
    }

    /// Generates the header and the bindings too, and gives their folder.
    pub fn native(&self) -> PathBuf {
        output(self.bt("gen").args(["--native", "game", "--out"]).arg(self.scratch.path().join("out")));
        self.scratch.path().join("out/native")
    }

    /// The package's files by path, without the hidden ones that Unity ignores.
    pub fn files(&self) -> BTreeMap<String, String> {
        let entries = WalkDir::new(self.package()).into_iter().map(Result::unwrap);
        let files = entries.filter(|it| it.file_type().is_file() && !it.file_name().to_string_lossy().starts_with('.'));
        let name = |path: &Path| path.strip_prefix(self.package()).unwrap().to_string_lossy().replace('\\', "/");
        files.map(|file| (name(file.path()), fs::read_to_string(file.path()).unwrap())).collect()
    }

    pub fn dump(&self) -> Value {
        serde_json::from_str(&output(&mut self.bt("dump"))).unwrap()
    }

    /// The rows that each C# class loads.
    pub fn load(&self, dotnet: &Dotnet) -> Value {
        let loaded = output(&mut self.inspector(dotnet));
        serde_json::from_str(&loaded).expect(&loaded)
    }

    /// Compiles the package, and gives the command that loads it.
    pub fn inspector(&self, dotnet: &Dotnet) -> Command {
        static INSPECT: OnceLock<PathBuf> = OnceLock::new();
        let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/client/inspect/Inspect.csproj");
        let inspect = INSPECT.get_or_init(|| dotnet.build(&project));
        let assembly = self.scratch.path().join("Bt.Client.dll");
        dotnet.compile_library(&self.package(), &assembly, &[]);
        let mut inspector = dotnet.run(inspect);
        inspector.arg(assembly).arg(self.package().join("Resources/BtTables"));
        inspector
    }
}
