//! One agent of a world, stored whole.

use crate::body::Body;
use crate::{Agent, AgentId, Roster};

#[derive(Clone, Copy)]
pub struct Row<G: Roster> {
    pub monster: G::Monster,
    pub(crate) body: Body<G>,
    pub brain: G::AnyBrain,
}

impl<G: Roster> Row<G> {
    pub fn id(&self) -> AgentId {
        self.body.header.id
    }
}

impl<G: Roster> From<Agent<G>> for Row<G> {
    fn from(agent: Agent<G>) -> Self {
        Self { monster: agent.monster, body: agent.body, brain: agent.brain }
    }
}

impl<G: Roster> From<Row<G>> for Agent<G> {
    /// On its own it is a pack of one.
    fn from(Row { monster, mut body, brain }: Row<G>) -> Self {
        G::set_pack_size(&mut body.blackboard, 1);
        Self::from_parts(monster, body, brain)
    }
}
