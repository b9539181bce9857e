//! The benchmark's sheets, with as many more monsters as are wanted. No two of them share a tree or an attack.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

const TREES: &str = include_str!("../sheets/Trees.csv");

const SHEETS: [(&str, &str); 6] = [
    ("Actions.csv", include_str!("../sheets/Actions.csv")),
    ("Blackboard.csv", include_str!("../sheets/Blackboard.csv")),
    ("Conditions.csv", include_str!("../sheets/Conditions.csv")),
    ("Monsters.csv", include_str!("../sheets/Monsters.csv")),
    ("Patterns.csv", include_str!("../sheets/Patterns.csv")),
    ("Trees.csv", TREES),
];

/// Adds the monsters `Kind0`, `Kind1` and so on. Each has a tree like `BossTree`, with a strongest attack of its own.
pub fn write_sheets(folder: &Path, kinds: usize) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (name, text) in SHEETS {
        let mut file = File::create(folder.join(name))?;
        let more: String = (0..kinds).map(|kind| rows(name, kind)).collect();
        file.write_all([text, &more].concat().as_bytes())?;
        // Cargo would run a build script again for a file that is newer than the script's last start.
        file.set_modified(SystemTime::UNIX_EPOCH)?;
    }
    File::open(folder).and_then(|folder| folder.set_modified(SystemTime::UNIX_EPOCH)).ok();
    Ok(())
}

fn rows(sheet: &str, kind: usize) -> String {
    match sheet {
        "Actions.csv" => format!("Crush{kind},{},25,,,\n", 50 + kind % 20),
        "Monsters.csv" => format!("Kind{kind},Tree{kind},1000,0.75,5,15\n"),
        "Trees.csv" => TREES[TREES.find("BossTree").unwrap_or(0)..]
            .replace("BossTree", &format!("Tree{kind}"))
            .replace("Crush", &format!("Crush{kind}"))
            .replace("distance <= 2", &format!("distance <= 2.{kind:03}1")),
        _ => String::new(),
    }
}
