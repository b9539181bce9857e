//! A tree as the page draws it, with the cells behind each node.

use bt_rules::model::{Action, Cell, Interrupt, Model, NodeKind, Pattern};
use bt_rules::outline::{Entry, Kind, Outline};
use serde::Serialize;

#[derive(Serialize)]
pub struct Node {
    kind: &'static str,
    name: String,
    at: String,
    parent: Option<usize>,
    end: usize,
    tree: Option<String>,
    fields: Vec<Field>,
}

/// A column's name, its text, and its cell where the model knows that.
pub type Field = (String, String, Option<String>);

pub fn describe(model: &Model, outline: &Outline) -> Vec<Node> {
    let node = |entry: &Entry| {
        let (kind, mut fields) = match entry.kind {
            Kind::Table => ("table", Vec::new()),
            Kind::Row(pattern) => {
                let sibling = |index| Some(outline.nodes[outline.children(entry.parent?).nth(index)?].name);
                ("pattern", of_pattern(model, pattern, pattern.cancel_to.and_then(sibling)))
            }
            Kind::Action(action) => ("action", of_action(&model.actions[action])),
            Kind::Node(kind @ NodeKind::Condition(_)) => ("condition", of_node(kind)),
            Kind::Node(kind) => ("control", of_node(kind)),
            Kind::Rust => ("rust", Vec::new()),
        };
        fields.extend(entry.condition.map(|cell| field("if", cell)));
        let (name, at, tree) = (entry.name.into(), entry.at.to_string(), entry.tree.map(Into::into));
        Node { kind, name, at, parent: entry.parent, end: entry.end, tree, fields }
    };
    outline.nodes.iter().map(node).collect()
}

pub fn field<T>(column: &str, cell: &Cell<T>) -> Field {
    (column.into(), cell.text.clone(), Some(cell.at.to_string()))
}

fn filled<T, const N: usize>(cells: [(&'static str, &Option<Cell<T>>); N]) -> Vec<Field> {
    cells.into_iter().filter_map(|(column, cell)| Some(field(column, cell.as_ref()?))).collect()
}

fn of_pattern(model: &Model, it: &Pattern, cancel_to: Option<&str>) -> Vec<Field> {
    let mut fields = vec![("priority".into(), it.priority.to_string(), None), field("steps", &it.steps)];
    fields.extend(filled([
        ("when", &it.when),
        ("weight", &it.weight),
        ("cooldown", &it.cooldown),
        ("first_delay", &it.first_delay),
        ("uses", &it.uses),
        ("no_repeat", &it.no_repeat),
        ("min_frames", &it.min_frames),
        ("cancel_when", &it.cancel_when),
    ]));
    let interrupt = (it.interrupt != Interrupt::Yes).then(|| format!("{:?}", it.interrupt).to_lowercase());
    let group = it.cooldown_group.map(|group| model.cooldown_groups[group].clone());
    let words = [("cancel_to", cancel_to.map(Into::into)), ("cooldown_group", group), ("interrupt", interrupt)];
    fields.extend(words.into_iter().filter_map(|(column, text)| Some((column.into(), text?, None))));
    fields
}

fn of_action(it: &Action) -> Vec<Field> {
    let mut fields = vec![("id".into(), it.name.clone(), Some(it.at.to_string()))];
    fields.extend(filled([("frames", &it.frames), ("min_frames", &it.min_frames), ("speed", &it.speed)]));
    fields.extend(it.typed.iter().map(|cell| field(&cell.value, cell)));
    fields.extend(filled([("until", &it.until), ("fail_when", &it.fail_when)]));
    fields.extend(filled([
        ("on_start", &it.on_start),
        ("on_tick", &it.on_tick),
        ("on_done", &it.on_done),
        ("on_cancel", &it.on_cancel),
    ]));
    fields
}

fn of_node(kind: &NodeKind) -> Vec<Field> {
    match kind {
        NodeKind::Condition(it)
        | NodeKind::Wait(it)
        | NodeKind::Dynamic(it)
        | NodeKind::Timeout(it)
        | NodeKind::Cooldown(it) => {
            vec![field("arg", it)]
        }
        NodeKind::Set(effects) => vec![field("arg", effects)],
        NodeKind::RandomSelector(weights) => weights.iter().map(|weight| field("weight", weight)).collect(),
        NodeKind::Parallel { success, failure } => filled([("success", success), ("failure", failure)]),
        NodeKind::Repeat(rounds) | NodeKind::Retry(rounds) => filled([("arg", rounds)]),
        _ => Vec::new(),
    }
}
