//! `base` in `Monsters` and `Actions`: an empty cell takes that of another row.

use std::collections::{HashMap, HashSet};

use super::{CellType, Column, Row, Table, Value};
use crate::diagnostic::{Diagnostic, Diagnostics, Problem, nearest};
use crate::limits;

/// The cell that is empty, and takes nothing from the base.
pub const CLEARED: &str = "-";

/// Finding the nearest key takes a pass over the table, so a column of wrong cells doesn't get one for each.
const SUGGESTIONS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    None,
    Row(usize),
    /// Its error has been reported.
    Broken,
}

/// Each row's base, and an order in which a base comes before the rows that name it.
pub struct Bases {
    pub of: Vec<Base>,
    pub order: Vec<usize>,
}

impl Bases {
    /// `keys` has each row's key as text.
    pub fn find(table: &mut Table, keys: &[String], diagnostics: &mut Diagnostics) -> Self {
        let mut of = vec![Base::None; table.rows.len()];
        let Some(column) = table.column("base") else { return Self { order: (0..of.len()).collect(), of } };
        // Of two rows with one key, the first counts, unless it may be descriptions.
        let mut by_key = HashMap::new();
        for is_doubtful in [false, true] {
            for (index, _) in table.rows.iter().enumerate().filter(|(_, row)| row.doubt.is_some() == is_doubtful) {
                by_key.entry(keys[index].as_str()).or_insert(index);
            }
        }

        let mut misses = 0;
        for (index, base) in of.iter_mut().enumerate() {
            let row = &table.rows[index];
            let name = match &row.values[column] {
                Value::Text(name) => name,
                Value::Invalid => {
                    *base = Base::Broken;
                    continue;
                }
                _ => continue,
            };
            match by_key.get(name.as_str()) {
                Some(&found) if found != index || row.doubt.is_none() => *base = Base::Row(found),
                _ => {
                    misses += 1;
                    let others = keys.iter().map(String::as_str).filter(|key| key != name);
                    let meant = (misses <= SUGGESTIONS).then(|| nearest(name, others)).flatten();
                    let error = unknown(table, name, meant).at(table.location(row, column)).quote(name);
                    let is_bare = row.values.iter().filter(|value| **value != Value::Empty).count() <= 2;
                    if meant.is_some() || is_bare {
                        table.settle(index, true, diagnostics);
                    }
                    report(&mut table.rows[index], error, diagnostics);
                    table.rows[index].values[column] = Value::Invalid;
                    *base = Base::Broken;
                }
            }
        }
        for (index, base) in of.iter().enumerate() {
            if let Base::Row(base) = *base {
                table.settle(index, true, diagnostics);
                table.settle(base, true, diagnostics);
            }
        }
        let mut bases = Self { of, order: Vec::new() };
        bases.sort(table, column, keys, diagnostics);
        bases
    }

    fn sort(&mut self, table: &mut Table, column: usize, keys: &[String], diagnostics: &mut Diagnostics) {
        let mut is_seen = vec![false; self.of.len()];
        for start in 0..self.of.len() {
            let (mut chain, mut next) = (Vec::new(), Base::Row(start));
            while let Base::Row(row) = next
                && !std::mem::replace(&mut is_seen[row], true)
            {
                chain.push(row);
                next = self.of[row];
            }
            if let Some(first) = chain.iter().position(|&row| next == Base::Row(row)) {
                let circle = &chain[first..];
                let at = table.location(&table.rows[circle[0]], column);
                diagnostics.push(circular(circle, keys).at(at).quote(&keys[circle[1 % circle.len()]]));
                for &row in circle {
                    (self.of[row], table.rows[row].values[column]) = (Base::Broken, Value::Invalid);
                }
            }
            self.order.extend(chain.into_iter().rev());
        }
    }

    /// Copies cells down from the bases. `cleared` has the rows and columns of the cells that take nothing.
    pub fn inherit(&self, table: &mut Table, cleared: &HashSet<(usize, usize)>) -> Result<(), Problem> {
        let trigger = trigger_column(table);
        let (mut bytes, mut items) = (0, 0);
        for &index in &self.order {
            let Base::Row(base) = self.of[index] else { continue };
            for column in 1..table.columns.len() {
                let from = &table.rows[base];
                if table.rows[index].values[column] != Value::Empty || cleared.contains(&(index, column)) {
                    continue;
                }
                let taken = match from.values[column] {
                    Value::Empty if Some(column) == trigger => 0,
                    Value::Empty => continue,
                    _ => column,
                };
                let (value, place) = (from.values[taken].clone(), table.place(from, taken));
                measure(&value, &mut bytes, &mut items);
                if bytes > limits::UNPACKED_BYTES || items > limits::LIST_ITEMS {
                    return Err(too_large(table));
                }
                table.rows[index].values[column] = value;
                table.rows[index].elsewhere.push((column, place));
            }
        }
        Ok(())
    }
}

/// Holds the fault of a row that may yet turn out to be descriptions.
pub fn report(row: &mut Row, fault: Diagnostic, diagnostics: &mut Diagnostics) {
    match &mut row.doubt {
        Some(faults) => faults.push(fault),
        None => diagnostics.push(fault),
    }
}

/// A variant plays its base's animation, so `Actions` needs the column even if no tab has it.
fn trigger_column(table: &mut Table) -> Option<usize> {
    table.column("base").and(table.role?.content("trigger"))?;
    if table.column("trigger").is_none() {
        table.columns.push(Column { built_in: true, optional: true, ..Column::new("trigger", CellType::Text) });
        table.sources.iter_mut().for_each(|source| source.columns.push(None));
        table.rows.iter_mut().for_each(|row| row.values.push(Value::Empty));
    }
    table.column("trigger")
}

fn measure(value: &Value, bytes: &mut u64, items: &mut u64) {
    match value {
        Value::Text(text) => *bytes += text.len() as u64,
        Value::List(list) => {
            *items += list.len() as u64;
            list.iter().for_each(|item| measure(item, bytes, items));
        }
        _ => {}
    }
}

fn unknown(table: &Table, name: &str, meant: Option<&str>) -> Problem {
    let help = match meant {
        Some(key) => format!("did you mean `{key}`?"),
        None => "name another row; `base` is built in from version 2, so to keep it as data, rename the column".into(),
    };
    Problem::new(format!("`{}` has no other row `{name}` to be this one's base", table.name), help)
}

fn circular(circle: &[usize], keys: &[String]) -> Problem {
    const SHOWN: usize = 8;
    let mut names: Vec<_> = circle.iter().take(SHOWN).map(|&row| keys[row].as_str()).collect();
    names.extend((circle.len() > SHOWN).then_some("..."));
    let message = format!("`base` leads in a circle: {} -> {}", names.join(" -> "), names[0]);
    Problem::new(message, "empty the `base` of one of these rows")
}

fn too_large(table: &Table) -> Problem {
    let limit = format!("{} MiB or that of {} list items", limits::UNPACKED_BYTES >> 20, limits::LIST_ITEMS);
    let message = format!("what the rows of `{}` take from their bases is past the limit of {limit}", table.name);
    Problem::new(message, "move long cells to a table of their own, and `ref` it")
}
