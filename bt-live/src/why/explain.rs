//! What one node found, in words.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;

use bt_rules::Status;
use bt_rules::interpreter::Agent;
use bt_rules::model::{Constant, Expr, Formula, Interrupt, Location, Model, NodeKind, Pattern};
use bt_rules::outline::{Kind, Outline};
use bt_rules::trace::{Finding, Obstacle};

/// With the variables at that moment.
pub type Found = (Finding, Vec<Constant>);

pub struct Explainer<'a> {
    pub model: &'a Model,
    pub stats: &'a [Option<Constant>],
    pub before: &'a Agent,
    pub after: &'a Agent,
    pub outline: &'a Outline<'a>,
}

impl<'a> Explainer<'a> {
    /// What the node does, and the cell that decides it.
    pub fn explain(&self, node: usize, findings: &[Found]) -> (String, &'a Location) {
        let (entry, at, mut parts) = (&self.outline.nodes[node], Cell::new(None), Vec::new());
        let limit = |cell: Option<&'a Formula>, sentence: String| {
            at.set(cell.map(|cell| &cell.at));
            sentence
        };
        let was_chosen = findings.iter().any(|it| matches!(it.0, Finding::Answered(_)));
        for (finding, variables) in findings {
            let quote = |cell: Option<&'a Formula>, verdict: &str| {
                let quoted =
                    |cell: &Formula| format!("`{}` {verdict}{}", cell.text, self.values(" with", cell, variables));
                limit(cell, cell.map_or(verdict.into(), quoted))
            };
            let row: Option<&'a Pattern> = self.outline.pattern(node);
            let cell = |pick: fn(&'a Pattern) -> &'a Option<Formula>| row.and_then(|row| pick(row).as_ref());
            let part = match (*finding, entry.kind) {
                (Finding::Ready { .. } | Finding::Blocked(_), Kind::Row(_)) if was_chosen => continue,
                (Finding::Ready { .. }, Kind::Row(row)) => self.why_not_chosen(node, row),
                (Finding::Blocked(obstacle), _) => match obstacle {
                    Obstacle::Cooldown { until } => {
                        limit(cell(|it| &it.cooldown), format!("cools down until tick {until}"))
                    }
                    Obstacle::FirstDelay { until } => {
                        limit(cell(|it| &it.first_delay), format!("is delayed until tick {until}"))
                    }
                    Obstacle::Uses => limit(cell(|it| &it.uses), "has no uses left".into()),
                    Obstacle::NoRepeat { others } => {
                        limit(cell(|it| &it.no_repeat), format!("waits for {others} other patterns to end"))
                    }
                    Obstacle::When => quote(cell(|it| &it.when), "is false"),
                    Obstacle::CancelWhen => quote(cell(|it| &it.cancel_when), "is true, and would cancel it"),
                    Obstacle::Weight => quote(cell(|it| &it.weight), "gives it no weight"),
                },
                (Finding::Skipped { until }, _) => format!("is skipped for a lock that lasts until tick {until}"),
                (Finding::Locked { until }, _) => format!("what runs in it is locked until tick {until}"),
                (Finding::Omitted, _) => quote(entry.condition, "is false, so it is left out"),
                (Finding::Picked(holds), Kind::Node(NodeKind::Dynamic(it))) => quote(Some(it), &format!("is {holds}")),
                (Finding::Despawning, _) => "can't start after `despawn`".into(),
                (Finding::Started, _) => "starts".into(),
                (Finding::Interrupted, _) => "is interrupted".into(),
                (Finding::GaveUp, _) => quote(cell(|it| &it.cancel_when), "is true, so it is cancelled"),
                (Finding::Answered(status), Kind::Node(NodeKind::Condition(it))) => {
                    quote(Some(it), &format!("is {}", status == Status::Success))
                }
                (Finding::Answered(Status::Running), Kind::Action(action)) => {
                    let (action, playing) =
                        (&self.model.actions[action], self.after.playing().find(|it| it.node == node));
                    let end = match (&action.until, &action.frames) {
                        (Some(until), _) => limit(
                            Some(until),
                            format!(", until `{}`{}", until.text, self.values("; it has", until, variables)),
                        ),
                        _ if playing.is_some_and(|it| it.is_kept) => ", with its frames from before the reload".into(),
                        (None, Some(frames)) => format!(", and its `frames` are `{}`", frames.text),
                        (None, None) if action.code => ", until the game's Rust ends it".into(),
                        (None, None) => ", and has no end of its own".into(),
                    };
                    at.set(at.get().or(action.frames.as_ref().map(|it| &it.at)).or(Some(&action.at)));
                    format!("plays frame {}{end}", playing.map_or(0, |it| it.frame))
                }
                (Finding::Answered(Status::Running), Kind::Rust) => "is up to the game's Rust".into(),
                (Finding::Answered(Status::Running), _) => match self.before.brain.patterns().find(|it| it.0 == node) {
                    Some((_, since)) if parts.is_empty() => format!("has run since tick {since}"),
                    _ if parts.is_empty() => "runs".into(),
                    _ => continue,
                },
                (Finding::Answered(Status::Success), _) => "succeeds".into(),
                (Finding::Answered(Status::Failure), _) => "fails".into(),
                _ => continue,
            };
            parts.push(part);
        }
        parts.dedup();
        (if parts.is_empty() { "is halted".into() } else { parts.join("; ") }, at.get().unwrap_or(entry.at))
    }

    fn why_not_chosen(&self, node: usize, row: &Pattern) -> String {
        let is_sibling =
            |&(other, _): &(usize, u32)| self.outline.nodes[other].parent == self.outline.nodes[node].parent;
        match self.after.brain.patterns().find(is_sibling).and_then(|(other, _)| self.outline.pattern(other)) {
            Some(other) if other.priority >= row.priority => format!("is ready, but doesn't outrank {}", other.name),
            Some(other) if row.interrupt == Interrupt::Never => {
                format!("is ready, but never interrupts {}", other.name)
            }
            Some(other) => format!("is ready, and waits for the lock of {}", other.name),
            None => "is ready, but another was chosen".into(),
        }
    }

    /// What a cell reads, as in `hp 40, reach 3`, after `lead`.
    fn values(&self, lead: &str, cell: &Formula, variables: &[Constant]) -> String {
        let model = self.model;
        let values = model.terms(&cell.value).filter_map(|term| match *term {
            Expr::Variable(it) => Some(format!("{} {}", model.variables[it].name, print(model, variables[it]))),
            Expr::Previous(it) => {
                Some(format!("prev({}) {}", model.variables[it].name, print(model, self.before.variables.previous[it])))
            }
            Expr::Stat(it) => Some(format!("{} {}", model.stats[it].name, print(model, self.stats[it]?))),
            _ => None,
        });
        let values = Vec::from_iter(BTreeSet::from_iter(values));
        if values.is_empty() { String::new() } else { format!("{lead} {}", values.join(", ")) }
    }
}

pub fn print(model: &Model, value: Constant) -> String {
    match value {
        Constant::Int(value) => value.to_string(),
        Constant::Float(value) => value.to_string(),
        Constant::Bool(value) => value.to_string(),
        Constant::Member(id, member) => model.enums[id].members[member].name.clone(),
        Constant::Id(0) => "none".into(),
        Constant::Id(id) => id.to_string(),
    }
}
