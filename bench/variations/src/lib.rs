//! The benchmark's sheets, with more monsters or more variables.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

const TREES: &str = include_str!("../../sheets/Trees.csv");

const SHEETS: [(&str, &str); 6] = [
    ("Actions.csv", include_str!("../../sheets/Actions.csv")),
    ("Blackboard.csv", include_str!("../../sheets/Blackboard.csv")),
    ("Conditions.csv", include_str!("../../sheets/Conditions.csv")),
    ("Monsters.csv", include_str!("../../sheets/Monsters.csv")),
    ("Patterns.csv", include_str!("../../sheets/Patterns.csv")),
    ("Trees.csv", TREES),
];

/// Adds the monsters `Kind0`, `Kind1` and so on. Each has a tree like `BossTree`, with a strongest attack of its own.
pub fn write_sheets(folder: &Path, kinds: usize) -> io::Result<()> {
    write_kinds(folder, kinds, kinds)
}

/// The same, but the kinds take turns at that many trees.
pub fn write_kinds(folder: &Path, kinds: usize, trees: usize) -> io::Result<()> {
    let tree = |tree: usize| {
        TREES[TREES.find("BossTree").unwrap_or(0)..]
            .replace("BossTree", &format!("Tree{tree}"))
            .replace("Crush", &format!("Crush{tree}"))
            .replace("distance <= 2", &format!("distance <= 2.{tree:03}1"))
    };
    write(folder, |sheet, mut text| {
        match sheet {
            "Actions.csv" => text.extend((0..trees).map(|tree| format!("Crush{tree},{},25,,,\n", 50 + tree % 20))),
            "Monsters.csv" => text.extend((0..kinds).map(|it| format!("Kind{it},Tree{},1000,0.75,5,15\n", it % trees))),
            "Trees.csv" => text.extend((0..trees).map(tree)),
            _ => {}
        }
        text
    })
}

/// Gives the blackboard this many variables, and has three monsters that never sleep. On every tick, the boss `Asking`
/// first asks the Rust condition `Startled`, and the boss `Rolling` first rolls a `chance` that depends on `hp`.
/// `Sentry` asks too, and has a tree of only a few nodes.
pub fn write_sleepless(folder: &Path, variables: usize) -> io::Result<()> {
    let monsters = [
        ("Asking", "Startled", "Subtree,BossTree"),
        ("Rolling", "chance(hp / 1000000)", "Subtree,BossTree"),
        ("Sentry", "Startled", "Action,Swing"),
    ];
    let trees = monsters.map(|(name, condition, otherwise)| {
        let guard = format!(",1,Forced,\n,2,Sequence,\n,3,Condition,{condition}\n,3,Action,Stagger\n");
        format!("{name}Tree,0,ReactiveSelector,\n{guard},1,{otherwise}\n")
    });
    let rows = monsters.map(|(name, ..)| format!("{name},{name}Tree,1000,0.75,5,15\n"));
    let header = |text: &str| String::from_iter(text.split_inclusive('\n').take(1));
    write(folder, |sheet, text| match sheet {
        "Blackboard.csv" => text + &String::from_iter((3..variables).map(|number| format!("spare{number},int,\n"))),
        "Conditions.csv" => text.replace('\n', ",\n").replacen(",\n", ",code\n", 1) + "Startled,,TRUE\n",
        "Monsters.csv" => header(&text) + &rows.concat(),
        "Patterns.csv" => header(&text),
        "Trees.csv" => text + &trees.concat(),
        _ => text,
    })
}

fn write(folder: &Path, edit: impl Fn(&str, String) -> String) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (name, text) in SHEETS {
        let mut file = File::create(folder.join(name))?;
        file.write_all(edit(name, text.into()).as_bytes())?;
        // Cargo would run a build script again for a file that is newer than the script's last start.
        file.set_modified(SystemTime::UNIX_EPOCH)?;
    }
    File::open(folder).and_then(|folder| folder.set_modified(SystemTime::UNIX_EPOCH)).ok();
    Ok(())
}
