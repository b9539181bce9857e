//! Keys are unique, and every `ref` cell is one.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Diagnostics, Problem, suggest};
use crate::settings::advice;
use crate::table::advice::EMPTY_WORDS;
use crate::table::{CellType, Role, Row, Table, Tables, Value};

/// Finding the nearest key takes a pass over a table, so a column of wrong cells doesn't get one for each.
const KEYS_TO_COMPARE: usize = 200_000;

type Keys<'a> = HashMap<Cow<'a, str>, &'a Row>;

pub fn resolve_references(tables: &mut Tables, diagnostics: &mut Diagnostics) {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, table) in tables.tables.iter().enumerate() {
        by_name.entry(table.name.clone()).or_default().push(index);
    }
    // A text file's name means that file, even if workbooks have tabs of that name.
    by_name.extend(tables.tables.iter().enumerate().map(|(index, table)| (table.full_name(), vec![index])));
    let mut by_lower_case: HashMap<_, Vec<_>> = HashMap::new();
    tables
        .tables
        .iter()
        .enumerate()
        .for_each(|(index, table)| by_lower_case.entry(table.name.to_lowercase()).or_default().push(index));

    for table in 0..tables.tables.len() {
        for column in 0..tables.tables[table].columns.len() {
            let Some(name) = tables.tables[table].columns[column].referent.take() else { continue };
            let found =
                by_name.get(&name).or_else(|| by_lower_case.get(&name.to_lowercase())).map_or(&[][..], Vec::as_slice);
            match choose_table(tables, &name, found, &tables.tables[table].columns[column].ty) {
                Ok(target) => tables.tables[table].columns[column].reference = Some(target),
                Err(problem) => diagnostics.push(problem.at(tables.tables[table].header(column)).quote(&name)),
            }
        }
    }
}

fn choose_table(tables: &Tables, name: &str, found: &[usize], ty: &CellType) -> Result<usize, Problem> {
    if matches!(ty.innermost(), CellType::Vector(_) | CellType::Quaternion | CellType::Tuple(_)) {
        return Err(Problem::new("a vector or a tuple can't be a `ref`", "use a single value, or a list of them"));
    }
    match *found {
        [index] if tables.tables[index].is_keyed() => Ok(index),
        [_] => Err(Problem::new(format!("`{name}` has no single key to refer to"), "remove the `ref`")),
        [] => {
            let names: Vec<_> =
                tables.tables.iter().flat_map(|table| [table.name.clone(), table.full_name()]).collect();
            let help =
                suggest(name, names.iter().map(String::as_str), "name a tab, or a text file without its extension");
            Err(Problem::new(format!("there is no table `{name}`"), help))
        }
        _ => {
            let choices: Vec<_> =
                found.iter().map(|&index| format!("`ref {}`", tables.tables[index].full_name())).collect();
            Err(Problem::new(
                format!("several workbooks have a tab `{name}`"),
                format!("write {}", choices.join(" or ")),
            ))
        }
    }
}

/// Fills in [`Row::base`]. Its faults were reported when the cells were inherited.
pub fn resolve_bases(tables: &mut Tables) {
    for index in 0..tables.tables.len() {
        let table = &tables.tables[index];
        let Some(column) = table.column("base").filter(|&column| table.columns[column].built_in) else { continue };
        let keys = table.rows.iter().map(|row| tables.text(&table.columns[0].ty, &row.values[0]));
        let by_key: HashMap<_, _> = keys.enumerate().rev().map(|(row, key)| (key, row)).collect();
        let base = |row: &Row| match &row.values[column] {
            Value::Text(name) => by_key.get(name.as_str()).copied(),
            _ => None,
        };
        let bases: Vec<_> = table.rows.iter().map(base).collect();
        tables.tables[index].rows.iter_mut().zip(bases).for_each(|(row, base)| row.base = base);
    }
}

pub fn check(tables: &Tables, diagnostics: &mut Diagnostics) {
    let keys: Vec<_> = tables.tables.iter().map(|table| unique_keys(tables, table, diagnostics)).collect();
    for table in &tables.tables {
        for (index, column) in table.columns.iter().enumerate() {
            if let Some(target) = column.reference {
                check_references(tables, table, index, (target, &keys[target]), diagnostics);
            }
        }
    }
}

