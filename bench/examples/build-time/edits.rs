//! Debug builds of large games made by `bt new`: clean, and after an edit of one cell.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::cargo::{Result, bt, cargo, checkout, run, scratch, usage};

const SIZES: [(usize, usize); 4] = [(50, 10_000), (500, 10_000), (50, 100_000), (500, 100_000)];

/// What is edited, in which file, from what to what.
const EDITS: [(&str, &str, &str, &str); 4] = [
    ("table cell", "Items.csv", "Item7,Item number 7,", "Item7,The seventh item,"),
    ("min_frames", "Actions.csv", "Slam,45,18", "Slam,45,19"),
    ("condition", "Trees.csv", "distance <= 2.0071", "distance <= 2.5071"),
    (
        "node kind",
        "Trees.csv",
        "Tree7,0,ReactiveSelector,\n,1,Forced,\n,2,Sequence",
        "Tree7,0,ReactiveSelector,\n,1,Forced,\n,2,ReactiveSequence",
    ),
];

pub fn measure(only: Option<(usize, usize)>) -> Result<()> {
    let game = scratch("game");
    create(&game)?;
    println!("trees    rows   clean{}  peak MB", EDITS.map(|(name, ..)| format!("{name:>16}")).concat());
    for (trees, rows) in only.map_or(SIZES.to_vec(), |size| vec![size]) {
        write_sheets(&game.join("sheets"), trees, rows)?;
        cargo(&game, &["clean", "--package", "game"])?;
        let clean = cargo(&game, &["build"])?;
        let mut line = format!("{trees:>5}{rows:>8}{clean:>7.1}s");
        for (_, file, from, to) in EDITS {
            let path = game.join("sheets").join(file);
            fs::write(&path, fs::read_to_string(&path)?.replacen(from, to, 1))?;
            let rebuild = cargo(&game, &["build"])?;
            write!(line, "{rebuild:>9.1}s {:>4.0}%", 100.0 * rebuild / clean)?;
        }
        println!("{line}{:>9.0}", usage().peak_megabytes);
    }
    Ok(())
}

/// Builds the dependencies too, which no figure includes.
fn create(game: &Path) -> Result<()> {
    if game.exists() {
        fs::remove_dir_all(game)?;
    }
    run(bt().arg("new").arg(game).arg("--from").arg(checkout()))?;
    cargo(game, &["build"]).map(drop)
}

fn write_sheets(sheets: &Path, trees: usize, rows: usize) -> Result<()> {
    fs::remove_dir_all(sheets)?;
    bench::variations::write_sheets(sheets, trees)?;
    let mut items = String::from("id : string,name : string,price : int,weight : float,stats : List<int>\n");
    for row in 0..rows {
        writeln!(items, "Item{row},Item number {row},{},{}.5,\"[1,2,{}]\"", row * 7, row % 90, row % 13)?;
    }
    Ok(fs::write(sheets.join("Items.csv"), items)?)
}
