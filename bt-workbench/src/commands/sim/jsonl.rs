//! A fight as JSON lines.

use std::io::{self, Write};

use bt_rules::timing::Speed;
use serde_json::json;

use crate::fight::{Difference, Event, Fight};
use crate::game::{Verb, status_name};

pub fn write(fight: &mut Fight, with_status: bool, out: &mut dyn Write) -> io::Result<()> {
    while fight.advance() {
        let (tick, (status, before_answer)) = (fight.tick, fight.answer());
        if let Some(Difference { was, now, .. }) = fight.difference.as_ref().filter(|it| it.tick == tick) {
            writeln!(out, "{}", json!({ "tick": tick, "event": "difference", "was": was, "now": now }))?;
        }
        let (own, of_despawn) = fight.events.split_at(before_answer);
        own.iter().try_for_each(|event| write_event(fight, event, out))?;
        if with_status {
            writeln!(out, "{}", json!({ "tick": tick, "event": "status", "status": status_name(status) }))?;
        }
        of_despawn.iter().try_for_each(|event| write_event(fight, event, out))?;
        if fight.despawned {
            writeln!(out, "{}", json!({ "tick": tick, "event": "despawn" }))?;
        }
    }
    Ok(())
}

fn write_event(fight: &Fight, event: &Event, out: &mut dyn Write) -> io::Result<()> {
    let model = fight.kind.model;
    let action = &model.actions[event.action].name;
    let mut line = json!({ "tick": fight.tick, "event": event.verb.name(), "action": action, "frame": event.frame });
    if let Verb::Mark(mark) = event.verb {
        line["mark"] = json!(model.marks[mark]);
    } else if event.verb == Verb::Start && event.speed != Speed::NORMAL {
        line["speed"] = json!(event.speed.percent());
    }
    writeln!(out, "{line}")
}
