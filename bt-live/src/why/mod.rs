//! Why an agent does what it does, as text: a trace of its next tick, played on a copy.

mod explain;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use bt_rules::Status;
use bt_rules::interpreter::{Agent, Context, Host, Note, Output};
use bt_rules::outline::Outline;
use bt_rules::trace::Finding;

use self::explain::{Explainer, Found, print};

/// `holds` answers for Rust conditions. Rust actions and trees are taken to go on, with the locks that `agent` has.
pub fn why(agent: &Agent, is_reloading: bool, holds: impl FnMut(usize, &Context) -> bool) -> String {
    let (program, mut copy) = (&agent.program, agent.clone());
    let (model, monster) = (&*program.model, &program.model.monsters[program.monster]);
    let mut text = format!("{}, before its tick {}", monster.key, agent.now);
    let values = model
        .variables
        .iter()
        .zip(&*agent.variables)
        .map(|(it, &value)| format!("{} {}", it.name, print(model, value)));
    _ = writeln!(text, ": {}", Vec::from_iter(values).join(", "));
    if agent.despawned {
        return text + "It has despawned.\n";
    }
    if is_reloading {
        text += "It plays the sheets from before the reload until it is unlocked.\n";
    }
    let mut trace = Trace { holds, findings: BTreeMap::new() };
    copy.tick_as(is_reloading, &mut trace, &mut Output::default());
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

struct Trace<F> {
    holds: F,
    findings: BTreeMap<usize, Vec<Found>>,
}

impl<F: FnMut(usize, &Context) -> bool> Host for Trace<F> {
    const TRACED: bool = true;

    fn note(&mut self, note: Note) {
        self.findings.entry(note.node).or_default().push((note.finding, note.variables.to_vec()));
    }

    fn condition(&mut self, condition: usize, cx: &Context) -> bool {
        (self.holds)(condition, cx)
    }
}
