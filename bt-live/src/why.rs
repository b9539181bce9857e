//! Why an agent does what it does, as text: a trace of its next tick, played on a copy.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;

use bt_rules::Status;
use bt_rules::interpreter::{Agent, Context, Host, Note, Output};
use bt_rules::model::{Constant, Expr, Formula, Location, Model, NodeKind, Pattern};
use bt_rules::outline::{Kind, Outline};
use bt_rules::trace::{Finding, Obstacle};

/// `game` is only asked conditions and locks: Rust actions and trees are taken to go on.
pub fn why(agent: &Agent, game: &mut impl Host) -> String {
    let (program, mut copy) = (agent.program(), agent.clone());
    let (model, monster) = (&*program.model, &program.model.monsters[program.monster]);
    let mut text = format!("{}, before its tick {}", monster.key, agent.now);
    let values = model.variables.iter().zip(&agent.variables).map(|(it, &value)| format!("{} {}", it.name, print(model, value)));
    _ = writeln!(text, ": {}", Vec::from_iter(values).join(", "));
    if agent.despawned {
        return text + "It has despawned.\n";
    }
    if agent.is_reloading() {
        text += "It plays the sheets from before the reload until it is unlocked.\n";
        copy.reload(program);
    }
    copy.ask_rust_locks(game);
    let mut trace = Trace { game, findings: BTreeMap::new() };
    copy.tick(&mut trace, &mut Output::default());
    let (outline, after) = (Outline::new(model, monster.tree), &copy);
    let explainer = Explainer { model, stats: &monster.stats, before: agent, after, outline: &outline };
    let running = BTreeSet::from_iter(agent.playing().flat_map(|it| outline.lineage(it.node)));
    for node in trace.findings.keys().flat_map(|&node| outline.lineage(node)).chain(running).collect::<BTreeSet<_>>() {
        let findings = trace.findings.get(&node).map_or(&[][..], Vec::as_slice);
        let (sentence, at) = explainer.explain(node, findings);
        let sign = if findings.iter().any(|it| it.0 == Finding::Answered(Status::Running)) { '>' } else { ' ' };
        let indent = "  ".repeat(outline.lineage(node).count() - 1);
        _ = writeln!(text, "{sign} {indent}{}: {sentence} ({at})", outline.nodes[node].name);
    }
    text
}

/// With the variables at that moment.
type Found = (Finding, Vec<Constant>);

struct Trace<'a, H> {
    game: &'a mut H,
    findings: BTreeMap<usize, Vec<Found>>,
}

impl<H: Host> Host for Trace<'_, H> {
    const TRACED: bool = true;

    fn note(&mut self, note: Note) {
        self.findings.entry(note.node).or_default().push((note.finding, note.variables.to_vec()));
    }

    fn condition(&mut self, condition: usize, cx: &Context) -> bool {
        self.game.condition(condition, cx)
    }
}

struct Explainer<'a> {
    model: &'a Model,
    stats: &'a [Option<Constant>],
    before: &'a Agent,
    after: &'a Agent,
    outline: &'a Outline<'a>,
}

impl<'a> Explainer<'a> {
    /// What the node does, and the cell that decides it.
    fn explain(&self, node: usize, findings: &[Found]) -> (String, &'a Location) {
        let (entry, mut at, mut parts) = (&self.outline.nodes[node], None, Vec::new());
        let was_chosen = findings.iter().any(|it| matches!(it.0, Finding::Answered(_)));
        for (finding, variables) in findings {
            let mut quote = |cell: Option<&'a Formula>, verdict: &str| {
                at = cell.map(|cell| &cell.at);
                cell.map_or(verdict.into(), |cell| format!("`{}` {verdict}{}", cell.text, self.values(cell, variables)))
            };
            let row: Option<&'a Pattern> = self.outline.pattern(node);
            let cell = |pick: fn(&'a Pattern) -> &'a Option<Formula>| row.and_then(|row| pick(row).as_ref());
            let part = match (*finding, entry.kind) {
                (Finding::Ready { .. } | Finding::Blocked(_), Kind::Row(_)) if was_chosen => continue,
                (Finding::Ready { .. }, _) => "is ready, but is outranked or has to wait".into(),
                (Finding::Blocked(obstacle), _) => match obstacle {
                    Obstacle::Cooldown { until } => quote(cell(|it| &it.cooldown), &format!("cools down until tick {until}")),
                    Obstacle::FirstDelay { until } => quote(cell(|it| &it.first_delay), &format!("delays it until tick {until}")),
                    Obstacle::Uses => quote(cell(|it| &it.uses), "uses are spent"),
                    Obstacle::NoRepeat { others } => format!("waits for {others} other patterns to end"),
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
                    let (action, playing) = (&self.model.actions[action], self.after.playing().find(|it| it.node == node));
                    let end = match (&action.until, &action.frames) {
                        (Some(_), _) => format!(", until {}", quote(action.until.as_ref(), "is true")),
                        (None, Some(frames)) => format!(", and its `frames` are `{}`", frames.text),
                        (None, None) if action.code => ", until the game's Rust ends it".into(),
                        (None, None) => ", and has no end of its own".into(),
                    };
                    at = at.or(action.frames.as_ref().map(|it| &it.at)).or(Some(&action.at));
                    format!("plays frame {}{end}", playing.map_or(0, |it| it.frame))
                }
                (Finding::Answered(Status::Running), Kind::Rust) => "is up to the game's Rust".into(),
                (Finding::Answered(Status::Running), _) => match self.before.patterns().find(|it| it.0 == node) {
                    Some((_, since)) if parts.is_empty() => format!("has run since tick {since}"),
                    _ => "runs".into(),
                },
                (Finding::Answered(Status::Success), _) => "succeeds".into(),
                (Finding::Answered(Status::Failure), _) => "fails".into(),
                _ => continue,
            };
            parts.push(part);
        }
        parts.dedup();
        (if parts.is_empty() { "is halted".into() } else { parts.join("; ") }, at.unwrap_or(entry.at))
    }

    /// What a cell reads, as in ` with hp 40, reach 3`.
    fn values(&self, cell: &Formula, variables: &[Constant]) -> String {
        let model = self.model;
        let values = model.terms(&cell.value).filter_map(|term| match *term {
            Expr::Variable(it) => Some(format!("{} {}", model.variables[it].name, print(model, variables[it]))),
            Expr::Previous(it) => Some(format!("prev({}) {}", model.variables[it].name, print(model, self.before.previous[it]))),
            Expr::Stat(it) => Some(format!("{} {}", model.stats[it].name, print(model, self.stats[it]?))),
            _ => None,
        });
        let values = Vec::from_iter(BTreeSet::from_iter(values));
        if values.is_empty() { String::new() } else { format!(" with {}", values.join(", ")) }
    }
}

fn print(model: &Model, value: Constant) -> String {
    match value {
        Constant::Int(value) => value.to_string(),
        Constant::Float(value) => value.to_string(),
        Constant::Bool(value) => value.to_string(),
        Constant::Member(id, member) => model.enums[id].members[member].name.clone(),
        Constant::Id(0) => "none".into(),
        Constant::Id(id) => id.to_string(),
    }
}
