//! Generates the game whose messages and snapshots are decoded.

fn main() {
    bt_codegen::Config::new("../proof/sheets/saved").build();
}
