//! The rows with `code` TRUE. The build turns each into methods of the trait `Leaves`.

use bt_runtime::Status;

use crate::field::{Field, Point};
use crate::sheets::{Blackboard, Context, Leaves};

// A leaf reads the game through `&self` and changes only its own agent, so agents can be ticked on any thread.
impl Leaves for Field {
    /// The condition `SeesPlayer`. Unlike a variable, it costs nothing on ticks when the tree doesn't ask.
    fn sees_player(&self, cx: &Context<'_, Self>) -> bool {
        let here = cx.blackboard.position();
        self.nearest(here).is_some_and(|player| self.is_clear(here, player.at))
    }

    /// One frame of the action `Chase`. It has no use for `chase_start` and `chase_halt`.
    fn chase_tick(&self, cx: &mut Context<'_, Self>, _frame: u32) -> Status {
        let here = cx.blackboard.position();
        let Some(prey) = self.nearest(here) else { return Status::Failure };
        if here.distance(prey.at) <= cx.stats.reach {
            return Status::Success;
        }
        cx.blackboard.move_to(here.towards(prey.at, cx.stats.speed));
        Status::Running
    }
}

// The generated types are part of this crate, so they can have methods of its own.
impl Blackboard {
    pub(crate) fn position(&self) -> Point {
        Point::new(self.x, self.y)
    }

    pub(crate) fn move_to(&mut self, point: Point) {
        (self.x, self.y) = (point.x, point.y);
    }
}
