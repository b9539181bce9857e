//! What the client may know. Every client file is made from this, and none from the project itself.

use std::collections::{BTreeMap, BTreeSet};

use bt_sheets::project::Project;
use bt_sheets::table::{Audience, CellType, IntType, Member, Role, Table, Tables, Value};

use super::{actions, fingerprint};

pub struct Shipment<'a> {
    /// Only for what a [`CellType::Enum`] and its values stand for.
    pub source: &'a Tables,
    /// `Monsters` and `Actions` come first.
    pub tables: Vec<Shipped<'a>>,
    /// By index into [`Tables::enums`].
    pub enums: BTreeMap<usize, Vec<&'a Member>>,
    /// `None` where no behavior ships. A mark is `None` where its name is the server's.
    pub marks: Option<Vec<Option<&'a str>>>,
    pub tick_rate: u32,
}

/// A table, without what stays on the server.
pub struct Shipped<'a> {
    pub book: Option<&'a str>,
    pub name: &'a str,
    /// The first is the key.
    pub fields: Vec<Field<'a>>,
    pub hash: u64,
}

pub struct Field<'a> {
    pub name: &'a str,
    pub ty: CellType,
    pub optional: bool,
    pub description: Option<&'a str>,
    /// Whether it is there only for the package's own code.
    pub internal: bool,
    cells: Cells<'a>,
}

enum Cells<'a> {
    Column(&'a Table, usize),
    Computed(Vec<Value>),
}

pub const INT: CellType = CellType::Int(IntType::I32);

impl<'a> Shipment<'a> {
    pub fn new(project: &'a Project) -> Self {
        let source = &project.tables;
        let role = |role| source.with_role(role).filter(|table| is_shipped(table, 0));
        let mut parts = Vec::new();
        let mut marks = None;
        if let (Some(model), Some(monsters)) = (&project.model, role(Role::Monsters)) {
            parts.push((monsters, numbered(columns(monsters))));
            if let Some(table) = role(Role::Actions) {
                let mut fields = columns(table);
                fields.splice(1..1, actions::fields(model, table, monsters));
                parts.push((table, numbered(fields)));
                let are_named = ships(table, "marks");
                marks = Some(model.marks.iter().map(|name| are_named.then_some(name.as_str())).collect());
            }
        }
        // `Enums` would give away the enums that only the server uses.
        let plain = source.tables.iter().filter(|it| it.role.is_none() && !it.is_enums() && is_shipped(it, 0));
        parts.extend(plain.map(|table| (table, columns(table))));

        let ship = |(table, fields): (&'a Table, Vec<Field<'a>>)| {
            let hash = fingerprint::fields(source, &fields);
            Shipped { book: table.book.as_deref(), name: &table.name, fields, hash }
        };
        let tables: Vec<_> = parts.into_iter().map(ship).collect();
        Self { source, enums: enums(source, &tables), tables, marks, tick_rate: project.settings.tick_rate }
    }

    pub fn hash(&self) -> u64 {
        fingerprint::shipment(self)
    }
}

impl<'a> Field<'a> {
    pub fn computed(name: &'a str, ty: CellType, values: Vec<Value>) -> Self {
        Self { name, ty, optional: false, description: None, internal: false, cells: Cells::Computed(values) }
    }

    pub fn rows(&self) -> usize {
        match &self.cells {
            Cells::Column(table, _) => table.rows.len(),
            Cells::Computed(values) => values.len(),
        }
    }

    pub fn value(&self, row: usize) -> &Value {
        match &self.cells {
            Cells::Column(table, column) => &table.rows[row].values[*column],
            Cells::Computed(values) => &values[row],
        }
    }

    /// Calls `visit` with each cell or, where cells have parts, each part.
    fn each_scalar(&self, visit: &mut impl FnMut(&CellType, &Value)) {
        fn walk(ty: &CellType, value: &Value, visit: &mut impl FnMut(&CellType, &Value)) {
            match value {
                Value::List(items) => items.iter().enumerate().for_each(|(at, item)| walk(ty.item(at), item, visit)),
                _ => visit(ty, value),
            }
        }
        for row in 0..self.rows() {
            walk(&self.ty, self.value(row), visit);
        }
    }
}

/// Whether a column may ship. One that the table lacks hides nothing.
pub fn ships(table: &Table, column: &str) -> bool {
    table.column(column).is_none_or(|column| is_shipped(table, column))
}

fn is_shipped(table: &Table, column: usize) -> bool {
    table.columns[column].audience != Audience::Server
}

/// The key and the data columns. The other built-in columns are the AI's rules.
fn columns(table: &Table) -> Vec<Field<'_>> {
    let data = table.columns.iter().enumerate().filter(|&(index, it)| index == 0 || !it.built_in);
    data.filter(|&(index, _)| is_shipped(table, index))
        .map(|(index, column)| Field {
            name: &column.name,
            ty: column.ty.clone(),
            optional: column.optional && index != 0,
            description: column.description.as_deref(),
            internal: false,
            cells: Cells::Column(table, index),
        })
        .collect()
}

/// Adds the number by which the wire names each row.
fn numbered(mut fields: Vec<Field<'_>>) -> Vec<Field<'_>> {
    let numbers = (0..).map(Value::Int).take(fields[0].rows()).collect();
    fields.push(Field { internal: true, ..Field::computed("BtIndex", INT, numbers) });
    fields
}

/// The enums of shipped columns. One that `Enums` doesn't list is made of cells, so only shipped cells count.
fn enums<'a>(source: &'a Tables, tables: &[Shipped<'_>]) -> BTreeMap<usize, Vec<&'a Member>> {
    let mut used = BTreeMap::<usize, BTreeSet<usize>>::new();
    for field in tables.iter().flat_map(|table| &table.fields) {
        let named = enums_in(&field.ty);
        for &index in &named {
            let listed = if source.enums[index].declared { source.enums[index].members.len() } else { 0 };
            used.entry(index).or_insert_with(|| (0..listed).collect());
        }
        if named.iter().any(|&index| !source.enums[index].declared) {
            field.each_scalar(&mut |ty, value| {
                if let (CellType::Enum(index), Value::Member(member)) = (ty, value) {
                    used.entry(*index).or_default().insert(*member);
                }
            });
        }
    }
    let members =
        |index: usize, used: BTreeSet<usize>| used.iter().map(|&it| &source.enums[index].members[it]).collect();
    used.into_iter().map(|(index, used)| (index, members(index, used))).collect()
}

fn enums_in(ty: &CellType) -> Vec<usize> {
    match ty {
        CellType::Enum(index) => vec![*index],
        CellType::List(item) => enums_in(item),
        CellType::Tuple(parts) => parts.iter().flat_map(enums_in).collect(),
        _ => Vec::new(),
    }
}
