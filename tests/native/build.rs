//! Generates the game, with its client, header and bindings.

fn main() {
    bt_codegen::Config::new("sheets").client("client").native("native").build();
}
