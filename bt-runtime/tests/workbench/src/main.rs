//! The game that the tests run.

bt_runtime::include_sheets!();

fn main() -> std::process::ExitCode {
    bt_runtime::sim::main::<Game, _>(&())
}

bt_runtime::test_scenarios!(Game, &());
