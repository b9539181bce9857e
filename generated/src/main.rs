//! Plays, tests and draws the monsters: `cargo run -- --help`.

fn main() -> std::process::ExitCode {
    bt_runtime::sim::main::<generated::Game, _>(&())
}

bt_runtime::test_scenarios!(generated::Game, &());
