//! `balance`: how a monster spends many fights.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::progress;
use super::setup::Setup;
use crate::balance::{self, Series, Share};
use crate::failure::Failure;
use crate::kind::MonsterKind;
use crate::scenario::{Library, Scenario};
use crate::table::{Align, Table, counted, plain};
use crate::workbench::Workbench;

/// The frames that a row of the table lists. CSV has them all.
const FRAMES_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Balance {
    #[command(flatten)]
    setup: Setup,
    /// Fights for each monster, with seeds that count up from --seed
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    fights: u32,
    /// A table to read, or CSV for a spreadsheet
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
}

impl Balance {
    pub fn run(&self, workbench: &Workbench, out: &mut dyn Write) -> Result<(), Failure> {
        let (monsters, library) = (self.setup.monsters(workbench)?, Library::new(workbench));
        let progress = progress(monsters.len() as u64 * u64::from(self.fights), "fights");
        let mut results = Vec::new();
        for monster in monsters {
            let kind = MonsterKind::new(workbench, monster);
            let files =
                if self.setup.scenario.is_some() { self.setup.scenario.as_slice() } else { &library.files[monster] };
            let mut scenarios = Vec::new();
            for file in files {
                scenarios.extend(Scenario::load(&kind, file)?);
            }
            scenarios.extend(files.is_empty().then(Scenario::none));
            let Setup { seed: first_seed, ticks, .. } = self.setup;
            let series = Series { kind: &kind, scenarios: &scenarios, fights: self.fights, first_seed, ticks };
            results.push((kind.monster.key.as_str(), series.play(&progress)));
        }
        progress.finish_and_clear();
        match self.format {
            Format::Text => results.iter().try_for_each(|(monster, balance)| write_text(monster, balance, out))?,
            Format::Csv => out.write_all(&to_csv(&results)?)?,
        }
        Ok(())
    }
}

fn write_text(monster: &str, balance: &balance::Balance, out: &mut dyn Write) -> io::Result<()> {
    let (fights, scenarios) = (counted(balance.fights as usize, "fight"), balance.scenarios.join(", "));
    writeln!(out, "{}\n", plain(&format!("{monster}: {fights}, {} ticks, {scenarios}", balance.ticks)))?;
    for (kind, shares) in kinds(balance).into_iter().filter(|(_, shares)| !shares.is_empty()) {
        let numbers = ["starts", "of starts", "of time", "cancelled"].map(|heading| (heading, Align::Right));
        let mut table = Table::new(&[&[(kind, Align::Left)], &numbers[..], &[("at frame", Align::Left)]].concat());
        for Share { name, usage, of_starts, of_time, .. } in shares.iter().filter(|share| share.usage.starts > 0) {
            let percent = |part: f64| format!("{:.1}%", part * 100.0);
            let of_runs = |count: u64| percent(count as f64 / usage.starts as f64);
            let mut frames = Vec::from_iter(&usage.cancels);
            frames.sort_by_key(|&(_, &count)| Reverse(count));
            let mut listed: Vec<_> = frames
                .iter()
                .take(FRAMES_SHOWN)
                .map(|(frame, count)| format!("{frame} ({})", of_runs(**count)))
                .collect();
            listed.extend((frames.len() > FRAMES_SHOWN).then(|| format!("{} more", frames.len() - FRAMES_SHOWN)));
            let (starts, cancelled) = (usage.starts.to_string(), of_runs(usage.cancels.values().sum()));
            table.push(vec![
                name.clone(),
                starts,
                percent(*of_starts),
                percent(*of_time),
                cancelled,
                listed.join(", "),
            ]);
        }
        table.write(out)?;
        for unused in shares.iter().filter(|share| share.usage.starts == 0) {
            writeln!(out, "{}", plain(&format!("never ran: {} ({})", unused.name, unused.at)))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn to_csv(results: &[(&str, balance::Balance)]) -> io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let headings = "monster,kind,name,cell,starts,share_of_starts,ticks,share_of_time,cancels,cancel_frames";
    csv.write_record(headings.split(','))?;
    for (monster, balance) in results {
        for (kind, shares) in kinds(balance) {
            for Share { name, at, usage, of_starts, of_time } in shares {
                // A spreadsheet would read `12:30` as a time.
                let frames: Vec<_> = usage.cancels.iter().map(|(frame, count)| format!("{frame} x{count}")).collect();
                let texts = [monster, kind, name, at].map(inert);
                let (starts, ticks, cancels) = (usage.starts, usage.ticks, usage.cancels.values().sum::<u64>());
                csv.serialize((
                    texts,
                    starts,
                    format!("{of_starts:.4}"),
                    ticks,
                    format!("{of_time:.4}"),
                    cancels,
                    frames.join("; "),
                ))?;
            }
        }
    }
    let text = csv.into_inner().map_err(|error| error.into_error())?;
    // Without a byte order mark, Excel reads Korean names in the system's code page.
    Ok(if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() })
}

fn kinds(balance: &balance::Balance) -> [(&'static str, &[Share]); 2] {
    [("pattern", &balance.patterns), ("action", &balance.actions)]
}

/// Text that no spreadsheet takes for a formula.
fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err() {
        format!("'{text}")
    } else {
        text.into()
    }
}
