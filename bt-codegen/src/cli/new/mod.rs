//! `bt new`.

mod crate_name;
mod source;
mod workbook;

use std::path::{Path, PathBuf};

use source::Source;

use super::{Failure, fresh, say};
use crate::emit::File;

/// The starter tables, as CSV: a header, a row of descriptions, and data.
const TABLES: [(&str, &str); 5] = [
    ("Monsters", include_str!("starter/Monsters.csv")),
    ("Blackboard", include_str!("starter/Blackboard.csv")),
    ("Actions", include_str!("starter/Actions.csv")),
    ("Patterns", include_str!("starter/Patterns.csv")),
    ("Trees", include_str!("starter/Trees.csv")),
];

#[derive(clap::Args)]
pub struct New {
    /// The folder to make
    dir: PathBuf,
    /// Also make the game's crate, with bt's own crates from this folder or git URL
    #[arg(long, value_name = "SOURCE")]
    from: Option<String>,
    /// Start with one formatted workbook instead of CSV files
    #[arg(long)]
    xlsx: bool,
    /// Make only the crate, around the sheets that DIR already has
    #[arg(long, requires = "from", conflicts_with = "xlsx")]
    keep_sheets: bool,
}

impl New {
    pub fn run(&self) -> Result<(), Failure> {
        let shown = self.dir.display();
        let Some(source) = &self.from else {
            create_sheets(&self.dir, self.xlsx)?;
            say(format_args!("Made starter sheets in {shown}. `bt watch --open` there shows their boss fight."));
            return Ok(());
        };
        let dir = dunce::canonicalize(&self.dir).unwrap_or_else(|_| self.dir.clone());
        let name = crate_name::from_folder(&dir.file_name().unwrap_or_default().to_string_lossy());
        let mut files = crate_files(&Source::find(source)?, &name, &dir);
        if !self.keep_sheets {
            files.extend(sheet_files(self.xlsx));
        } else if !dir.join("sheets").is_dir() {
            return Err(Failure::Usage(format!("{shown} has no folder `sheets` to keep")));
        }
        fresh::create(&self.dir, &files)?;
        say(format_args!("Made the game `{name}` in {shown}. `cargo run` there plays its boss fight."));
        Ok(())
    }
}

/// Makes the folder `sheets` in `dir`, which is all that a designer needs.
pub fn create_sheets(dir: &Path, xlsx: bool) -> Result<(), Failure> {
    fresh::create(dir, &sheet_files(xlsx))
}

fn sheet_files(xlsx: bool) -> Vec<File> {
    let mut files = vec![
        File::new("sheets/bt.toml", include_str!("starter/bt.toml")),
        File::new("sheets/scenarios/Golem.csv", include_str!("starter/scenarios/Golem.csv")),
    ];
    if xlsx {
        let workbook = workbook::from_csv(&TABLES).expect("the starter tables fit a workbook");
        files.push(File::new("sheets/Game.xlsx", workbook));
    } else {
        files.extend(TABLES.map(|(table, csv)| File::new(format!("sheets/{table}.csv"), csv)));
    }
    files
}

fn crate_files(source: &Source, name: &str, dir: &Path) -> Vec<File> {
    let mut files = vec![
        File::new("Cargo.toml", source.manifest(name, dir)),
        File::new(".gitignore", "/target/\n/view.html\n~$*\n.~lock.*\n"),
        File::new("build.rs", include_str!("starter/build.rs.in")),
        File::new("src/lib.rs", include_str!("starter/lib.rs.in")),
        File::new("src/main.rs", include_str!("starter/main.rs.in").replace("CRATE", &name.replace('-', "_"))),
    ];
    files.extend(source.lock_file().map(|lock| File::new("Cargo.lock", lock)));
    files
}
