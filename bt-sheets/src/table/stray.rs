//! A tab that was meant to define behavior, and is read as an ordinary table. Its errors would hide that one cause.

use super::Role;
use super::header::{self, Heading};
use crate::diagnostic::{Diagnostic, Problem};
use crate::grid::Grid;

/// Says why the tab doesn't define behavior, if its header counts on built-in columns.
pub fn cause(grid: &Grid) -> Option<Diagnostic> {
    let fit = |role: Role| {
        let header = header::find(grid, |name| role.built_in(name, 1).is_some())?;
        let untyped = header.iter().map(|cell| Heading::split(&cell.text)).filter(|heading| heading.ty.is_empty());
        let count = untyped.filter(|heading| role.built_in(heading.name, 1).is_some()).count();
        (count >= 2).then_some((count, role, &header[0]))
    };
    let (_, role, first) = Role::ALL.into_iter().filter_map(fit).max_by_key(|&(count, ..)| count)?;
    let name = &grid.name;
    let problem = match Role::of_tab(name) {
        Some(_) => Problem::new(
            format!("`{name}` defines no behavior, since there is no `Monsters` table with a `tree` column"),
            "check the name of that table, and of that column",
        ),
        None => Problem::new(
            format!("`{name}` has the columns of `{role:?}`, but not its name"),
            format!("call it `{role:?}`, or add a dot and any text, as in `{role:?}.Boss`"),
        ),
    };
    Some(problem.at(grid.location(first)))
}
