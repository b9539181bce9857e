use bt_runtime::nodes::Wait;
use bt_runtime::{Behavior, Const};

type Rest = Wait<Const<1>>;

#[derive(Behavior)]
#[behavior(sequenc)]
struct Misspelt(Rest, Rest);

#[derive(Behavior)]
#[behavior(sequence, selector)]
struct TwoKinds(Rest, Rest);

#[derive(Behavior)]
#[behavior(dynamic)]
struct NoCondition(Rest, Rest);

#[derive(Behavior)]
#[behavior(parallel(success = 3, failure = 0))]
struct OutOfReach(Rest, Rest);

#[derive(Behavior)]
#[behavior(parallel(successes = 1))]
struct UnknownThreshold(Rest, Rest);

#[derive(Behavior)]
#[behavior(sequence)]
struct OnAField(#[behavior(invert)] Rest, Rest);

fn main() {}
