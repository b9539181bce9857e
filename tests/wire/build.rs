//! Generates the game, and its package for the tests to compile.

fn main() {
    bt_codegen::Config::new("sheets").client(std::env::var("OUT_DIR").unwrap() + "/client").build();
}
