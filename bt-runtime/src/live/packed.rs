//! An interpreted agent as plain data, for an [`Agent`](crate::Agent) that is on its own.

use alloc::vec::Vec;

use bt_live::recording::StepKind;
use bt_rules::interpreter::Carried;
use bt_rules::model::Constant;

use super::convert::RustTrees;
use super::rust_tree::ListActions;
use super::{Interpreted, Interpreter, Sheets, Surroundings};
use crate::body::Body;
use crate::{Events, Named, Playable, Roster, Status};

#[derive(Clone, Copy)]
pub struct Packed<G: Roster> {
    monster: G::Monster,
    sheets: &'static Sheets<G>,
    latest: &'static Sheets<G>,
    /// Begins with the [`Contents`], as postcard.
    room: G::Room,
}

type Contents = (Vec<u8>, Carried, Vec<Constant>);

impl<G: Roster> Packed<G> {
    pub fn new(mut agent: Interpreted<G>, interpreter: &mut Interpreter) -> Self {
        let (mut room, rust) = (G::ROOM, RustTrees::of::<G>());
        let (brain, carried) = agent.with_brain(interpreter, |it| (it.save_brain_with(Some(&rust)), it.carried()));
        // A patch is refused unless its brains fit. The frames of many actions from before a reload may not.
        let fits = [carried, Carried::default()]
            .iter()
            .any(|carried| postcard::to_slice(&(&brain, carried, &agent.extras), room.as_mut()).is_ok());
        assert!(fits, "the state of a tree written in Rust is saved as many more bytes than it takes");
        Self { monster: agent.monster, sheets: agent.sheets, latest: agent.latest, room }
    }

    pub fn latest(&self) -> &'static Sheets<G> {
        self.latest
    }

    pub fn unpack(&self, body: &Body<G>, interpreter: &mut Interpreter) -> Interpreted<G> {
        let mut agent = Interpreted::new(self.sheets, self.monster, body.header);
        let (brain, carried, extras): Contents = postcard::from_bytes(self.room.as_ref()).expect("`new` wrote them");
        let loaded = agent.with_brain(interpreter, |it| {
            it.load_brain_with(&brain, Some(&RustTrees::of::<G>()))?;
            it.load_carried(&carried)
        });
        loaded.expect("`new` saved this program's state");
        (agent.extras, agent.despawned) = (extras, body.despawned);
        if !self.sheets.is(self.latest) {
            agent.reload(self.latest, &mut { body.blackboard }, interpreter);
        }
        agent
    }

    pub fn step<L>(&mut self, kind: StepKind, body: &mut Body<G>, leaves: &L, out: &mut Events<G>) -> Status
    where
        G: Playable<L>,
    {
        body.assert_intact();
        let interpreter = &mut Interpreter::new();
        let mut agent = self.unpack(body, interpreter);
        let around = &mut Surroundings { leaves, pack_size: 1, out, recorder: None };
        body.ticking = true;
        let status = agent.step(kind, &mut body.blackboard, interpreter, around);
        (body.header, body.despawned, body.ticking) = (agent.header, agent.despawned, false);
        *self = Self::new(agent, interpreter);
        body.apply_writes(out);
        status
    }

    /// Each running action, with the frame that it played on the last tick and its speed.
    pub fn playing<L>(&self, body: &Body<G>) -> Vec<(G::Action, u32, u16)>
    where
        G: Playable<L>,
    {
        let interpreter = &mut Interpreter::new();
        let mut agent = self.unpack(body, interpreter);
        agent.with_brain(interpreter, |agent| {
            let own = agent.playing().map(|it| (it.node, (G::Action::ALL[it.action], it.frame, it.percent)));
            let in_rust = agent.rust_runs().flat_map(|(node, tree, run)| {
                let actions = G::rust_tree(&tree.name, ListActions(run)).into_iter().flatten();
                let frame = |since: u32| body.header.now.wrapping_sub(since).wrapping_sub(1);
                actions.map(move |(action, since, percent)| (node, (action, frame(since), percent)))
            });
            let mut all = Vec::from_iter(own.chain(in_rust));
            all.sort_by_key(|&(node, _)| node);
            all.into_iter().map(|(_, playing)| playing).collect()
        })
    }
}
