//! The shapes of server that are measured.

mod boss;
mod servers;
mod threads;

use crate::timing::{Part, Times};

/// The agents of most shapes.
const AGENTS: usize = 102_400;

/// What measures one shape.
pub type Shape = fn(&mut Report);

/// Each shape by its name on the command line.
pub const ALL: [(&str, Shape); 11] = [
    ("tick", boss::tick),
    ("loop", boss::whole_loop),
    ("trees", boss::other_trees),
    ("memory", boss::memory),
    ("busy", servers::busy),
    ("worlds", servers::small_worlds),
    ("kinds", servers::many_kinds),
    ("mixed", servers::mixed),
    ("awake", servers::awake),
    ("variable", servers::one_variable),
    ("threads", threads::two_threads),
];

/// Prints tables as they come, and keeps the figures.
pub struct Report {
    /// Whether to print the tables.
    pub prints: bool,
    /// Each figure with its key.
    pub figures: Vec<(&'static str, f64)>,
}

impl Report {
    fn table(&self, title: &str, results: &[Times]) {
        if self.prints {
            println!("\n{title:<56}{:>9}{:>9}{:>9}{:>9}", "inputs", "tick", "events", "loop");
            for times in results {
                let parts = [Part::INPUTS, Part::TICK, Part::EVENTS, Part::WHOLE_LOOP];
                println!("  {:<54}{}", times.name, parts.map(|part| format!("{:>9.2}", times.of(part))).concat());
            }
        }
    }

    fn figure(&mut self, key: &'static str, value: f64) {
        if self.prints {
            println!("{key} = {value:.2}");
        }
        self.figures.push((key, value));
    }
}
