//! A game with awkward names, and a leaf that can be made to panic.

use bt_runtime::Status;

bt_runtime::include_sheets!();

type NativeLeaves = Kitchen;

/// The game's leaves.
#[derive(Default)]
pub struct Kitchen;

impl Leaves for Kitchen {
    fn cook_tick(&self, cx: &mut Context<'_, Self>, _frame: u32) -> Status {
        assert!(cx.blackboard.heat < 1000.0, "the kitchen is on fire");
        cx.blackboard.meals += 1;
        Status::Running
    }
}
