//! A small game whose sheets use Rust leaves and a Rust tree.

bt_runtime::include_sheets!();

/// Trees written in Rust.
pub mod ai {
    use bt_runtime::nodes::{Play, Timeout};
    use bt_runtime::{Behavior, Const};

    use crate::actions;

    /// Runs for half a second at most, and then stands at bay.
    #[derive(Behavior)]
    #[behavior(selector)]
    pub struct Flee {
        run: Timeout<Const<15>, Play<actions::Run>>,
        at_bay: Play<actions::Bite>,
    }
}

/// Leaves for a place with nothing in the way.
pub struct OpenField;

impl Leaves for OpenField {
    fn clear_shot(&self, _: &Context<Self>) -> bool {
        true
    }

    fn run_tick(&self, cx: &mut Context<Self>, _: u32) -> bt_runtime::Status {
        cx.blackboard.distance += 1.0;
        bt_runtime::Status::Running
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
