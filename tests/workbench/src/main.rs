//! The game that the tests run.

mod rust;

bt_runtime::include_sheets!();

const FIELD: rust::Field = rust::Field { sight: 5.0 };

fn main() -> std::process::ExitCode {
    bt_runtime::sim::main::<Game, _>(&FIELD)
}

bt_runtime::test_scenarios!(Game, &FIELD);
