use bt_runtime::nodes::{Forced, Invert, Wait};
use bt_runtime::{Behavior, Const};

type Rest = Wait<Const<1>>;

#[derive(Behavior)]
#[behavior(sequence)]
struct Empty;

#[derive(Behavior)]
struct NoKind(Rest, Rest);

#[derive(Behavior)]
#[behavior(dynamic = IsAngry)]
struct ThreeWays(Rest, Rest, Rest);

#[derive(Behavior)]
#[behavior(selector)]
struct NotReactive(Forced<Rest>, Rest);

#[derive(Behavior)]
#[behavior(reactive_selector)]
struct NotDirect(Invert<Forced<Rest>>, Rest);

#[derive(Behavior)]
struct Borrows<'a>(&'a Rest);

#[derive(Behavior)]
enum NotAStruct {
    Rest(Rest),
}

fn main() {}
