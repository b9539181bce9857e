//! What the client may know. Every client file is made from this, and none from the project itself.

use std::collections::{BTreeMap, BTreeSet};

use bt_rules::model::{Type, Variable};
use bt_sheets::client::AnimatorStates;
pub use bt_sheets::client::ships;
use bt_sheets::project::Project;
use bt_sheets::table::{Audience, CellType, Member, Role, Table, Tables, Value};

use super::actions;
use super::field::{Field, INT};

pub struct Shipment<'a> {
    /// Only for what a [`CellType::Enum`] and its values stand for.
    pub source: &'a Tables,
    /// `Monsters` and `Actions` come first.
    pub tables: Vec<Shipped<'a>>,
    /// By index into [`Tables::enums`].
    pub enums: BTreeMap<usize, Vec<&'a Member>>,
    /// `None` where no behavior ships. A mark is `None` where its name is the server's.
    pub marks: Option<Vec<Option<&'a str>>>,
    /// The `sync` variables.
    pub variables: Vec<&'a Variable>,
    /// `None` where the triggers are the server's.
    pub animator_states: Option<&'a AnimatorStates>,
    pub tick_rate: u32,
    /// That of `bt.toml`, which is also that of the wire and of the data files.
    pub version: u32,
}

/// A table, without what stays on the server.
pub struct Shipped<'a> {
    pub book: Option<&'a str>,
    pub name: &'a str,
    /// One at least.
    pub fields: Vec<Field<'a>>,
    /// How many of the first fields are the key.
    pub keys: usize,
    pub is_vertical: bool,
    /// Whether the wire names its rows by number.
    pub is_numbered: bool,
}

impl<'a> Shipment<'a> {
    pub fn new(project: &'a Project) -> Self {
        let source = &project.tables;
        let role = |role| Shipped::new(source.with_role(role)?);
        let (mut tables, mut marks, mut variables) = (Vec::new(), None, Vec::new());
        if let (Some(model), Some(monsters)) = (&project.model, role(Role::Monsters)) {
            tables.push(monsters.numbered());
            if let (Some(mut shipped), Some(table)) = (role(Role::Actions), source.with_role(Role::Actions)) {
                shipped.fields.splice(1..1, actions::fields(model, source, table));
                tables.push(shipped.numbered());
                let are_named = ships(table, "marks");
                marks = Some(model.marks.iter().map(|name| are_named.then_some(name.as_str())).collect());
                variables.extend(model.variables.iter().filter(|variable| variable.sync));
            }
        }
        // `Enums` would give away the enums that only the server uses.
        tables.extend(source.tables.iter().filter(|it| it.role.is_none() && !it.is_enums()).filter_map(Shipped::new));
        let (enums, settings) = (enums(source, &tables, &variables), &project.settings);
        let has_triggers = source.with_role(Role::Actions).is_some_and(|actions| ships(actions, "trigger"));
        let animator_states = has_triggers.then_some(&project.animator_states);
        let (tick_rate, version) = (settings.tick_rate, settings.version);
        Self { source, tables, enums, marks, variables, animator_states, tick_rate, version }
    }
}

impl<'a> Shipped<'a> {
    /// The key and the data columns, since the other built-in columns are the AI's rules. `None` if a part of the key
    /// is the server's, or every column is.
    fn new(table: &'a Table) -> Option<Self> {
        let is_shipped = |index: &usize| table.columns[*index].audience != Audience::Server;
        let data = (0..table.columns.len()).filter(|&index| index < table.keys || !table.columns[index].built_in);
        let fields: Vec<_> = data.filter(is_shipped).map(|index| Field::column(table, index)).collect();
        (!fields.is_empty() && (0..table.keys).all(|index| is_shipped(&index))).then(|| Self {
            book: table.book.as_deref(),
            name: &table.name,
            fields,
            keys: table.keys,
            is_vertical: table.is_vertical,
            is_numbered: false,
        })
    }

    fn numbered(mut self) -> Self {
        let numbers = (0..).map(Value::Int).take(self.fields[0].rows()).collect();
        self.fields.push(Field::computed("BtIndex", INT, numbers).internal());
        Self { is_numbered: true, ..self }
    }
}

/// The enums of shipped columns and variables. One that `Enums` doesn't list is made of cells, so only shipped cells
/// count, unless a variable may hold any member.
fn enums<'a>(source: &'a Tables, tables: &[Shipped<'_>], variables: &[&Variable]) -> BTreeMap<usize, Vec<&'a Member>> {
    let mut used = BTreeMap::<usize, BTreeSet<usize>>::new();
    for variable in variables {
        if let Type::Enum(index) = variable.ty {
            used.insert(index, (0..source.enums[index].members.len()).collect());
        }
    }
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
