//! Times the compiler on generated games: `cargo run -p bench --example build-time -- --help`.

mod cargo;
mod edits;
mod shapes;
mod sheets;

use clap::Parser;

/// Times the compiler on generated games. With no command, it does both.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Debug builds of a game from `bt new`: clean, and after an edit of one cell.
    Edits {
        /// Only with this many trees.
        #[arg(requires = "rows")]
        trees: Option<usize>,
        /// And this many rows in a table.
        rows: Option<usize>,
    },
    /// Release builds of a server whose sheets grow in one direction, up to their limit.
    Shapes {
        /// Only this shape.
        shape: Option<sheets::Shape>,
        /// Only at these sizes.
        sizes: Vec<usize>,
    },
}

fn main() -> cargo::Result<()> {
    match Options::parse().command {
        Some(Command::Edits { trees, rows }) => edits::measure(trees.zip(rows)),
        Some(Command::Shapes { shape, sizes }) => shapes::measure(shape, &sizes),
        None => edits::measure(None).and_then(|()| shapes::measure(None, &[])),
    }
}
