//! Slots: the columns of `Monsters` that trees may name in place of an action.

use bt_rules::model::Step;

use super::row::RowRef;
use crate::diagnostic::Location;
use crate::formula::{Names, RAISE_VERSION, Refusal};
use crate::table::{Audience, CellType, Column, Role, Table, Tables};

#[derive(Default)]
pub(crate) struct Slots {
    /// Each one's name and header.
    pub columns: Vec<(String, Location)>,
    /// The number of actions, and so that of the first slot in a [`Step::Action`].
    first: usize,
    /// For each monster, the action in each slot.
    pub(super) actions: Vec<Vec<Option<usize>>>,
}

impl Slots {
    /// Adds the slots to `names`, which has the actions, of which there are `first`. A name that is taken stays with
    /// its owner, and a check reports the slot.
    pub(super) fn declare(tables: &Tables, monsters: &[RowRef], first: usize, names: &mut Names) -> Self {
        let mut slots = Self { columns: Vec::new(), first, actions: vec![Vec::new(); monsters.len()] };
        let Some(table) = tables.with_role(Role::Monsters) else { return slots };
        for (index, column) in table.columns.iter().enumerate() {
            let holds_actions = holds_actions(tables, column);
            let is_plain_text = column.ty == CellType::Text && !column.built_in && column.reference.is_none();
            if !holds_actions && !is_plain_text {
                continue;
            }
            if let Some((why, help)) = refusal(column, holds_actions, names) {
                names.unplayable.insert(column.name.clone(), Refusal { why: why.to_owned(), help });
                continue;
            }
            for (actions, monster) in slots.actions.iter_mut().zip(monsters) {
                actions.push(match names.behaviors.get(&*tables.text(&column.ty, &monster.row.values[index])) {
                    Some(&Step::Action(action)) if action < first => Some(action),
                    _ => None,
                });
            }
            names.behaviors.entry(column.name.clone()).or_insert(Step::Action(first + slots.columns.len()));
            names.slots.push(column.name.clone());
            slots.columns.push((column.name.clone(), table.header(index)));
        }
        slots
    }

    /// The slot that a step of a tree as typed stands for, if any.
    pub fn of(&self, step: Step) -> Option<usize> {
        if let Step::Action(number) = step { number.checked_sub(self.first) } else { None }
    }
}

/// First rows are judged before references are linked.
fn holds_actions(tables: &Tables, column: &Column) -> bool {
    let is_target = |table: &Table| match column.reference {
        Some(index) => std::ptr::eq(&tables.tables[index], table),
        None => column.referent.as_ref() == Some(&table.name),
    };
    tables.with_role(Role::Actions).is_some_and(is_target)
}

fn refusal(column: &Column, holds_actions: bool, names: &Names) -> Option<(&'static str, &'static str)> {
    if names.version < 2 {
        Some(("version 1 has none", RAISE_VERSION))
    } else if !holds_actions {
        Some((
            "its header in `Monsters` has no `ref Actions`",
            "to make it one, give it the type `string : ref Actions`",
        ))
    } else if matches!(column.ty, CellType::List(_)) {
        Some(("it is a list", "give each action a column of its own"))
    } else {
        (column.audience == Audience::Client).then_some(("it is marked `client`", "remove `client` from its header"))
    }
}
