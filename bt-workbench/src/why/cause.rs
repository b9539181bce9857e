//! What halted an action.

use bt_rules::Status;
use bt_rules::model::NodeKind;
use bt_rules::trace::Finding;

use crate::fight::Fight;
use crate::game::Verb;
use crate::outline::Kind;

/// One of the tick's cancels in full: its frame, its cause, and the mark that it forestalls.
pub fn cancellation(fight: &Fight, index: usize) -> String {
    let (model, event) = (fight.kind.model, fight.events[index]);
    // A Parallel may halt an action that has already played this frame.
    let was_ticked = fight.events[..index].iter().any(|it| it.node == event.node && matches!(it.verb, Verb::Mark(_)));
    let missed = model.actions[event.action].marks.iter().find(|it| it.frame >= event.frame + u32::from(was_ticked));
    let missed = missed.map(|mark| format!(", before its {} at frame {}", model.marks[mark.name], mark.frame));
    format!("cancelled at frame {} {}{}", event.frame, cause(fight, index), missed.unwrap_or_default())
}

/// Ends the sentence "Slam is cancelled", for one of the tick's events.
pub(super) fn cause(fight: &Fight, event: usize) -> String {
    let (outline, next) = (&fight.kind.outline, fight.decision_after(event));
    let Some(decision) = fight.decisions.get(next) else { return "by the despawn".into() };
    // The next decision is made in or below the node that halted the action.
    let halted = fight.events[event].node;
    let is_decider = |&node: &usize| outline.contains(node, decision.node) && outline.pattern(node).is_none();
    let decider = outline.lineage(halted).find(is_decider).unwrap_or(0);
    let name = outline.nodes[decider].name;
    match outline.nodes[decider].kind {
        Kind::Table => by_table(fight, decider, next),
        Kind::Node(NodeKind::Dynamic(condition)) => {
            let holds = outline.contains(decider + 1, halted);
            format!("as Dynamic's condition turns {holds}: {}", fight.evidence(next, &condition.value, holds))
        }
        Kind::Node(NodeKind::Timeout(_)) => "by its Timeout".into(),
        Kind::Node(NodeKind::Parallel { .. }) => "as its Parallel has decided".into(),
        Kind::Rust => format!("inside {name}"),
        _ if decision.node != decider => format!("by {}", outline.nodes[decision.node].name),
        _ => by_guard(fight, next).unwrap_or_else(|| format!("by its {name}")),
    }
}

fn by_table(fight: &Fight, table: usize, next: usize) -> String {
    let outline = &fight.kind.outline;
    let halt = &fight.decisions[next.saturating_sub(1)];
    let mut later = fight.decisions[next..].iter().take_while(|it| it.node != table);
    let successor = later.find(|it| it.finding == Finding::Started && outline.nodes[it.node].parent == Some(table));
    match (halt.finding, outline.pattern(halt.node).and_then(|it| it.cancel_when.as_ref()), successor) {
        (Finding::GaveUp, Some(it), _) => format!("by its cancel_when: {}", fight.evidence(next - 1, &it.value, true)),
        (.., Some(successor)) => format!("by {}", outline.nodes[successor.node].name),
        _ => format!("by {}", outline.nodes[table].name),
    }
}

/// The last leaf that answered before a reactive node halted its later child.
fn by_guard(fight: &Fight, next: usize) -> Option<String> {
    let nodes = &fight.kind.outline.nodes;
    let index = fight.decisions[..next].iter().rposition(|it| nodes[it.node].end == it.node + 1)?;
    let leaf = fight.decisions[index];
    Some(match nodes[leaf.node].kind {
        Kind::Node(NodeKind::Condition(guard)) => {
            let holds = leaf.finding == Finding::Answered(Status::Success);
            format!("as a guard turns {holds}: {}", fight.evidence(index, &guard.value, holds))
        }
        _ => format!("by {}", nodes[leaf.node].name),
    })
}
