//! `bt scenario`: turns a take of a recording into a scenario that passes.

mod cells;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bt_sheets::grid;

use self::cells::{Cells, Column};
use crate::failure::{Failure, say};
use crate::fight::{Difference, Fight};
use crate::kind::MonsterKind;
use crate::recording::{self, monster_key};
use crate::scenario::{Columns, Scenario};
use crate::setup::{Setup, Takes};
use crate::table::{as_argument, counted, plain};
use crate::workbench::Workbench;

#[derive(clap::Args)]
pub struct Export {
    /// A server's recording
    #[arg(value_name = "RECORDING")]
    recording: PathBuf,
    /// A sheets folder, or one file
    #[arg(default_value = "sheets")]
    path: PathBuf,
    /// The CSV file to write [default: scenarios/KEY.NAME.csv, after the monster and the recording]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Only this monster's takes. Of those that are chosen, the first is used
    #[arg(long, value_name = "KEY", allow_negative_numbers = true)]
    monster: Option<String>,
    #[command(flatten)]
    takes: Takes,
}

impl Export {
    pub fn run(self) -> Result<(), Failure> {
        let workbench = &Workbench::open(&self.path)?;
        let setup =
            Setup { monster: self.monster, scenario: Some(self.recording), takes: self.takes, ..Setup::default() };
        setup.monster(workbench)?;
        let no_recording = || Failure::Usage("RECORDING must be a recording, and the sheets follow it".into());
        let (recording, takes) = setup.recording(workbench)?.ok_or_else(no_recording)?;
        let kind = &MonsterKind::new(workbench, workbench.monster(monster_key(&recording.takes[takes[0]]))?);
        let take = &Scenario::of_take(kind, recording, takes[0])?;
        let out = self.out.map_or_else(|| default_file(kind, &recording.path), Ok)?;
        if !out.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv")) {
            return Err(Failure::Usage("the scenario is CSV, so `--out` must end in `.csv`".into()));
        }
        let copy = out.with_extension(recording::EXTENSION);

        let mut fight = Fight::new(kind, take, 0, take.ticks(kind)).without_reasons();
        let mut cells = Cells::of(&mut fight);
        let alone = cells.clone().with_answers(kind, take).csv(kind.model)?;
        if is_same_fight(kind, take, &alone)? {
            create(&out, &alone)?;
        } else {
            let name = copy.file_name().unwrap_or_default().display();
            cells.set(Column::Recording, take.first_tick(), format!("{name}#{}", takes[0] + 1));
            create(&out, &cells.csv(kind.model)?)?;
            let bytes = fs::read(&recording.path)?;
            if fs::read(&copy).ok().as_ref() != Some(&bytes) {
                create(&copy, &bytes).inspect_err(|_| _ = fs::remove_file(&out))?;
            }
            say(&format!(
                "Keep {} beside the scenario: it has the start, the seed and Rust's answers.",
                as_argument(&copy)
            ));
        }
        if let Some(Difference { tick, was, now }) = &fight.difference {
            say(&plain(&format!(
                "It expects what the sheets do now. On tick {tick} that is: {now}; recorded was: {was}."
            )));
        }
        if takes.len() > 1 {
            say(&format!("note: for another take, add `--take N`\n{}", recording.list(takes[1..].iter().copied())));
        }
        let expectations =
            Scenario::load(kind, &out, Columns::All)?[0].rows.iter().map(|it| it.expectations.len()).sum();
        say(&format!("Wrote {}, with {}.", as_argument(&out), counted(expectations, "expectation")));
        Ok(())
    }
}

fn default_file(kind: &MonsterKind, recording: &Path) -> Result<PathBuf, Failure> {
    let key = &kind.monster.key;
    if key.starts_with('.') || key.contains(|it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it)) {
        return Err(Failure::Usage(format!("no file can be named after `{}`\nhelp: add `--out FILE`", plain(key))));
    }
    let stem = grid::stem(recording);
    let name = if stem.starts_with(&format!("{key}.")) { format!("{stem}.csv") } else { format!("{key}.{stem}.csv") };
    Ok(kind.workbench.folder.join(grid::SCENARIOS).join(name))
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create_new(path)?.write_all(bytes));
    written.map_err(|error| {
        Failure::Usage(format!("can't write {}: {error}\nhelp: choose another `--out`", path.display()))
    })
}

/// Whether a scenario with this text gives the take's events, whatever its seed.
fn is_same_fight(kind: &MonsterKind, take: &Scenario, csv: &[u8]) -> io::Result<bool> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("scenario.csv");
    fs::write(&file, csv)?;
    let Ok(scenarios) = Scenario::load(kind, &file, Columns::All) else { return Ok(false) };
    let [recorded, written] = [take, &scenarios[0]].map(|scenario| Fight::new(kind, scenario, 0, take.ticks(kind)));
    Ok(take.first_tick() == 0 && !kind.draws() && Difference::first(recorded, written).is_none())
}
