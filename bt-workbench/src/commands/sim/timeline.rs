//! A fight as a timeline for people.

use std::io::{self, Write};

use bt_rules::model::{Constant, Scope};
use bt_rules::outline::{Entry, Kind};
use bt_rules::trace::Finding;
use bt_sheets::formula::print_constant;

use crate::fight::Fight;
use crate::game::{Verb, status_name};
use crate::table::{Align, Columns, at_speed};
use crate::why::{self, Why};

/// The pattern, the action, and what happens.
type Line = [String; 3];

pub fn write(fight: &mut Fight, with_status: bool, out: &mut dyn Write) -> io::Result<()> {
    let outline = &fight.kind.outline;
    let has_patterns = outline.nodes.iter().any(|node| matches!(node.kind, Kind::Table));
    let headings = ["  tick", if has_patterns { "pattern" } else { "" }, "action", "what happens"];
    let mut columns =
        Columns::new(&headings.map(|it| (it, if it == headings[0] { Align::Right } else { Align::Left })));
    for (index, node) in outline.nodes.iter().enumerate() {
        match node.kind {
            Kind::Row(_) => columns.make_room(1, &outline.pattern_path(index)),
            Kind::Action(_) => columns.make_room(2, node.name),
            _ => {}
        }
    }
    columns.write(out, &headings)?;

    let (mut held, mut flags) = (Vec::new(), Vec::new());
    while fight.advance() {
        let mut lines = Vec::from_iter(inputs(fight));
        lines.extend(changed_flags(fight, &mut flags));
        let difference = fight.difference.as_ref().filter(|it| it.tick == fight.tick);
        lines.extend(difference.map(|it| remark(format!("* differs from the recording, where {}", it.was))));
        lines.extend(newly_held(fight, &mut held));
        let (status, before_answer) = fight.answer();
        lines.extend((0..before_answer).map(|index| event(fight, index)));
        lines.extend(with_status.then(|| remark(format!("status: {}", status_name(status)))));
        lines.extend((before_answer..fight.events.len()).map(|index| event(fight, index)));
        lines.extend(fight.despawned.then(|| remark("despawn".into())));
        for (index, [pattern, action, what]) in lines.into_iter().enumerate() {
            let tick = if index == 0 { fight.tick.to_string() } else { String::new() };
            columns.write(out, &[tick, pattern, action, what])?;
        }
    }
    Ok(())
}

fn remark(text: String) -> Line {
    [String::new(), String::new(), text]
}

fn inputs(fight: &Fight) -> Option<Line> {
    let model = fight.kind.model;
    let answers = fight.rows.iter().flat_map(|row| &row.answers);
    let answers = answers.map(|&(part, answer)| format!("{} = {}", part.name(model), part.spell(answer)));
    let writes = (fight.writes.iter())
        .map(|&(variable, value)| format!("{} = {}", model.variables[variable].name, print_constant(model, value)));
    Some(remark(format!("> {}", writes.chain(answers).reduce(|all, next| format!("{all}, {next}"))?)))
}

/// The flags that this tick sees, if they aren't those of the last, which are in `flags`.
fn changed_flags<'a>(fight: &Fight<'a>, flags: &mut Vec<&'a str>) -> Option<Line> {
    let variables = fight.kind.model.variables.iter().zip(fight.outcome());
    let set = variables.filter(|(variable, value)| variable.scope == Scope::Flag && *value == Constant::Bool(true));
    let before = std::mem::replace(flags, set.map(|(variable, _)| &*variable.name).collect());
    (before != *flags)
        .then(|| remark(format!("flags: {}", if flags.is_empty() { "none".into() } else { flags.join(", ") })))
}

/// What a lock holds up from this tick on. `held` has the nodes that it held up on the last.
fn newly_held(fight: &Fight, held: &mut Vec<usize>) -> Vec<Line> {
    let (outline, before) = (&fight.kind.outline, std::mem::take(held));
    if !fight.decisions.iter().any(|it| matches!(it.finding, Finding::Locked { .. } | Finding::Skipped { .. })) {
        return Vec::new();
    }
    let verdicts = Why::new(fight).verdicts().into_iter().filter(|(_, verdict)| verdict.held);
    let fresh = verdicts.inspect(|&(node, _)| held.push(node)).filter(|(node, _)| !before.contains(node));
    let subject = |entry: &Entry| match entry.kind {
        Kind::Node(_) => format!("! {} at {}", entry.name, entry.at),
        _ => format!("! {}", entry.name),
    };
    fresh.map(|(node, verdict)| remark(verdict.sentence(&subject(&outline.nodes[node]), fight.tick))).collect()
}

fn event(fight: &Fight, index: usize) -> Line {
    let (model, event) = (fight.kind.model, fight.events[index]);
    let frame = event.frame;
    let what = match event.verb {
        Verb::Start => format!("start{}", at_speed(event.speed)),
        Verb::Mark(mark) => format!("mark {} at frame {frame}", model.marks[mark]),
        Verb::Done => format!("done at frame {frame}"),
        Verb::Fail => format!("fails at frame {frame}"),
        Verb::Cancel => why::cancellation(fight, index),
    };
    [fight.kind.outline.pattern_path(event.node), model.actions[event.action].name.clone(), what]
}
