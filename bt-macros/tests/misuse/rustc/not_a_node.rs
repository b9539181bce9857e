use bt_runtime::nodes::Wait;
use bt_runtime::{Behavior, Const};

struct Bite;

#[derive(Behavior)]
#[behavior(sequence)]
struct Bat {
    rest: Wait<Const<1>>,
    bite: Bite,
}

fn main() {}
