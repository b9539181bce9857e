//! Holds the longest delays to the waits in played fights.

use std::env;

use bt_rules::Status;
use bt_rules::eval::{Values, evaluate};
use bt_rules::model::Constant;
use bt_rules::trace::Finding;
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;
use fastrand::Rng;

use super::random_sheets::{Author, TICKS, TREES};
use super::{Delay, delays};
use crate::fight::Fight;
use crate::kind::MonsterKind;
use crate::scenario::{Columns, Scenario};
use crate::workbench::Workbench;

#[test]
fn no_fight_exceeds_the_longest_delay_and_many_reach_it() {
    let games = env::var("DELAY_GAMES").map_or(40, |count| count.parse().unwrap());
    let (mut limited, mut reached, mut unlimited) = (0, 0, 0);
    for seed in 0..games {
        let (folder, mut diagnostics) = (tempfile::tempdir().unwrap(), Diagnostics::default());
        Author(Rng::with_seed(seed)).write(folder.path());
        let workbench = Workbench::new(Project::load(folder.path(), &mut diagnostics));
        assert!(!diagnostics.has_errors(), "game {seed}: {diagnostics}");
        let file = folder.path().join("scenarios/T0.csv");
        let scenario = &Scenario::load(&MonsterKind::new(&workbench, 0), &file, Columns::All).unwrap()[0];
        for kind in (0..TREES).map(|monster| MonsterKind::new(&workbench, monster)) {
            let delays = delays(&kind);
            let waits = longest_waits(Fight::new(&kind, scenario, seed, TICKS), &delays);
            for (delay, wait) in delays.iter().zip(waits).filter(|&(_, wait)| wait > 0) {
                let Delay { node, rule, ticks, or_more, .. } = *delay;
                if or_more.is_some() {
                    unlimited += 1;
                } else if wait > ticks {
                    let (at, kept) = (kind.outline.nodes[node].at, folder.keep());
                    panic!("T{}, {rule} at {at}: waited {wait} ticks of at most {ticks}, in {kept:?}", kind.index);
                } else {
                    (limited, reached) = (limited + 1, reached + usize::from(wait == ticks));
                }
            }
        }
    }
    // A figure that is merely large, or always "or more", would pass the test above.
    assert!(reached * 4 > limited && limited > unlimited * 4, "{reached} of {limited} reached, {unlimited} unlimited");
}

fn longest_waits(mut fight: Fight, delays: &[Delay]) -> Vec<u32> {
    let (mut waits, mut longest) = (vec![0; delays.len()], vec![0; delays.len()]);
    while fight.advance() {
        for (index, delay) in delays.iter().enumerate() {
            waits[index] = if is_waiting(&fight, delay) { waits[index] + 1 } else { 0 };
            longest[index] = longest[index].max(waits[index]);
            // What decides has ended, so a wait on the next tick is a new one.
            let parent = fight.kind.outline.nodes[delay.node].parent;
            let decider = if matches!(delay.rule, "switch" | "timeout") { Some(delay.node) } else { parent };
            let has_ended = |finding| matches!(finding, Finding::Answered(Status::Success | Status::Failure));
            if fight.decisions.iter().any(|it| Some(it.node) == decider && has_ended(it.finding)) {
                waits[index] = 0;
            }
        }
    }
    longest
}

fn is_waiting(fight: &Fight, &Delay { node, rule, .. }: &Delay) -> bool {
    let outline = &fight.kind.outline;
    let found = |wanted: fn(Finding) -> bool| fight.decisions.iter().any(|it| it.node == node && wanted(it.finding));
    let Some(pattern) = outline.pattern(node) else {
        return match rule {
            "switch" | "timeout" => found(|finding| matches!(finding, Finding::Locked { .. })),
            _ => found(|finding| matches!(finding, Finding::Skipped { .. })),
        };
    };
    if rule == "cancel_when" {
        let values = Values { variables: &fight.outcome(), ..Values::default() };
        let holds = pattern.cancel_when.as_ref().and_then(|cell| evaluate(fight.kind.model, &cell.value, values));
        return holds == Some(Constant::Bool(true)) && fight.running.contains(&node);
    }
    let is_lower = |&row: &usize| {
        outline.nodes[row].parent == outline.nodes[node].parent
            && outline.pattern(row).is_some_and(|it| it.priority < pattern.priority)
    };
    found(|finding| matches!(finding, Finding::Ready { .. })) && fight.running.iter().any(is_lower)
}
