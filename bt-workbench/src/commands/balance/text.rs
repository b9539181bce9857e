//! A monster's balance as tables to read.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::balance::{Balance, Share, Spread};
use crate::table::{Align, Table, counted, number, plain};

/// The frames that a row of the table lists. CSV has them all.
const FRAMES_SHOWN: usize = 3;

pub fn write(monster: &str, balance: &Balance, out: &mut dyn Write) -> io::Result<()> {
    let (fights, scenarios) = (counted(balance.fights as usize, "fight"), balance.scenarios.join(", "));
    writeln!(out, "{}\n", plain(&format!("{monster}: {fights}, {} ticks, {scenarios}", balance.ticks)))?;
    write_spreads(balance, out)?;
    for (kind, shares) in balance.shares().into_iter().filter(|(_, shares)| !shares.is_empty()) {
        write_shares(kind, shares, out)?;
    }
    Ok(())
}

fn write_spreads(balance: &Balance, out: &mut dyn Write) -> io::Result<()> {
    let numbers = ["mean", "deviation", "least", "most"].map(|heading| (heading, Align::Right));
    let mut table = Table::new(&[&[("in a fight", Align::Left)], &numbers[..]].concat());
    for (name, Spread { mean, deviation, min, max }) in balance.spreads() {
        table.push([name].into_iter().chain([mean, deviation, min, max].map(number)).collect());
    }
    table.write(out)?;
    if balance.unfinished > 0 {
        writeln!(out, "stopped before a despawn: {}", counted(balance.unfinished as usize, "fight"))?;
    }
    writeln!(out)
}

fn write_shares(kind: &str, shares: &[Share], out: &mut dyn Write) -> io::Result<()> {
    let numbers = ["starts", "of starts", "of time", "cancelled"].map(|heading| (heading, Align::Right));
    let mut table = Table::new(&[&[(kind, Align::Left)], &numbers[..], &[("at frame", Align::Left)]].concat());
    for Share { name, usage, of_starts, of_time, .. } in shares.iter().filter(|share| share.usage.starts > 0) {
        let percent = |part: f64| format!("{:.1}%", part * 100.0);
        let of_runs = |count: u64| percent(count as f64 / usage.starts as f64);
        let mut frames = Vec::from_iter(&usage.cancels);
        frames.sort_by_key(|&(_, &count)| Reverse(count));
        let listed = frames.iter().take(FRAMES_SHOWN).map(|(frame, count)| format!("{frame} ({})", of_runs(**count)));
        let more = (frames.len() > FRAMES_SHOWN).then(|| format!("{} more", frames.len() - FRAMES_SHOWN));
        let (starts, cancelled) = (usage.starts.to_string(), of_runs(usage.cancels.values().sum()));
        let frames = Vec::from_iter(listed.chain(more)).join(", ");
        table.push(vec![name.clone(), starts, percent(*of_starts), percent(*of_time), cancelled, frames]);
    }
    table.write(out)?;
    for Share { name, at, usage, .. } in shares {
        if usage.at_once > 0 {
            let times = counted(usage.at_once as usize, "time");
            writeln!(out, "{}", plain(&format!("ended at once with no action: {name} ({at}), {times}")))?;
        } else if usage.starts == 0 {
            writeln!(out, "{}", plain(&format!("never ran: {name} ({at})")))?;
        }
    }
    writeln!(out)
}
