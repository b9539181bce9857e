//! Turns the sample game's sheets into Rust that exports a C interface, with its header and C# bindings in `native`.

fn main() {
    bt_codegen::Config::new("../../sheets").native("native").build();
}
