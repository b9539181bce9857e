//! Generates the test's game.

fn main() {
    bt_codegen::Config::new("sheets").build();
}
