//! Times debug builds of large games made by `bt new`: `cargo run -p bench --example build-time [TREES ROWS]`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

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

fn main() -> Result<()> {
    let sizes = match env::args().skip(1).map(|number| Ok(number.parse()?)).collect::<Result<Vec<_>>>()?[..] {
        [trees, rows] => vec![(trees, rows)],
        _ => SIZES.to_vec(),
    };
    let game = Game::new()?;
    println!("trees    rows   clean{}  peak MB", EDITS.map(|(name, ..)| format!("{name:>16}")).concat());
    for (trees, rows) in sizes {
        game.write_sheets(trees, rows)?;
        game.cargo(&["clean", "--package", "game"])?;
        let clean = game.cargo(&["build"])?;
        let mut line = format!("{trees:>5}{rows:>8}{clean:>7.1}s");
        for (_, file, from, to) in EDITS {
            let path = game.folder.join("sheets").join(file);
            fs::write(&path, fs::read_to_string(&path)?.replacen(from, to, 1))?;
            let rebuild = game.cargo(&["build"])?;
            write!(line, "{rebuild:>9.1}s {:>4.0}%", 100.0 * rebuild / clean)?;
        }
        println!("{line}{:>9}", peak_megabytes().map_or("?".into(), |peak| peak.to_string()));
    }
    Ok(())
}

struct Game {
    folder: PathBuf,
    target: PathBuf,
}

impl Game {
    /// Builds the dependencies too, which no figure includes.
    fn new() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("the workspace has no root")?;
        let scratch = root.join("target").join("build-time");
        let game = Self { folder: scratch.join("game"), target: scratch.join("target") };
        if game.folder.exists() {
            fs::remove_dir_all(&game.folder)?;
        }
        let mut new = Command::new(env!("CARGO"));
        new.args(["run", "--quiet", "--package", "bt-codegen", "--", "new"]).arg(&game.folder).arg("--from").arg(root);
        run(new.current_dir(root))?;
        game.cargo(&["build"])?;
        Ok(game)
    }

    fn write_sheets(&self, trees: usize, rows: usize) -> Result<()> {
        let sheets = self.folder.join("sheets");
        fs::remove_dir_all(&sheets)?;
        bench::variations::write_sheets(&sheets, trees)?;
        let mut items = String::from("id : string,name : string,price : int,weight : float,stats : List<int>\n");
        for row in 0..rows {
            writeln!(items, "Item{row},Item number {row},{},{}.5,\"[1,2,{}]\"", row * 7, row % 90, row % 13)?;
        }
        Ok(fs::write(sheets.join("Items.csv"), items)?)
    }

    /// Gives the seconds that it took.
    fn cargo(&self, arguments: &[&str]) -> Result<f64> {
        let (mut cargo, start) = (Command::new(env!("CARGO")), Instant::now());
        run(cargo.args(arguments).current_dir(&self.folder).env("CARGO_TARGET_DIR", &self.target))?;
        Ok(start.elapsed().as_secs_f64())
    }
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// The most memory that any one process has had so far.
#[cfg(target_os = "linux")]
fn peak_megabytes() -> Option<libc::c_long> {
    let mut usage = std::mem::MaybeUninit::uninit();
    // SAFETY: the pointer has room for the answer, which is read only if the call wrote it.
    unsafe {
        (libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr()) == 0).then(|| usage.assume_init().ru_maxrss / 1024)
    }
}

#[cfg(not(target_os = "linux"))]
fn peak_megabytes() -> Option<u64> {
    None
}
