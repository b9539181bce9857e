//! Turns the sheets into Rust.

fn main() {
    bt_codegen::Config::new("sheets").build();
}
