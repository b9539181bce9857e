//! Generates the game and its Unity package.

fn main() {
    bt_codegen::Config::new("sheets").client("client").build();
}
