//! The same sheets, seed and inputs give the same fight in every release.
//!
//! `fights/` has a folder for each version of the sheets: a random game, and what the compiled trees of the first
//! release with that version did. Neither may ever change. They have the leaves and first variables of `random`.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use bt_rules::interpreter::{Agent, Output, Program};
use bt_rules::model::{Constant, Model, Scope, Type};
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;

use crate::interpreted::Leaves;
use crate::random::Weather;

/// A line for each event.
fn fight(program: &Arc<Program>, seed: u32) -> Vec<String> {
    let (mut agent, mut state, mut lines) = (Agent::new(program, seed.into()), seed + 1, Vec::new());
    let is_writable = |scope| !matches!(scope, Scope::Flag | Scope::PackSize);
    let variables: Vec<_> =
        program.model.variables.iter().enumerate().filter(|(_, it)| is_writable(it.scope)).collect();
    for tick in 0..400 {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let ((index, variable), number) = (variables[(state >> 8) as usize % variables.len()], state >> 24);
        agent.variables[index] = match variable.ty {
            Type::Int => Constant::Int(number as i32 % 5),
            Type::Float => Constant::Float((number % 20) as f32 / 4.0),
            Type::Bool => Constant::Bool(number % 2 == 0),
            Type::Enum(id) => Constant::Member(id, number as usize % 3),
            Type::Id => Constant::Id((number % 3).into()),
        };
        let mut out = Output::default();
        agent.tick(&mut Leaves::<false>::new(Weather { omen: number % 7 < 2 }), &mut out);
        out.writes.into_iter().for_each(|write| write.apply(&mut agent.variables));
        lines.extend(out.events.iter().map(|event| format!("{tick} {event:?}\n")));
    }
    lines
}

/// A line for each monster: its name, the number of its events, and their checksum.
fn summary(model: Model) -> String {
    let model = Arc::new(model);
    let line = |monster| {
        let program = Arc::new(Program::new(&model, monster));
        let lines: Vec<_> = (0..8).flat_map(|seed| fight(&program, seed)).collect();
        format!("{} {} {:08x}\n", model.monsters[monster].key, lines.len(), crc32fast::hash(lines.concat().as_bytes()))
    };
    (0..model.monsters.len()).map(line).collect()
}

#[test]
fn every_released_version_keeps_its_fights() {
    for version in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fights")).unwrap() {
        let version = version.unwrap().path();
        let model = Project::load(&version.join("sheets"), &mut Diagnostics::default()).model.unwrap();
        let (found, due) = (summary(model), fs::read_to_string(version.join("fights.txt")).unwrap());
        assert!(found == due, "{} now gives:\n{found}", version.display());
    }
}
