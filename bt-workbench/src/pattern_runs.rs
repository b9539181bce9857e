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
}

/// The running patterns, each with the tick of its start.
#[derive(Default)]
pub struct PatternRuns(Vec<(usize, u32)>);

impl PatternRuns {
    /// Reports the runs that the latest tick ended.
    pub fn follow(&mut self, fight: &Fight, mut report: impl FnMut(PatternRun)) {
        let outline = &fight.kind.outline;
        let mut end = |open: &mut Vec<(usize, u32)>, node: usize, halted: bool| {
            let Some(index) = open.iter().position(|it| it.0 == node) else { return };
            // To halt a last step that has played all its frames takes nothing from the pattern.
            let last_step = outline.children(node).last();
            let complete =
                fight.events.iter().any(|it| it.verb == Verb::Done && Some(it.node) == last_step && it.frame > 0);
            report(PatternRun { node, since: open.remove(index).1, until: fight.tick, cancelled: halted && !complete });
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
        self.0.into_iter().map(|(node, since)| PatternRun { node, since, until: fight.tick + 1, cancelled: false })
    }
}
