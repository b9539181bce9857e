//! `bt new`.

mod crate_name;
mod source;
mod workbook;

use std::path::PathBuf;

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
    /// Where bt's own crates are: a folder or a git URL
    #[arg(long, value_name = "SOURCE")]
    from: String,
    /// Start with one formatted workbook instead of CSV files
    #[arg(long)]
    xlsx: bool,
}

impl New {
    pub fn run(&self) -> Result<(), Failure> {
        let source = Source::find(&self.from)?;
        let dir = dunce::canonicalize(&self.dir).unwrap_or_else(|_| self.dir.clone());
        let name = crate_name::from_folder(&dir.file_name().unwrap_or_default().to_string_lossy());

        let mut files = vec![
            File::new("Cargo.toml", source.manifest(&name, &dir)),
            File::new(".gitignore", "/target/\n/view.html\n~$*\n.~lock.*\n"),
            File::new("build.rs", include_str!("starter/build.rs.in")),
            File::new("src/lib.rs", include_str!("starter/lib.rs.in")),
            File::new("src/main.rs", include_str!("starter/main.rs.in").replace("CRATE", &name.replace('-', "_"))),
            File::new("sheets/bt.toml", include_str!("starter/bt.toml")),
            File::new("sheets/scenarios/Golem.csv", include_str!("starter/scenarios/Golem.csv")),
        ];
        files.extend(source.lock_file().map(|lock| File::new("Cargo.lock", lock)));
        if self.xlsx {
            let workbook = workbook::from_csv(&TABLES).expect("the starter tables fit a workbook");
            files.push(File::new("sheets/Game.xlsx", workbook));
        } else {
            files.extend(TABLES.map(|(table, csv)| File::new(format!("sheets/{table}.csv"), csv)));
        }
        fresh::create(&self.dir, &files)?;
        say(format_args!("Made the game `{name}` in {}. `cargo run` there plays its boss fight.", self.dir.display()));
        Ok(())
    }
}
