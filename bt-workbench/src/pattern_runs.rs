//! The stretches of a fight in which a pattern ran.

use bt_rules::Status;
use bt_rules::trace::Finding;

use super::fight::Fight;
use super::game::Verb;

/// One run of a pattern.
pub struct PatternRun {
    pub node: usize,
    pub since: u32,
    pub until: u32,
    pub cancelled: bool,
    /// It ended on the tick of its start, and started no action.
    pub empty: bool,
}

/// The running patterns, each with the tick of its start.
#[derive(Default)]
pub struct PatternRuns(Vec<(usize, u32)>);

impl PatternRuns {
    /// Reports the runs that the latest tick ended.
    pub fn follow(&mut self, fight: &Fight, mut report: impl FnMut(PatternRun)) {
        let outline = &fight.kind.outline;
        if fight.tick == fight.scenario.first_tick() {
            let rows = fight.was_running.iter().filter(|&&node| outline.pattern(node).is_some());
            self.0.extend(rows.map(|&row| (row, fight.started[row].min(fight.tick))));
        }
        let mut end = |open: &mut Vec<(usize, u32)>, node: usize, halted: bool| {
            let Some(index) = open.iter().position(|it| it.0 == node) else { return };
            // To halt a last step that has played all its frames takes nothing from the pattern.
            let last_step = outline.children(node).last();
            let complete =
                fight.events.iter().any(|it| it.verb == Verb::Done && Some(it.node) == last_step && it.frame > 0);
            let since = open.remove(index).1;
            let acted = || fight.events.iter().any(|it| it.verb == Verb::Start && outline.contains(node, it.node));
            let empty = since == fight.tick && !acted();
            report(PatternRun { node, since, until: fight.tick, cancelled: halted && !complete, empty });
        };
        for (index, decision) in fight.decisions.iter().enumerate() {
            match decision.finding {
                Finding::Started if fight.starts_too_late(index) => {}
                Finding::Started => {
                    end(&mut self.0, decision.node, true);
                    self.0.push((decision.node, fight.tick));
                }
                Finding::Answered(Status::Success | Status::Failure) => end(&mut self.0, decision.node, false),
                _ => {}
            }
        }
        while let Some(&(halted, _)) = self.0.iter().find(|(node, _)| !fight.running.contains(node)) {
            end(&mut self.0, halted, true);
        }
    }

    /// The runs that outlast the fight.
    pub fn unfinished(self, fight: &Fight) -> impl Iterator<Item = PatternRun> {
        let until = fight.tick + 1;
        self.0.into_iter().map(move |(node, since)| PatternRun { node, since, until, cancelled: false, empty: false })
    }
}
