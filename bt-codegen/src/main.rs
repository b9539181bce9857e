//! The `bt` command.

fn main() -> std::process::ExitCode {
    bt_codegen::cli::main()
}
