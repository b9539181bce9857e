//! Turns the sheets into Rust, and refreshes the Unity package.

fn main() {
    bt_codegen::Config::new("../sheets").client("client").build();
}
