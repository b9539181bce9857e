//! What each column of a scenario is for.

use std::collections::{HashMap, HashSet};

use bt_rules::model::{Model, Scope};
use bt_sheets::diagnostic::{Diagnostics, Problem, suggest};
use bt_sheets::grid::{Cell, Grid};

use crate::game::RustPart;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    Tick,
    Expect,
    Recording,
    Variable(usize),
    Rust(RustPart),
    /// A comment, or a column whose heading has an error.
    Skipped,
}

/// A heading may have a type, as in any other sheet.
fn name(heading: &str) -> &str {
    heading.split(':').next().unwrap_or_default().trim()
}

pub fn is_tick(heading: &str) -> bool {
    name(heading).eq_ignore_ascii_case("tick")
}

pub fn missing() -> Problem {
    let help = "start with a row such as `tick,hp,expect`; a tab whose name starts with `#` is skipped";
    Problem::new("this scenario has no `tick` column", help)
}

/// The meaning of each column that has a heading.
pub fn columns(model: &Model, grid: &Grid, header: &[Cell], diagnostics: &mut Diagnostics) -> HashMap<u32, Column> {
    let mut seen = HashSet::new();
    let mut read = |cell: &Cell| match column(model, cell, &seen)? {
        column if column == Column::Skipped || seen.insert(column) => Ok(column),
        _ => Err(Problem::new(format!("there are two columns `{}`", name(&cell.text)), "merge them, or remove one")),
    };
    let headings = header.iter().filter(|cell| !cell.is_blank());
    let columns = headings.map(|cell| {
        let reported = |problem: Problem| diagnostics.extend([problem.at(grid.location(cell)).quote(&cell.text)]);
        (cell.column, read(cell).map_err(reported).unwrap_or(Column::Skipped))
    });
    columns.collect()
}

fn column(model: &Model, cell: &Cell, seen: &HashSet<Column>) -> Result<Column, Problem> {
    let name = name(cell.intact()?);
    let names = model.variables.iter().map(|variable| variable.name.as_str());
    // What `pack_size()` reads has the brackets in its name.
    let variable = position(names.clone(), name).or_else(|| position(names.clone(), &format!("{name}()")));
    let parts = RustPart::all(model);
    let part_names = parts.clone().map(|part| part.name(model));
    let is_in_sheets = |name: &str| {
        model.conditions.iter().any(|it| it.name == name) || model.actions.iter().any(|it| it.name == name)
    };
    if cell.is_comment() {
        Ok(Column::Skipped)
    } else if is_tick(name) && !seen.contains(&Column::Tick) {
        Ok(Column::Tick)
    } else if let Some(part) =
        parts.clone().find(|part| part.name(model) == name && !names.clone().any(|it| it == name))
    {
        Ok(Column::Rust(part))
    } else if let Some(variable) = variable {
        let help = "the `flags` of `Actions` set it; to check it, name it under `expect`";
        match model.variables[variable].scope {
            Scope::Flag => Err(Problem::new(format!("`{name}` is a flag, which the game can't write"), help)),
            _ => Ok(Column::Variable(variable)),
        }
    } else if is_tick(name) {
        Ok(Column::Tick)
    } else if name.eq_ignore_ascii_case("expect") {
        Ok(Column::Expect)
    } else if name.eq_ignore_ascii_case("recording") {
        Ok(Column::Recording)
    } else if is_in_sheets(name) {
        let help = "a scenario stands in only for rows with `code` TRUE; write the variables that this one reads";
        Err(Problem::new(format!("`{name}` is not written in Rust"), help))
    } else if model.stats.iter().any(|stat| stat.name == name) {
        let help = "change it in `Monsters`; a scenario writes the variables of `Blackboard`";
        Err(Problem::new(format!("`{name}` is a stat, which doesn't change during a fight"), help))
    } else {
        let help = "use a name from `Blackboard`, or `expect`; a heading that starts with `#` is a comment";
        Err(Problem::new(
            format!("there is no variable `{name}`"),
            suggest(name, names.chain(part_names).chain(["expect"]), help),
        ))
    }
}

/// Of the name as typed, or else of the only one that differs from it in letter case alone.
pub fn position<'a>(names: impl Iterator<Item = &'a str> + Clone, typed: &str) -> Option<usize> {
    names.clone().position(|name| name == typed).or_else(|| {
        let mut alike = names.enumerate().filter(|(_, name)| name.eq_ignore_ascii_case(typed));
        alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index)
    })
}