fn unique_keys<'a>(tables: &'a Tables, table: &'a Table, diagnostics: &mut Diagnostics) -> Keys<'a> {
    let columns: Vec<_> = match table.role {
        Some(Role::Patterns) => table.column("id").map_or_else(Vec::new, |id| vec![0, id]),
        _ => (0..table.keys).collect(),
    };
    let Some(&last) = columns.last() else { return Keys::new() };
    let remedy = LazyCell::new(|| wider_key(tables, table));
    let mut keys = Keys::with_capacity(table.rows.len());
    let is_whole =
        |row: &&Row| columns.iter().all(|&column| !matches!(row.values[column], Value::Empty | Value::Invalid));
    for row in table.rows.iter().filter(is_whole) {
        match keys.entry(key_text(tables, table, row, &columns)) {
            Entry::Vacant(entry) => drop(entry.insert(row)),
            Entry::Occupied(entry) => {
                let help =
                    format!("keys are unique, and {} has this one{}", table.location(entry.get(), last), *remedy);
                let problem = Problem::new(format!("`{}` has this key twice", table.name), help);
                diagnostics.push(problem.at(table.location(row, last)).quote(&key_text(tables, table, row, &[last])));
            }
        }
    }
    keys
}

fn key_text<'a>(tables: &'a Tables, table: &'a Table, row: &'a Row, columns: &[usize]) -> Cow<'a, str> {
    let text = |&column: &usize| tables.text(&table.columns[column].ty, &row.values[column]);
    match columns {
        [column] => text(column),
        _ => format!("{:?}", columns.iter().map(text).collect::<Vec<_>>()).into(),
    }
}

/// The setting under which no two rows of a plain table would have the same key.
fn wider_key(tables: &Tables, table: &Table) -> String {
    let is_key = |columns: &Vec<usize>| {
        let mut seen = HashSet::new();
        columns
            .iter()
            .all(|&column| !table.columns[column].optional && !matches!(table.columns[column].ty, CellType::List(_)))
            && table.rows.iter().all(|row| seen.insert(key_text(tables, table, row, columns)))
    };
    let wider = (table.keys + 1..=table.columns.len().min(3)).map(|count| (0..count).collect()).find(is_key);
    let names: Vec<_> = wider.into_iter().flatten().map(|column| &table.columns[column].name).collect();
    let advice = advice(&table.name, &format!("key = {names:?}"));
    if table.role.is_none() { format!("; if that is meant, {advice}") } else { String::new() }
}

fn check_references(
    tables: &Tables,
    table: &Table,
    column: usize,
    target: (usize, &Keys),
    diagnostics: &mut Diagnostics,
) {
    let name = LazyCell::new(|| tables.name_of(target.0));
    let (keys, target) = (target.1, &tables.tables[target.0]);
    // A key that couldn't be read may be the one that is meant, and its own error says enough.
    if !target.rows.is_empty() && keys.is_empty() {
        return;
    }
    let ty = table.columns[column].ty.innermost();
    let mut suggestions = KEYS_TO_COMPARE.div_ceil(keys.len().max(1));
    for row in table.rows.iter().filter(|row| !row.inherits(column)) {
        let mut items = 0..;
        each_item(&row.values[column], &mut |item| {
            let position = items.next().unwrap_or_default();
            let key = tables.text(ty, item);
            if keys.contains_key(&key) {
                return;
            }
            let name = &*name;
            let mut help = format!("use a key of `{name}`, or add its row there");
            if key.is_empty() {
                help = "fill it in, or add `optional` to the column's options".to_owned();
            } else if EMPTY_WORDS.contains(&&*key.to_lowercase()) {
                help = format!("if it means no row, {}", advice(&table.name, &format!("none = [\"{key}\"]")));
            } else if suggestions > 0 && matches!(item, Value::Text(_)) {
                suggestions -= 1;
                let known: Vec<_> =
                    target.rows.iter().map(|row| tables.text(&target.columns[0].ty, &row.values[0])).collect();
                help = suggest(&key, known.iter().map(AsRef::as_ref), &help);
            }
            let problem = Problem::new(format!("`{name}` has no row with this key"), help);
            diagnostics.push(problem.at(table.item_location(row, column, position)).quote(&key));
        });
    }
}

fn each_item(value: &Value, visit: &mut impl FnMut(&Value)) {
    match value {
        Value::Empty | Value::Invalid => {}
        Value::List(items) => items.iter().for_each(|item| each_item(item, visit)),
        single => visit(single),
    }
}
