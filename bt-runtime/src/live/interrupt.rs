//! What an interpreted agent plays, and ending that without the game's leaves, as [`crate::interrupt`] does.

use alloc::vec::Vec;

use bt_rules::interpreter::{Event, Output};
use bt_rules::model::Scope;
use bt_rules::timing::Speed;

use super::Interpreted;
use super::convert::{RustTrees, compiled_write};
use super::rust_tree::ListActions;
use crate::interrupt::{Ended, Owed, Play};
use crate::{Context, Events, Named, Playable, Roster};

impl<G: Roster> Interpreted<G> {
    /// Each running action, with the frame that it played on the last tick and its speed.
    pub fn playing<L>(&self) -> Vec<(G::Action, u32, u16)>
    where
        G: Playable<L>,
    {
        let (program, now) = (self.program(), self.header.now);
        let own =
            self.brain.playing(program, now).map(|it| (it.node, (G::Action::ALL[it.action], it.frame, it.percent)));
        let in_rust = self.brain.rust_runs(program).flat_map(|(node, tree, run)| {
            let actions = G::rust_tree(&tree.name, ListActions(run)).into_iter().flatten();
            actions
                .map(move |(action, since, percent)| (node, (action, now.wrapping_sub(since).wrapping_sub(1), percent)))
        });
        let mut all = Vec::from_iter(own.chain(in_rust));
        all.sort_by_key(|&(node, _)| node);
        all.into_iter().map(|(_, playing)| playing).collect()
    }

    /// The sheets' actions that it plays.
    pub fn plays(&self) -> Vec<Play<G::Action>> {
        let own = self.brain.playing(self.program(), self.header.now).map(|it| Play {
            action: G::Action::ALL[it.action],
            start: self.header.now.wrapping_sub(it.frame).wrapping_sub(1),
            speed: Speed::from_percent(it.percent).unwrap_or(Speed::NORMAL),
        });
        own.chain(self.plays_in_rust()).collect()
    }

    /// Whether it plays an action whose `on_cancel` writes a group variable.
    pub fn owes_pack(&self) -> bool {
        let model = &self.sheets.model;
        let effects = self.plays().into_iter().flat_map(|play| &model.actions[play.action.index()].on_cancel);
        effects.flat_map(|it| it.targets()).any(|variable| model.variables[variable].scope == Scope::Group)
    }

    /// Stops whatever runs, and runs the effects that end it. Writes to group variables stay in `out`.
    pub fn interrupt(
        &mut self,
        blackboard: &mut G::Blackboard,
        stats: &G::Stats,
        pack_size: i32,
        out: &mut Events<G>,
    ) -> Vec<Ended<G::Action>> {
        let (id, in_rust, mut own) = (self.header.id, self.plays_in_rust(), Output::default());
        self.despawned |= self.with_turn(blackboard, pack_size, |brain, turn| {
            brain.halt(turn, &mut (), &mut own);
            turn.despawning
        });
        out.writes.extend(own.writes.into_iter().map(|write| (id, compiled_write(write))));
        let mut ended = Vec::from_iter(own.events.into_iter().filter_map(|event| match event {
            Event::Done { action, frame } => Some(Ended { action: G::Action::ALL[action], frame, owed: Owed::Done }),
            Event::Cancel { action, frame } => {
                Some(Ended { action: G::Action::ALL[action], frame, owed: Owed::Cancel })
            }
            _ => None,
        }));
        let leaves = G::NoLeaves::default();
        let mut cx = Context::new(*blackboard, stats, &leaves, self.header, out);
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

    fn plays_in_rust(&self) -> Vec<Play<G::Action>> {
        let mut plays = Vec::new();
        for (_, tree, mut run) in self.brain.rust_runs(self.program()) {
            (RustTrees::of::<G>().find(tree).read_run)(&mut run, &mut |action, start, speed| {
                plays.extend(G::action_of_type(action).map(|action| Play { action, start, speed }));
            });
        }
        plays
    }
}
