//! A tab that has the columns of a table that defines behavior, and is read as an ordinary table.

use super::Role;
use super::header::typed::{self, Parts};
use crate::diagnostic::{Diagnostic, Problem, is_typo_of};
use crate::grid::{Cell, Grid};
use crate::settings::advice;

/// The header, and those of its cells that are built-in columns of `role`.
fn built_ins(grid: &Grid, role: Role) -> Option<(&[Cell], Vec<Parts<'_>>)> {
    let header = typed::find(grid.rows().take(24), |name| role.built_in(name, 1).is_some())?.row;
    let parts = header.iter().map(|cell| Parts::of(&cell.text));
    Some((header, parts.filter(|parts| role.built_in(parts.name, 1).is_some()).collect()))
}

fn resembles(name: &str, role: Role) -> bool {
    let known = format!("{role:?}").to_lowercase();
    name.to_lowercase().contains(known.trim_end_matches('s')) || is_typo_of(name, &known)
}

/// Says why a tab that can't be read doesn't define behavior, if it was meant to. Its errors would hide that cause.
pub fn cause(grid: &Grid, defines_behavior: bool) -> Option<Diagnostic> {
    let name = &grid.name;
    let fit = |role: Role| {
        let (header, found) = built_ins(grid, role)?;
        let untyped = found.iter().filter(|parts| parts.ty.is_empty()).count();
        let is_all_built_in = untyped >= 4 && found.len() == header.len();
        let is_meant = match defines_behavior {
            true => resembles(name, role) || is_all_built_in,
            false => Role::of_tab(name).is_some_and(|(named, _)| named == role),
        };
        (untyped >= 2 && is_meant).then_some((untyped, role, &header[0]))
    };
    let (_, role, first) = Role::ALL.into_iter().filter_map(fit).max_by_key(|&(count, ..)| count)?;
    let otherwise = format!("if it is plain data, give its columns types or, {}", advice(name, r#"header = "names""#));
    let problem = match defines_behavior {
        false => Problem::new(
            format!("`{name}` defines no behavior, since there is no `Monsters` table with a `tree` column"),
            format!("check the name of that table, and of that column; {otherwise}"),
        ),
        true => Problem::new(
            format!("`{name}` has the columns of `{role:?}`, but not its name"),
            format!("call it `{role:?}`, or add a dot and any text, as in `{role:?}.Boss`; {otherwise}"),
        ),
    };
    Some(problem.at(grid.location(first)))
}

/// The table that a tab such as `Monsters (2)`, or a file such as `Monsters - old.csv`, is a copy of.
pub fn original(grid: &Grid) -> Option<&str> {
    let numbered = grid.name.strip_suffix(')').and_then(|name| name.split_once(" (")).map(|(name, _)| name);
    let name = numbered.or(grid.book.as_deref().filter(|_| grid.at.tab.is_none()))?;
    let (role, _) = Role::of_tab(name)?;
    has_rules(grid, role).then_some(name)
}

/// `Monsters_old` would give players what `Monsters` keeps from them.
pub fn look_alike(grid: &Grid) -> Option<Diagnostic> {
    let role = Role::ALL.into_iter().find(|&role| resembles(&grid.name, role) && has_rules(grid, role))?;
    let message = format!("`{}` has the columns of `{role:?}`, but is plain data, and ships to players", grid.name);
    let help = format!("call it `{role:?}.Boss` or the like to add its rows, or start its name with `#` to skip it");
    Some(Problem::new(message, help).warning_at(grid.at.clone()))
}

fn has_rules(grid: &Grid, role: Role) -> bool {
    let is_rule = |parts: &Parts| !["id", "name", "code"].iter().any(|common| parts.name.eq_ignore_ascii_case(common));
    built_ins(grid, role).is_some_and(|(_, found)| found.iter().any(is_rule))
}
