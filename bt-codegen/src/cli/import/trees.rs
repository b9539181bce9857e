//! Finds the trees of the files, and translates them.

use std::collections::{BTreeMap, BTreeSet};

use bt_sheets::limits::{CHILDREN, NESTING};

use super::declarations::Declarations;
use super::kinds::Kinds;
use super::names::Names;
use super::nodes::Translator;
use super::remarks::Remarks;
use super::rows::Row;
use super::script::Types;
use super::xml::Element;

pub struct Imported {
    /// Each one's name in the sheet, and its root.
    pub trees: Vec<(String, Row)>,
    pub sheets: Declarations,
}

/// A tree without an ID is called `default_name`.
pub fn translate(files: &[Element], default_name: &str, names: &Names, mut remarks: Remarks) -> Imported {
    let (roots, kinds) = (find(files, default_name, &mut remarks), Kinds::of(files));
    let run = |types, remarks| {
        let mut sheets = Declarations::new(names.clone(), types, remarks);
        let trees: BTreeMap<_, _> = roots.iter().map(|&(id, _)| (id, sheets.names.fresh(id))).collect();
        let mut translator = Translator { sheets, kinds: &kinds, trees, tree: "", guessed_actions: Vec::new() };
        let trees = roots.iter().map(|&(id, root)| {
            translator.tree = id;
            (translator.trees[id].clone(), translator.node(root, true))
        });
        (trees.collect::<Vec<_>>(), translator)
    };
    // A variable's type depends on all the scripts, so trial runs collect them: first those in the files, and then
    // also the copies into and out of the subtrees whose scripts those are.
    let infer = |types| Types::infer(&run(types, Remarks::default()).1.sheets.statements);
    let (trees, Translator { mut sheets, guessed_actions, .. }) = run(infer(infer(Types::default())), remarks);

    if let Some((_, at)) = guessed_actions.first() {
        let ids = Vec::from_iter(BTreeSet::from_iter(guessed_actions.iter().map(|(id, _)| id.as_str())));
        let help = "help: write a condition as `<Condition ID=\"Name\"/>`, or add a file with the `TreeNodesModel`";
        sheets.remarks.warning(at, format!("that these are actions is a guess: {}\n{help}", ids.join(", ")));
    }
    for ((id, element), (_, root)) in roots.iter().zip(&trees) {
        if root.flatten().any(|(depth, row)| depth > NESTING || row.children.len() > CHILDREN) {
            let limits = format!("a tree may be {NESTING} levels deep, and a node have {CHILDREN} children");
            sheets.remarks.error(&element.at, format!("`{id}` is too large: {limits}\nhelp: move a part to a subtree"));
        }
    }
    Imported { trees, sheets }
}

/// The ID and root node of each tree.
fn find<'a>(files: &'a [Element], default_name: &'a str, remarks: &mut Remarks) -> Vec<(&'a str, &'a Element)> {
    let (mut roots, mut ids) = (Vec::new(), BTreeSet::new());
    for top in files {
        if let Some(format) = top.attribute("BTCPP_format").filter(|it| !it.starts_with(['3', '4'])) {
            remarks.error(&top.at, format!("this is format {format}, and only formats 3 and 4 can be imported"));
        }
        for part in if top.tag == "root" { &top.children[..] } else { std::slice::from_ref(top) } {
            let id = part.attribute("ID").filter(|_| part.tag == "BehaviorTree").unwrap_or(default_name);
            let root = match (part.tag.as_str(), &part.children[..]) {
                ("TreeNodesModel" | "TreeNodeModel" | "include", _) => continue,
                ("BehaviorTree", [root]) => Ok(root),
                ("BehaviorTree", []) => {
                    remarks.warning(&part.at, format!("the tree `{id}` is empty, and is left out"));
                    continue;
                }
                ("BehaviorTree", _) => Err(format!("the tree `{id}` needs exactly one root node")),
                (tag, _) if top.tag == "root" => {
                    remarks.warning(&part.at, format!("`{tag}` is outside any `BehaviorTree`, and is left out"));
                    continue;
                }
                _ => Ok(part),
            };
            match root {
                Ok(root) if ids.insert(id) => roots.push((id, root)),
                Ok(_) => remarks.error(&part.at, format!("there is already a tree `{id}`")),
                Err(fault) => remarks.error(&part.at, fault),
            }
        }
    }
    if let Some(first) = files.first().filter(|_| roots.is_empty() && !remarks.has_errors()) {
        remarks.error(&first.at, "there is no `BehaviorTree` element with a node in it");
    }
    roots
}
