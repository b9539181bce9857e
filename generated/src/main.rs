//! Plays, tests and draws the monsters: `cargo run -- --help`.

// A deep tree is a deeply nested type.
#![recursion_limit = "1024"]

fn main() -> std::process::ExitCode {
    bt_runtime::sim::main::<generated::Game, _>(&())
}

bt_runtime::test_scenarios!(generated::Game, &());
