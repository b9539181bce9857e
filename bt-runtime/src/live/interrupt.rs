//! Ending an interpreted agent's actions without the game's leaves, as [`crate::interrupt`] does for a compiled one.

use alloc::vec::Vec;

use bt_rules::interpreter::{Agent, Event};
use bt_rules::model::Scope;
use bt_rules::timing::Speed;

use super::convert::{RustTrees, compiled_write};
use super::{Interpreted, Interpreter};
use crate::interrupt::{Ended, Owed, Play};
use crate::{Context, Events, Named, Roster};

impl<G: Roster> Interpreted<G> {
    /// The sheets' actions that it plays.
    pub fn plays(&mut self, interpreter: &mut Interpreter) -> Vec<Play<G::Action>> {
        self.with_brain(interpreter, |agent| {
            let own = agent.playing().map(|it| Play {
                action: G::Action::ALL[it.action],
                start: agent.now.wrapping_sub(it.frame).wrapping_sub(1),
                speed: Speed::from_percent(it.percent).unwrap_or(Speed::NORMAL),
            });
            own.chain(plays_in_rust::<G>(agent)).collect()
        })
    }

    /// Whether it plays an action whose `on_cancel` writes a group variable.
    pub fn owes_pack(&mut self, interpreter: &mut Interpreter) -> bool {
        let model = &self.sheets.model;
        let effects =
            self.plays(interpreter).into_iter().flat_map(|play| &model.actions[play.action.index()].on_cancel);
        effects.flat_map(|it| it.targets()).any(|variable| model.variables[variable].scope == Scope::Group)
    }

    /// Stops whatever runs, and runs the effects that end it. Writes to group variables stay in `out`.
    pub fn interrupt(
        &mut self,
        blackboard: &mut G::Blackboard,
        pack_size: i32,
        interpreter: &mut Interpreter,
        out: &mut Events<G>,
    ) -> Vec<Ended<G::Action>> {
        let (id, mut ended) = (self.header.id, Vec::new());
        let in_rust = self.with_variables(blackboard, pack_size, interpreter, |it, _| {
            let in_rust = plays_in_rust::<G>(&it.agent);
            it.agent.halt(&mut (), &mut it.out);
            out.writes.extend(it.out.writes.drain(..).map(|write| (id, compiled_write(write))));
            ended.extend(it.out.events.drain(..).filter_map(|event| match event {
                Event::Done { action, frame } => {
                    Some(Ended { action: G::Action::ALL[action], frame, owed: Owed::Done })
                }
                Event::Cancel { action, frame } => {
                    Some(Ended { action: G::Action::ALL[action], frame, owed: Owed::Cancel })
                }
                _ => None,
            }));
            in_rust
        });
        let leaves = G::NoLeaves::default();
        let mut cx = Context::new(*blackboard, self.stats(), &leaves, self.header, out);
        ended.extend(in_rust.into_iter().map(|Play { action, start, speed }| {
            let frame = cx.now().wrapping_sub(start);
            Ended {
                action,
                frame,
                owed: if G::end_action(action, frame, speed, &mut cx) { Owed::Done } else { Owed::Cancel },
            }
        }));
        G::set_flags(&mut cx.blackboard, 0);
        (*blackboard, self.despawned) = (cx.blackboard, self.despawned | cx.despawning);
        ended
    }
}

fn plays_in_rust<G: Roster>(agent: &Agent) -> Vec<Play<G::Action>> {
    let mut plays = Vec::new();
    for (_, tree, mut run) in agent.rust_runs() {
        (RustTrees::of::<G>().find(tree).read_run)(&mut run, &mut |action, start, speed| {
            plays.extend(G::action_of_type(action).map(|action| Play { action, start, speed }));
        });
    }
    plays
}
