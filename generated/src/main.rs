//! Plays, tests and draws the monsters: `cargo run -- --help`.

fn main() -> std::process::ExitCode {
    bt_runtime::sim::main::<generated::Game, _>(&())
}
