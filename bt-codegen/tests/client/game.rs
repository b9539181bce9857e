//! A folder of sheets, and the package made from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;
use support::dotnet::Dotnet;
use support::output;
use tempfile::TempDir;
use walkdir::WalkDir;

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
        self.compile(dotnet);
        self.inspect(dotnet)
    }

    pub fn compile(&self, dotnet: &Dotnet) {
        dotnet.compile_library(&self.package(), &self.scratch.path().join("Bt.Client.dll"), &[]);
    }

    /// What the compiled package loads from its data files, or why it refuses them. .NET and Mono must agree.
    pub fn inspect(&self, dotnet: &Dotnet) -> Value {
        static INSPECT: OnceLock<PathBuf> = OnceLock::new();
        let inspect = INSPECT.get_or_init(|| {
            let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("Inspect.exe");
            dotnet.compile_program("tests/client/inspect".as_ref(), &program, &[]);
            program
        });
        let (assembly, data) = (self.scratch.path().join("Bt.Client.dll"), self.package().join("Resources/BtTables"));
        let printed = dotnet.run_on_both(inspect, &[assembly.as_ref(), data.as_ref()]);
        let mut loaded: Vec<Value> = printed.iter().map(|json| serde_json::from_str(json).expect(json)).collect();
        assert_eq!(loaded.first(), loaded.last());
        loaded.remove(0)
    }

    /// Compiles the package with more C#, and gives what that prints on .NET and on Mono.
    pub fn run(&self, dotnet: &Dotnet, source: &str) -> String {
        let (out, program) = (self.scratch.path().join("out"), self.scratch.path().join("Program.exe"));
        fs::write(out.join("Program.cs"), source).unwrap();
        dotnet.compile_program(&out, &program, &["-nowarn:1591"]);
        fs::rename(self.package().join("Resources/BtTables"), program.with_file_name("BtTables")).unwrap();
        let mut printed = dotnet.run_on_both(&program, &[]);
        assert_eq!(printed.first(), printed.last());
        printed.remove(0)
    }

    /// Rewrites a sheet and generates again. Gives the messages, and the package's files that have changed.
    pub fn edit(&self, name: &str, text: &str) -> (String, Vec<String>) {
        let before = self.files();
        fs::write(self.sheets.join(name), text).unwrap();
        let run = self.bt("gen").arg("--out").arg(self.scratch.path().join("out")).output().unwrap();
        let changed = self.files().into_iter().filter(|(path, text)| before.get(path) != Some(text));
        (String::from_utf8(run.stderr).unwrap(), changed.map(|(path, _)| path).collect())
    }

    /// What `bt check` says.
    pub fn messages(&self) -> String {
        String::from_utf8(self.bt("check").output().unwrap().stderr).unwrap()
    }
}
