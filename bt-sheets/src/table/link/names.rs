//! No two names become one identifier.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::diagnostic::{Diagnostics, Location, Problem};
use crate::ident;
use crate::table::{CellType, Table, Tables, Value};

pub fn check(tables: &Tables, diagnostics: &mut Diagnostics) {
    check_tables(tables, diagnostics);
    for table in &tables.tables {
        let mut columns = Scope::new("columns");
        for (index, column) in table.columns.iter().enumerate() {
            let clash = columns.add(ident::snake(&column.name), &column.name);
            diagnostics.extend(clash.map(|problem| problem.at(table.header(index)).quote(&column.name)));
        }
    }

    let mut enums = Scope::new("enums");
    for (index, definition) in tables.enums.iter().enumerate() {
        let clash = enums.add(ident::camel(&definition.name), &definition.name);
        diagnostics.extend(clash.map(|problem| problem.at(first_mention(tables, index, None))));
        let mut members = Scope::new("members");
        // Finding a member's cell takes a pass over the tables, so a long run of clashes is cut short.
        let clashes = definition.members.iter().enumerate().filter_map(|(member, it)| {
            let problem = members.add(ident::camel(&it.name), &it.name)?;
            Some(problem.at(first_mention(tables, index, Some(member))).quote(&it.name))
        });
        diagnostics.extend(clashes.take(100));
    }
}

fn check_tables(tables: &Tables, diagnostics: &mut Diagnostics) {
    // Workbooks and the tables outside them are items of one module.
    let mut top = Scope::new("workbooks or tables");
    for book in tables.tables.chunk_by(|a, b| a.book == b.book) {
        let mut inside = Scope::new("tables");
        if let Some(name) = &book[0].book {
            diagnostics.extend(top.add(ident::snake(name), name).map(|it| it.at(book[0].sources[0].tab.clone())));
        }
        for (index, table) in book.iter().enumerate() {
            let scope = if table.book.is_some() { &mut inside } else { &mut top };
            let twin = book[..index].last().filter(|it| it.name == table.name).or_else(|| plain_copy(tables, table));
            let clash = twin.map_or_else(
                || scope.add(ident::camel(&table.name), &table.name),
                |twin| {
                    let help = format!("remove or rename one of them; the other is {}", twin.sources[0].tab);
                    Some(Problem::new(format!("there are two tables called `{}`", table.name), help))
                },
            );
            diagnostics.extend(clash.map(|problem| problem.at(table.sources[0].tab.clone())));
        }
    }
}

/// `Mobs.csv`, for a download called `Game - Mobs.csv` that was probably meant to replace it.
fn plain_copy<'a>(tables: &'a Tables, table: &Table) -> Option<&'a Table> {
    let is_text = |table: &Table| table.sources[0].tab.tab.is_none();
    let bookless = tables.tables.iter().take_while(|other| other.book.is_none());
    bookless.take_while(|_| table.book.is_some() && is_text(table)).find(|other| other.name == table.name)
}

/// The names of one kind that share a namespace.
struct Scope<'a> {
    kind: &'static str,
    taken: HashMap<String, &'a str>,
}

impl<'a> Scope<'a> {
    fn new(kind: &'static str) -> Self {
        Self { kind, taken: HashMap::new() }
    }

    fn add(&mut self, identifier: proc_macro2::Ident, name: &'a str) -> Option<Problem> {
        match self.taken.entry(identifier.to_string()) {
            Entry::Vacant(entry) => {
                entry.insert(name);
                None
            }
            Entry::Occupied(entry) => Some(Problem::new(
                format!("the {} `{}` and `{name}` would both be `{identifier}` in code", self.kind, entry.get()),
                "spell them the same if they are one, or make them differ by more than letter case and punctuation",
            )),
        }
    }
}

/// The first cell that declares or uses an enum, or one of its members.
fn first_mention(tables: &Tables, index: usize, member: Option<usize>) -> Location {
    let definition = &tables.enums[index];
    let declaration = |table: &Table| {
        let is = |value: &Value, name: &str| matches!(value, Value::Text(text) if text.trim() == name);
        let row = table.rows.iter().find(|row| {
            is(&row.values[0], &definition.name)
                && member.is_none_or(|it| is(&row.values[1], &definition.members[it].name))
        })?;
        Some(table.location(row, member.is_some().into()))
    };
    let usage = |table: &Table| {
        let mut columns =
            table.columns.iter().enumerate().filter(|(_, it)| *it.ty.innermost() == CellType::Enum(index));
        columns.find_map(|(column, _)| {
            let Some(member) = member else { return Some(table.header(column)) };
            table.rows.iter().find(|row| holds(&row.values[column], member)).map(|row| table.location(row, column))
        })
    };
    let declared = tables.tables.iter().filter(|table| table.is_enums()).find_map(declaration);
    declared.or_else(|| tables.tables.iter().find_map(usage)).unwrap_or_else(|| Location::file("Enums"))
}

fn holds(value: &Value, member: usize) -> bool {
    match value {
        Value::List(items) => items.iter().any(|item| holds(item, member)),
        single => *single == Value::Member(member),
    }
}
