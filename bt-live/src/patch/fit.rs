//! What a patch may not change, because Rust was compiled against it.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use bt_rules::model::{Body, Location, Model, Scope, Type};

use super::{Layout, Patch};

/// A change that needs a build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    /// In the patch's sheets or, for something that is gone, in the build's.
    pub at: Location,
    pub reason: String,
}

/// Something that Rust knows by its name, with what else has to stay the same.
struct Item<'a, T> {
    name: &'a str,
    at: &'a Location,
    signature: T,
}

/// Whether Rust also knows the items of a list by their positions.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Fixed,
    Free,
}

pub fn misfits(built: &Model, layouts: &[Layout], patch: &Patch) -> Vec<Misfit> {
    let (mut found, settings) = (Misfits(Vec::new()), Location::file("bt.toml"));
    let models = [built, &patch.model];
    for (name, [old, new]) in [("tick_rate", models.map(|it| it.tick_rate)), ("version", models.map(|it| it.version))] {
        if old != new {
            found.add(&settings, format!("`{name}` is {new}, and was {old}"));
        }
    }
    found.compare("monster", Order::Fixed, "", models.map(monsters));
    found.compare("action", Order::Fixed, "has another `code`", models.map(actions));
    found.compare("mark", Order::Fixed, "", models.map(|model| marks(model, &settings)));
    found.compare("variable", Order::Fixed, "has another type, scope, `sync` or enum member", models.map(variables));
    found.compare("`code` condition", Order::Free, "", models.map(rust_conditions));
    found.compare("Rust tree", Order::Free, "is another type", models.map(rust_trees));

    let layouts = [layouts, &patch.layouts];
    found.compare("table", Order::Fixed, "has another key", layouts.map(tables));
    for old in layouts[0] {
        let Some(new) = patch.layouts.iter().find(|new| new.name == old.name) else { continue };
        let what = if old.name == "Constants" { "constant" } else { "column" };
        found.compare(what, Order::Fixed, "has another type or enum member", [old, new].map(columns));
    }
    // A stat is a column too, which has been named by now with its own cell.
    if found.0.is_empty() {
        found.compare("stat", Order::Fixed, "has another type", models.map(|model| stats(model, &settings)));
    }
    found.0
}

struct Misfits(Vec<Misfit>);

impl Misfits {
    fn add(&mut self, at: &Location, reason: String) {
        self.0.push(Misfit { at: at.clone(), reason });
    }

    fn compare<T: PartialEq>(&mut self, what: &str, order: Order, differs: &str, [old, new]: [Vec<Item<T>>; 2]) {
        let before = self.0.len();
        let mut unmatched: BTreeMap<_, _> = old.iter().map(|item| (item.name, item)).collect();
        for Item { name, at, signature } in &new {
            match unmatched.remove(name) {
                None => self.add(at, format!("the {what} `{name}` is new")),
                Some(old) if old.signature != *signature => self.add(at, format!("the {what} `{name}` {differs}")),
                Some(_) => {}
            }
        }
        unmatched.values().for_each(|Item { name, at, .. }| self.add(at, format!("the {what} `{name}` is gone")));
        if order == Order::Fixed
            && self.0.len() == before
            && let Some((old, new)) = old.iter().zip(&new).find(|(old, new)| old.name != new.name)
        {
            self.add(new.at, format!("the {what} `{}` has moved ahead of `{}`", new.name, old.name));
        }
    }
}

fn monsters(model: &Model) -> Vec<Item<'_, ()>> {
    model.monsters.iter().map(|it| Item { name: &it.key, at: &it.at, signature: () }).collect()
}

fn actions(model: &Model) -> Vec<Item<'_, bool>> {
    model.actions.iter().map(|it| Item { name: &it.name, at: &it.at, signature: it.code }).collect()
}

/// Each is at the first action that has it.
fn marks<'a>(model: &'a Model, elsewhere: &'a Location) -> Vec<Item<'a, ()>> {
    let mut items: Vec<_> = model.marks.iter().map(|name| Item { name, at: elsewhere, signature: () }).collect();
    for action in model.actions.iter().rev() {
        let at = action.typed.iter().find(|cell| cell.value == "marks").map_or(&action.at, |cell| &cell.at);
        action.marks.iter().for_each(|mark| items[mark.name].at = at);
    }
    items
}

fn variables(model: &Model) -> Vec<Item<'_, (Signature<'_>, Scope, bool, usize)>> {
    let declared = model.variables.iter().enumerate().filter(|(_, it)| it.scope != Scope::PackSize);
    // The hidden variable comes last, or else it would renumber those after it.
    let hidden_before = |index| model.variables[..index].iter().filter(|it| it.scope == Scope::PackSize).count();
    let items = declared.map(|(index, it)| Item {
        name: &it.name,
        at: &it.at,
        signature: (signature(model, it.ty), it.scope, it.sync, hidden_before(index)),
    });
    items.collect()
}

fn stats<'a>(model: &'a Model, elsewhere: &'a Location) -> Vec<Item<'a, Signature<'a>>> {
    let at = model.monsters.first().map_or(elsewhere, |monster| &monster.at);
    model.stats.iter().map(|it| Item { name: &it.name, at, signature: signature(model, it.ty) }).collect()
}

fn rust_conditions(model: &Model) -> Vec<Item<'_, ()>> {
    let coded = model.conditions.iter().filter(|it| it.when.is_none());
    coded.map(|it| Item { name: &it.name, at: &it.at, signature: () }).collect()
}

fn rust_trees(model: &Model) -> Vec<Item<'_, &str>> {
    let items = model.trees.iter().filter_map(|tree| match &tree.body {
        Body::Rust(path) => Some(Item { name: &tree.name, at: &tree.at, signature: path.as_str() }),
        _ => None,
    });
    items.collect()
}

fn tables(layouts: &[Layout]) -> Vec<Item<'_, &Option<super::Field>>> {
    layouts.iter().map(|it| Item { name: &it.name, at: &it.at, signature: &it.key }).collect()
}

fn columns(layout: &Layout) -> Vec<Item<'_, &super::Field>> {
    layout.columns.iter().map(|it| Item { name: &it.name, at: &it.at, signature: &it.field }).collect()
}

/// A type as Rust has it: an enum is its members, wherever it is among the enums.
#[derive(PartialEq)]
enum Signature<'a> {
    Plain(Type),
    Enum(Vec<(&'a str, i32)>),
}

fn signature(model: &Model, ty: Type) -> Signature<'_> {
    match ty {
        Type::Enum(id) => Signature::Enum(model.enums[id].members.iter().map(|it| (&*it.name, it.value)).collect()),
        _ => Signature::Plain(ty),
    }
}
