//! One tick of a fight, node by node.

use std::io::Write;

use bt_codegen::formula::print_constant;

use crate::sim::failure::Failure;
use crate::sim::fight::Fight;
use crate::sim::table::{Align, Table, plain};
use crate::sim::why::{State, Why};

pub fn write(fight: &mut Fight, tick: u32, out: &mut dyn Write) -> Result<(), Failure> {
    while fight.advance() && fight.tick < tick {}
    if fight.tick < tick {
        let message = format!("there is no tick {tick}: the monster despawns on tick {}", fight.tick);
        return Err(Failure::Usage(message));
    }
    let (model, outline) = (fight.role.model, &fight.role.outline);
    let variables = model.variables.iter().zip(fight.outcome());
    let values: Vec<_> = variables.map(|(it, value)| format!("{} {}", it.name, print_constant(model, value))).collect();
    writeln!(out, "{}\n", plain(&format!("After tick {tick}: {}", values.join(", "))))?;

    let mut table = Table::new(&[("cell", Align::Left), ("", Align::Left), ("why", Align::Left)]);
    for (node, verdict) in Why::new(fight).verdicts() {
        let (entry, indent) = (&outline.nodes[node], "  ".repeat(outline.lineage(node).count() - 1));
        let sign = match verdict.state {
            _ if verdict.held => "!",
            State::Running => ">",
            _ => "",
        };
        table.push(vec![entry.at.to_string(), sign.into(), indent + &verdict.sentence(entry.name, tick)]);
    }
    Ok(table.write(out)?)
}
