//! One tick of a fight, node by node.

use std::collections::BTreeSet;
use std::io::{self, Write};

use bt_sheets::formula::print_constant;

use crate::failure::Failure;
use crate::fight::Fight;
use crate::game::Moment;
use crate::table::{Align, Table, plain};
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
    writeln!(out, "{}\n", plain(&format!("After tick {tick}: {}", values.join(", "))))?;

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

/// The locks of the tick's actions, and the cell in which to change each.
fn write_frame_data(fight: &Fight, out: &mut dyn Write) -> io::Result<()> {
    let actions = BTreeSet::from_iter(fight.was_playing.iter().chain(&fight.playing).map(|it| it.action));
    if actions.is_empty() {
        return Ok(());
    }
    let model = fight.kind.model;
    let mut table = Table::new(&["cell", "action", "frames", "locked", "marks"].map(|it| (it, Align::Left)));
    for index in actions {
        let (action, Timing { frames, at, locks }) = (&model.actions[index], Timing::new(fight.kind, index));
        let locks = Vec::from_iter(locks.iter().map(|lock| format!("{}..{}", lock.start, lock.end - 1)));
        let marks = Vec::from_iter(action.marks.iter().map(|it| format!("{}@{}", model.marks[it.name], it.frame)));
        table.push(vec![
            at.to_string(),
            action.name.clone(),
            frames.map_or("endless".into(), |frames| frames.to_string()),
            if locks.is_empty() { "never".into() } else { locks.join(", ") },
            marks.join(", "),
        ]);
    }
    writeln!(out)?;
    table.write(out)
}
