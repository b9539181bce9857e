//! Runs the benchmark. docs/performance.md has the method.

use bench::heap;
use bench::shapes::{self, Report};
use clap::Parser;
use clap::builder::PossibleValuesParser;

#[global_allocator]
static ALLOCATOR: heap::Counting = heap::Counting;

/// Times generated monsters against hand-written ones. Times are in nanoseconds per agent-tick.
#[derive(Parser)]
struct Options {
    /// Measure only these.
    #[arg(value_parser = PossibleValuesParser::new(shapes::ALL.map(|(name, _)| name)))]
    shapes: Vec<String>,
    /// Print only the figures, as one JSON object.
    #[arg(long)]
    json: bool,
    /// The same as the shape `tick`.
    #[arg(long, conflicts_with = "shapes")]
    quick: bool,
}

fn main() {
    let Options { shapes, json, quick } = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: these figures mean nothing without --release");
    }
    let chosen = if quick { vec!["tick".to_owned()] } else { shapes };
    let mut report = Report { prints: !json, figures: Vec::new() };
    for (name, measure) in shapes::ALL {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            measure(&mut report);
        }
    }
    if json {
        println!("{}", serde_json::Value::from_iter(report.figures));
    }
}
