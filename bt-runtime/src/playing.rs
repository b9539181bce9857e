//! What an agent is playing.

use bt_rules::timing::Speed;

use crate::brain::Brain;
use crate::interrupt::Play;
use crate::roster::{VectorPath, Visitor};
use crate::{Playable, Roster};

/// The running actions, with no allocation. There is nearly always one at most, so each is found by a walk of its own.
pub(crate) fn running<G: Playable<L>, L>(mut brain: G::AnyBrain) -> impl Iterator<Item = Play<G::Action>> {
    (0..).map_while(move |position| G::visit(&mut brain, Nth(position)))
}

/// The same, each with the frame that it played on the last tick of an agent of this age.
pub(crate) fn frames<G: Playable<L>, L>(brain: G::AnyBrain, age: u32) -> impl Iterator<Item = (G::Action, u32)> {
    running::<G, L>(brain).map(move |play| (play.action, age.wrapping_sub(play.start).wrapping_sub(1)))
}

struct Nth(usize);

impl<G: Roster, L> Visitor<G, L> for Nth {
    type Output = Option<Play<G::Action>>;

    fn visit<T: VectorPath<G, L>>(self, brain: &mut Brain<T>) -> Self::Output {
        let (mut found, mut position) = (None, 0);
        brain.each_action::<G, L>(&mut |action, start, speed: Speed| {
            if position == self.0 {
                found = Some(Play { action, start, speed });
            }
            position += 1;
        });
        found
    }
}
