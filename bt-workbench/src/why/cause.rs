//! What halted an action.
//!
//! A halt has no finding of its own, but the trace brackets it: the node that halts says so just before, or else
//! makes the next decision, itself or below.

use bt_rules::Status;
use bt_rules::model::NodeKind;
use bt_rules::outline::Kind;
use bt_rules::trace::{Finding, Obstacle};

use crate::fight::Fight;
use crate::game::Verb;
use crate::timing::Timing;

/// One of the tick's cancels in full: its frame, its cause, and the mark that it forestalls.
pub fn cancellation(fight: &Fight, index: usize) -> String {
    let event = fight.events[index];
    // A Parallel may halt an action that has already played this frame.
    let was_ticked = fight.events[..index].iter().any(|it| it.node == event.node && matches!(it.verb, Verb::Mark(_)));
    let mut marks = Timing::new(fight.kind, event.action, event.speed).marks.into_iter();
    let missed = marks.find(|&(frame, _)| frame >= event.frame + u32::from(was_ticked));
    let missed = missed.map(|(frame, mark)| format!(", before its {mark} at frame {frame}"));
    format!("cancelled at frame {} {}{}", event.frame, cause(fight, index), missed.unwrap_or_default())
}

/// Ends the sentence "Slam is cancelled", for one of the tick's events.
pub(super) fn cause(fight: &Fight, event: usize) -> String {
    let (outline, halted, next) = (&fight.kind.outline, fight.events[event].node, fight.decision_after(event));
    if event < fight.halted_by_game {
        return "by the game, between two ticks".into();
    }
    let Some(after) = fight.decisions.get(next) else { return "by the despawn".into() };
    if let Some(cause) = next.checked_sub(1).and_then(|before| announced(fight, before, halted)) {
        return cause;
    }
    let name = outline.nodes[after.node].name;
    match outline.nodes[after.node].kind {
        Kind::Rust if after.node == halted => format!("inside {name}"),
        // An action that starts, alone or in a tree written in Rust, halts what it replaces.
        _ if !outline.contains(after.node, halted) => format!("by {name}"),
        Kind::Node(NodeKind::Timeout(_)) => "by its Timeout".into(),
        // A reactive node, right after an earlier child has answered.
        _ => by_answer(fight, next.saturating_sub(1)),
    }
}

/// The cause, if this decision says that `halted` is about to be halted.
fn announced(fight: &Fight, index: usize, halted: usize) -> Option<String> {
    let (outline, decision) = (&fight.kind.outline, fight.decisions[index]);
    let in_child =
        |child: usize| outline.children(decision.node).nth(child).is_some_and(|it| outline.contains(it, halted));
    match (decision.finding, outline.nodes[decision.node].kind) {
        (Finding::Halts { child }, _) if in_child(child as usize) => Some("as its Parallel has decided".into()),
        (Finding::Picked(holds), Kind::Node(NodeKind::Dynamic(condition))) if in_child((!holds).into()) => {
            Some(format!("as Dynamic's condition turns {holds}: {}", fight.evidence(index, &condition.value, holds)))
        }
        (Finding::GaveUp, Kind::Row(pattern)) if outline.contains(decision.node, halted) => {
            Some(format!("by its cancel_when: {}", fight.evidence(index, &pattern.cancel_when.as_ref()?.value, true)))
        }
        (Finding::Interrupted, _) if outline.contains(decision.node, halted) => {
            let successor = fight.decisions[index..].iter().find(|it| it.finding == Finding::Started)?;
            Some(format!("by {}", outline.nodes[successor.node].name))
        }
        _ => None,
    }
}

/// Follows an answer down to the node that it came from: a node answers right after the child that settles it.
fn by_answer(fight: &Fight, mut index: usize) -> String {
    let (outline, decisions) = (&fight.kind.outline, &fight.decisions);
    let is_from_below = |index: usize| {
        let (before, node) = (decisions[index - 1], decisions[index].node);
        matches!(before.finding, Finding::Answered(_)) && outline.nodes[before.node].parent == Some(node)
    };
    while index > 0 && is_from_below(index) {
        index -= 1;
    }
    let (source, entry) = (decisions[index], &outline.nodes[decisions[index].node]);
    let reason = decisions[..index].last().filter(|it| it.node == source.node).map(|it| it.finding);
    match (entry.kind, source.finding, reason) {
        (.., Some(Finding::Omitted)) => format!("as {} is skipped", entry.name),
        (.., Some(Finding::Blocked(Obstacle::Cooldown { .. }))) => format!("as the Cooldown at {} fails", entry.at),
        (Kind::Node(NodeKind::Condition(guard)), Finding::Answered(status), _) => {
            let holds = status == Status::Success;
            format!("as a guard turns {holds}: {}", fight.evidence(index, &guard.value, holds))
        }
        (_, Finding::Answered(Status::Failure), _) => format!("as {} fails", entry.name),
        _ => format!("by {}", entry.name),
    }
}
