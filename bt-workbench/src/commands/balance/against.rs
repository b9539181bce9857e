//! `balance --against`: what an edit of the sheets has changed.

use std::io::{self, Write};

use crate::compare::{ChangedCell, Comparison, Difference, FirstDifference, Moved};
use crate::table::{self, Align, Table, counted, inert, number, plain};

/// A monster's key, and its comparison or why it has none.
type Results = [(String, Result<Comparison, String>)];

pub fn write_text(old: &str, cells: &[ChangedCell], results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n", plain(&format!("Against {old}: {} to the cells", counted(cells.len(), "change"))))?;
    if !cells.is_empty() {
        let mut table = Table::new(&["cell", "row", "column", "was", "now"].map(|heading| (heading, Align::Left)));
        for ChangedCell { at, row, column, was, now, .. } in cells {
            let shown = |text: &Option<String>| match text.as_deref() {
                None => "(no row)".into(),
                Some("") => "(empty)".into(),
                Some(text) => text.into(),
            };
            table.push(vec![at.clone(), row.clone(), column.clone().unwrap_or_default(), shown(was), shown(now)]);
        }
        table.write(out)?;
        writeln!(out)?;
    }
    let mut unchanged = Vec::new();
    for (monster, result) in results {
        match result {
            Err(reason) => writeln!(out, "{}\n", plain(&format!("{monster} is not compared: {reason}")))?,
            Ok(comparison) if comparison.first.is_none() && comparison.moved.is_empty() => unchanged.push(&**monster),
            Ok(comparison) => write_monster(monster, comparison, out)?,
        }
    }
    if !unchanged.is_empty() {
        writeln!(out, "{}", plain(&format!("The same fights as before: {}", unchanged.join(", "))))?;
    }
    Ok(())
}

fn write_monster(monster: &str, comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let fights = counted(comparison.balance.fights as usize, "fight");
    writeln!(out, "{}", plain(&format!("{monster}: the events differ in {} of {fights}", comparison.differing)))?;
    if let Some(FirstDifference { scenario, seed, difference: Difference { tick, was, now } }) = &comparison.first {
        writeln!(out, "{}", plain(&format!("first on tick {tick} of {scenario}, seed {seed}")))?;
        writeln!(out, "  was: {}\n  now: {}", plain(was), plain(now))?;
    }
    if comparison.moved.is_empty() {
        return writeln!(out, "\nNo figure moved by more than chance would.\n");
    }
    let numbers = ["was", "now", "change"].map(|heading| (heading, Align::Right));
    let mut table = Table::new(&[&[("mean of a fight", Align::Left)], &numbers[..]].concat());
    for Moved { figure, was, now } in &comparison.moved {
        let change = if *was == 0.0 { String::new() } else { format!("{:+.1}%", (now - was) / was.abs() * 100.0) };
        table.push(vec![figure.clone(), number(*was), number(*now), change]);
    }
    writeln!(out)?;
    table.write(out)?;
    writeln!(out)
}

pub fn write_csv(cells: &[ChangedCell], results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Vec::new();
    for ChangedCell { at, row, column, was, now, .. } in cells {
        let [column, was, now] = [column, was, now].map(|text| text.as_deref().unwrap_or_default());
        rows.push(["", "cell", format!("{row} {column}").trim(), at, was, now].map(inert).to_vec());
    }
    for (monster, result) in results {
        let comparison = match result {
            Ok(comparison) => comparison,
            Err(reason) => {
                rows.push([monster, "not compared", reason].map(inert).to_vec());
                continue;
            }
        };
        if let Some(FirstDifference { scenario, seed, difference: Difference { tick, was, now } }) = &comparison.first {
            rows.push([monster, "difference", scenario, "", was, now, &tick.to_string(), seed].map(inert).to_vec());
        }
        for Moved { figure, was, now } in &comparison.moved {
            rows.push([monster, "figure", figure, "", &format!("{was:.4}"), &format!("{now:.4}")].map(inert).to_vec());
        }
    }
    table::write_csv(&["monster", "kind", "name", "cell", "was", "now", "tick", "seed"], rows, out)
}
