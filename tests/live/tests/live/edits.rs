//! Random edits of the kinds that a patch may make.

use fastrand::Rng;

use crate::sheets::Sheets;

const NUMBERS: &[&str] = &["", "1", "3", "7", "12", "25", "windup", "windup + 6"];
const CONDITIONS: &[&str] = &[
    "",
    "hit",
    "InReach",
    "Sees",
    "clock > 30",
    "not armored",
    "distance > prev(distance)",
    "pack_size() > 2",
    "chance(30%)",
];
const STEPS: &[&str] =
    &["Slam", "Swipe, Bite", "Howl, Slam", "Run", "Flee", "Flee, Roar", "Watch", "Idle", "Bite if (Sees), Flinch"];
const NODES: &[[&str; 2]] = &[
    ["Sequence", ""],
    ["Selector", ""],
    ["ReactiveSelector", ""],
    ["ReactiveSequence", ""],
    ["RandomSequence", ""],
    ["Parallel", ""],
    ["Timeout", "9"],
    ["Cooldown", "13"],
    ["Repeat", "3"],
    ["Invert", ""],
    ["Action", "Bite"],
    ["Action", "Run"],
    ["Subtree", "Flee"],
    ["Wait", "4"],
];

/// Each file's columns that may be edited, and what to type there.
const CELLS: &[(&str, &str, &[&str])] = &[
    ("Actions.csv", "frames", &["12", "16", "22", "30"]),
    ("Actions.csv", "min_frames", NUMBERS),
    ("Actions.csv", "cancel_windows", &["", "2..4", "5.."]),
    ("Actions.csv", "speed", &["", "0.5", "2", "random(0.8, 1.3)"]),
    ("Actions.csv", "until", CONDITIONS),
    ("Monsters.csv", "windup", &["1", "5", "9"]),
    ("Monsters.csv", "max_hp", &["50", "200"]),
    ("Monsters.csv", "tree", &["Brawl", "Hunt", "Watch"]),
    ("Patterns.csv", "id", &["Alpha", "Beta", "Gamma"]),
    ("Patterns.csv", "priority", &["0", "1", "4"]),
    ("Patterns.csv", "when", CONDITIONS),
    ("Patterns.csv", "cancel_when", CONDITIONS),
    ("Patterns.csv", "steps", STEPS),
    ("Patterns.csv", "interrupt", &["yes", "buffered", "never"]),
    ("Patterns.csv", "min_frames", NUMBERS),
    ("Patterns.csv", "cooldown", NUMBERS),
    ("Patterns.csv", "cooldown_group", &["", "melee", "calls"]),
    ("Patterns.csv", "first_delay", NUMBERS),
    ("Patterns.csv", "uses", NUMBERS),
];

/// Makes a few edits that leave the sheets free of errors, and gives the patch.
pub fn edit(sheets: &mut Sheets, rng: &mut Rng) -> Vec<u8> {
    loop {
        let mut edited = sheets.clone();
        (0..rng.usize(1..4)).for_each(|_| edit_once(&mut edited, rng));
        if let Ok(patch) = edited.try_patch() {
            *sheets = edited;
            return patch;
        }
    }
}

fn edit_once(sheets: &mut Sheets, rng: &mut Rng) {
    let (file, column, texts) = *rng.choice(CELLS).unwrap();
    let text = sheets.0.get_mut(if rng.u8(..5) == 0 { "Trees.csv" } else { file }).unwrap();
    let records = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
    let mut rows = Vec::from_iter(records.map(|row| Vec::from_iter(row.unwrap().iter().map(String::from))));
    let row = rng.usize(1..rows.len());
    match rows[0].iter().position(|it| it.split(' ').next() == Some(column)) {
        // The ledger takes these from the sheets, and the Rust tree doesn't.
        _ if ["Dash", "Snap"].contains(&&*rows[row][0]) => {}
        _ if rows[row][0].is_empty() && rng.u8(..6) == 0 => _ = rows.remove(row),
        Some(column) if rows[0].len() > 4 => rows[row][column] = rng.choice(texts).unwrap().to_string(),
        _ => _ = rows[row].splice(2.., rng.choice(NODES).unwrap().map(String::from)),
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    *text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
}
