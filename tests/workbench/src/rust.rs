//! What the sheets leave to Rust.

use bt_runtime::nodes::Play;
use bt_runtime::{Behavior, Status};

use crate::{Context, Leaves, actions};

pub struct Field {
    pub sight: f32,
}

impl Leaves for Field {
    fn sees(&self, cx: &Context<'_, Self>) -> bool {
        cx.blackboard.distance < self.sight
    }

    fn lunge_tick(&self, _: &mut Context<'_, Self>, frame: u32) -> Status {
        if frame < 3 { Status::Running } else { Status::Success }
    }
}

/// A tree that the trace can't look into.
#[derive(Behavior)]
#[behavior(sequence)]
pub struct Barrage {
    shoot: Play<actions::Shoot>,
    jab: Play<actions::Jab>,
}
