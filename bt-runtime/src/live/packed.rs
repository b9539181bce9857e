//! An interpreted agent as plain data, for an [`Agent`](crate::Agent) that is on its own.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_rules::Value;
use bt_rules::interpreter::Carried;

use super::registry::Source;
use super::{Interpreted, Sheets};
use crate::Roster;
use crate::body::Body;

#[derive(Clone, Copy)]
pub struct Packed<G: Roster> {
    sheets: &'static Source<G>,
    /// The same, unless it has to play a lock out first.
    latest: &'static Source<G>,
    /// Begins with the [`Contents`], as postcard.
    room: G::Room,
}

/// The brain, what it carries, its extras, and the last value of each variable that `latest` has an extra for.
type Contents<'a> = (&'a [u8], Carried, Box<[Value]>, Vec<(usize, Value)>);

impl<G: Roster> Packed<G> {
    pub fn new(agent: &Interpreted<G>, latest: &Arc<Sheets<G>>) -> Self {
        let (mut room, brain) = (G::ROOM, agent.brain_bytes());
        let previous = agent.settled.iter().flat_map(|settled| {
            latest.fields.extras.iter().filter_map(|extra| Some((extra.variable?, extra.fresh::<G>(settled))))
        });
        // A patch is refused unless its brains fit. The frames of many actions from before a reload may not.
        let fits =
            [(agent.carried(), Vec::from_iter(previous)), Default::default()].iter().any(|(carried, previous)| {
                postcard::to_slice(&(&brain, carried, &agent.extras, previous), room.as_mut()).is_ok()
            });
        assert!(fits, "the state of a tree written in Rust is saved as many more bytes than it takes");
        Self { sheets: Source::of(&agent.sheets), latest: Source::of(latest), room }
    }

    pub fn latest(&self) -> Arc<Sheets<G>> {
        self.latest.sheets()
    }

    pub fn unpack(&self, monster: G::Monster, body: &Body<G>) -> Interpreted<G> {
        let (brain, carried, extras, previous): Contents =
            postcard::from_bytes(self.room.as_ref()).expect("`new` wrote them");
        let agent = Interpreted::load(&self.sheets.sheets(), monster, body, brain).and_then(|it| it.carrying(&carried));
        let mut agent = Interpreted { extras, ..agent.expect("`new` saved this program's state") };
        agent.resettle(previous, &body.blackboard);
        agent
    }
}
