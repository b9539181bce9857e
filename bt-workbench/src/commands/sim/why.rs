//! One tick of a fight, node by node.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::Range;

use bt_sheets::formula::print_constant;

use crate::failure::Failure;
use crate::fight::Fight;
use crate::game::Moment;
use crate::table::{Align, Table, at_speed, plain};
use crate::timing::Timing;
use crate::why::{State, Why};

pub fn write(fight: &mut Fight, tick: u32, out: &mut dyn Write) -> Result<(), Failure> {
    while fight.advance() && fight.tick < tick {}
    if fight.tick < tick {
        let message = format!("there is no tick {tick}: the monster despawns on tick {}", fight.tick);
        return Err(Failure::Usage(message));
    }
    let (model, outline) = (fight.kind.model, &fight.kind.outline);
    let variables = model.variables.iter().zip(fight.outcome()).zip(fight.variables(Moment::Previous));
    let values = Vec::from_iter(variables.map(|((variable, now), before)| {
        let change = if now == before { String::new() } else { format!(" (was {})", print_constant(model, before)) };
        format!("{} {}{change}", variable.name, print_constant(model, now))
    }));
    writeln!(out, "{}", plain(&format!("After tick {tick}: {}", values.join(", "))))?;
    write_preliminaries(fight, out)?;

    let mut table = Table::new(&[("cell", Align::Left), ("", Align::Left), ("why", Align::Left)]);
    for (node, verdict) in Why::new(fight).verdicts() {
        let (entry, indent) = (&outline.nodes[node], "  ".repeat(outline.lineage(node).count() - 1));
        let sign = match verdict.state {
            _ if verdict.held => "!",
            State::Running => ">",
            _ => "",
        };
        table.push(vec![entry.at.to_string(), sign.into(), indent + &verdict.sentence(entry.name, tick)]);
    }
    table.write(out)?;
    Ok(write_frame_data(fight, out)?)
}

/// What comes before the tree: the flags, the cells that assign a variable, and what is in each slot.
fn write_preliminaries(fight: &Fight, out: &mut dyn Write) -> io::Result<()> {
    let model = fight.kind.model;
    let flags = fight.was_playing.iter().flat_map(|play| {
        let (name, frame) = (&model.actions[play.action].name, fight.tick - play.since);
        let flags = Timing::new(fight.kind, play.action, play.speed).flags.into_iter();
        let set = flags.filter(move |(_, frames)| frames.contains(&frame));
        set.map(move |(flag, _)| format!("The flag {flag} is set by {name} (frame {frame})"))
    });
    let each_tick = model.variables.iter().filter_map(|variable| {
        let cell = variable.each_tick.as_ref()?;
        Some(format!("Each tick begins with {} = {} ({})", variable.name, cell.text, cell.at))
    });
    let slots = fight.kind.slots().iter().map(|(slot, action)| match action {
        Some(action) => format!("The slot {slot} holds {}", model.actions[*action].name),
        None => format!("The slot {slot} is empty, so what names it is never ready, or fails"),
    });
    flags.chain(each_tick).chain(slots).try_for_each(|line| writeln!(out, "{}", plain(&line)))?;
    writeln!(out)
}

/// The locks of the tick's patterns and actions, and the cell in which to change each.
fn write_frame_data(fight: &Fight, out: &mut dyn Write) -> io::Result<()> {
    let plays = fight.was_playing.iter().chain(&fight.playing);
    let plays = BTreeMap::from_iter(plays.map(|it| ((it.action, it.speed.percent()), it.speed)));
    let rows = BTreeSet::from_iter(fight.was_running.iter().chain(&fight.running));
    let patterns = rows.into_iter().filter_map(|&row| fight.kind.outline.pattern(row));
    let patterns = Vec::from_iter(patterns.filter_map(|it| {
        Some((&it.name, &it.min_frames.as_ref()?.at, fight.kind.count(&it.min_frames).filter(|&ticks| ticks > 0)?))
    }));
    if plays.is_empty() && patterns.is_empty() {
        return Ok(());
    }
    let model = fight.kind.model;
    let has_flags = plays.keys().any(|&(action, _)| !model.actions[action].flags.is_empty());
    let headings = ["cell", "action", "frames", "locked", "marks", if has_flags { "flags" } else { "" }];
    let mut table = Table::new(&headings.map(|it| (it, Align::Left)));
    let range = |frames: &Range<u32>| match frames.end {
        u32::MAX => format!("{}..", frames.start),
        end => format!("{}..{}", frames.start, end - 1),
    };
    for (name, at, ticks) in patterns {
        table.push(vec![at.to_string(), format!("the pattern {name}"), String::new(), range(&(0..ticks))]);
    }
    for ((action, _), speed) in plays {
        let timing @ Timing { frames, at, locks, marks, flags, .. } = &Timing::new(fight.kind, action, speed);
        let cells = BTreeSet::from_iter(locks.iter().map(|lock| timing.cell(lock)).chain([*at]));
        table.push(vec![
            Vec::from_iter(cells.into_iter().map(ToString::to_string)).join(", "),
            format!("{}{}", model.actions[action].name, at_speed(speed)),
            frames.map_or("endless".into(), |frames| frames.to_string()),
            if locks.is_empty() { "never".into() } else { Vec::from_iter(locks.iter().map(range)).join(", ") },
            Vec::from_iter(marks.iter().map(|(frame, mark)| format!("{mark}@{frame}"))).join(", "),
            Vec::from_iter(flags.iter().map(|(flag, frames)| format!("{flag}@{}", range(frames)))).join(", "),
        ]);
    }
    writeln!(out)?;
    table.write(out)
}
