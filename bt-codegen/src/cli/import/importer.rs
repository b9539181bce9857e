//! Walks the XML's trees, and collects rows and remarks.

use std::collections::{BTreeMap, HashMap, HashSet};

use bt_sheets::diagnostic::suggest;
use bt_sheets::limits::NESTING;
use bt_sheets::table::Role;
use roxmltree::{Document, Node};

use super::names::Names;
use super::nodes::{self, Children, Ports, Translation};

#[derive(Default)]
pub struct Sheets {
    pub rows: Vec<Row>,
    pub actions: Vec<Leaf>,
    pub conditions: Vec<Leaf>,
}

pub struct Row {
    /// Empty below the root.
    pub tree: String,
    pub depth: usize,
    pub node: &'static str,
    pub arg: String,
}

pub struct Leaf {
    pub id: String,
    /// The element that it stands for.
    pub xml: String,
}

pub struct Remark {
    pub is_error: bool,
    pub line: usize,
    pub message: String,
}

#[derive(Default)]
pub struct Importer<'a> {
    sheets: Sheets,
    remarks: Vec<Remark>,
    line_ends: Vec<usize>,
    names: Names,
    /// The sheet's name for each tree ID.
    trees: BTreeMap<&'a str, String>,
    /// The sheet's name for each `Leaf::xml`.
    leaves: HashMap<String, String>,
    /// The IDs that some `<Condition>` has, in a tree or in `<TreeNodesModel>`.
    conditions: HashSet<&'a str>,
}

impl<'a> Importer<'a> {
    /// A tree without an ID is called `default_name`.
    pub fn run(document: &'a Document, default_name: &'a str, names: Names) -> (Sheets, Vec<Remark>) {
        let conditions = document.descendants().filter(|it| it.has_tag_name("Condition"));
        let mut this = Self {
            conditions: conditions.filter_map(|it| it.attribute("ID")).collect(),
            line_ends: document.input_text().match_indices('\n').map(|(end, _)| end).collect(),
            names,
            ..Self::default()
        };
        for (name, root) in this.find_trees(document.root_element(), default_name) {
            let first = this.sheets.rows.len();
            this.node(root, 0);
            if let Some(row) = this.sheets.rows.get_mut(first) {
                row.tree = name;
            }
        }
        this.remarks.sort_by_key(|remark| remark.line);
        (this.sheets, this.remarks)
    }

    /// The name and root node of each tree.
    fn find_trees<'i>(&mut self, top: Node<'a, 'i>, default_name: &'a str) -> Vec<(String, Node<'a, 'i>)> {
        let parts = match top.tag_name().name() {
            "root" => elements(top),
            "BehaviorTree" => vec![top],
            _ => return vec![(self.names.fresh(default_name), top)],
        };
        if top.attribute("BTCPP_format").is_some_and(|format| format != "4") {
            self.error(top, "only format 4 can be imported\nhelp: run BehaviorTree.CPP's convert_v3_to_v4.py".into());
        }
        if !parts.iter().any(|part| part.has_tag_name("BehaviorTree")) {
            self.error(top, "there is no `BehaviorTree` element".into());
        }
        let mut trees = Vec::new();
        for part in parts {
            match (part.tag_name().name(), &elements(part)[..]) {
                ("TreeNodesModel", _) => {}
                ("BehaviorTree", roots) => {
                    let id = part.attribute("ID").unwrap_or(default_name);
                    let name = self.names.fresh(id);
                    if self.trees.insert(id, name.clone()).is_some() {
                        self.error(part, format!("there is already a tree `{id}`"));
                    }
                    match roots {
                        [root] => trees.push((name, *root)),
                        _ => self.error(part, format!("the tree `{id}` needs exactly one root node")),
                    }
                }
                ("include", _) => self.error(part, "`include` is not followed\nhelp: paste its trees here".into()),
                (tag, _) => self.error(part, format!("`{tag}` is outside any `BehaviorTree`")),
            }
        }
        trees
    }

    fn node(&mut self, element: Node, depth: usize) {
        if depth > NESTING {
            return self.error(element, format!("a tree may be {NESTING} levels deep at most"));
        }
        let mut children = elements(element);
        if let Err(fault) = self.rows_of(element, depth, &mut children) {
            self.error(element, format!("`{}` {fault}", id(element)));
        }
        for child in children {
            self.node(child, depth + 1);
        }
    }

    /// Adds the element's own rows, and leaves in `children` what is to follow them.
    fn rows_of(&mut self, element: Node, depth: usize, children: &mut Vec<Node>) -> Result<(), String> {
        let mut ports = Ports::of(element);
        match nodes::translate(id(element), &mut ports, children.len())? {
            Translation::Row { node, arg, children: wanted } => {
                wanted.check(children.len())?;
                self.row(depth, node, arg);
            }
            Translation::Delayed(delay) => {
                Children::One.check(children.len())?;
                self.row(depth, "Sequence", String::new());
                self.row(depth + 1, "Wait", delay);
            }
            Translation::WhileDoElse => self.while_do_else(depth, children)?,
            Translation::Subtree => {
                Children::None.check(children.len())?;
                return self.subtree(element, depth);
            }
            Translation::Custom => {
                let name = self.leaf(element)?;
                self.row(depth, if self.is_condition(element) { "Condition" } else { "Action" }, name);
                return Ok(());
            }
        }
        ports.refuse_scripts()?;
        ports.0.first().map_or(Ok(()), |(port, _)| Err(format!("has no port `{port}` in format 4")))
    }

    fn while_do_else(&mut self, depth: usize, children: &mut Vec<Node>) -> Result<(), String> {
        if !matches!(children.len(), 2 | 3) || !self.is_condition(children[0]) {
            return Err("needs a `Condition` and then one or two more children".into());
        }
        let condition = self.leaf(children.remove(0))?;
        // `Dynamic` runs its first child while the condition is false.
        if children.len() == 2 {
            self.row(depth, "Dynamic", format!("not {condition}"));
        } else {
            self.row(depth, "Dynamic", condition);
            self.row(depth + 1, "Condition", "false".into());
        }
        Ok(())
    }

    fn subtree(&mut self, element: Node, depth: usize) -> Result<(), String> {
        let id = element.attribute("ID").ok_or("needs an `ID`")?;
        let Some(name) = self.trees.get(id).cloned() else {
            let help = suggest(id, self.trees.keys().copied(), "paste that tree here");
            return Err(format!("names `{id}`, which this file doesn't have\nhelp: {help}"));
        };
        let ports = Ports::of(element);
        ports.refuse_scripts()?;
        if !ports.0.is_empty() {
            self.remark(element, false, format!("the ports of `{id}` are dropped: subtrees share one blackboard"));
        }
        self.row(depth, "Subtree", name);
        Ok(())
    }

    /// The name of its `code` row. Rows have no ports, so each set of port values gets a row of its own.
    fn leaf(&mut self, element: Node) -> Result<String, String> {
        let tag = element.tag_name().name();
        if element.first_element_child().is_some() || matches!(tag, "Control" | "Decorator") {
            return Err("has no equal in sheets\nhelp: of your own nodes, only leaves can be imported".into());
        }
        if matches!(id(element), "Action" | "Condition") && !element.has_attribute("ID") {
            return Err("needs an `ID`".into());
        }
        let ports = Ports::of(element);
        ports.refuse_scripts()?;
        let ports: String = ports.0.iter().map(|(port, value)| format!(" {port}={value:?}")).collect();
        let is_condition = self.is_condition(element);
        let xml = format!("<{} ID={:?}{ports}/>", if is_condition { "Condition" } else { "Action" }, id(element));
        if let Some(name) = self.leaves.get(&xml) {
            return Ok(name.clone());
        }
        let role = if is_condition { Role::Conditions } else { Role::Actions };
        if ports.is_empty() && self.names.is_defined(role, id(element)) {
            return Ok(id(element).to_owned());
        }

        let name = self.names.fresh(id(element));
        if !ports.is_empty() {
            self.remark(
                element,
                false,
                format!("sheets have no ports, so the Rust code of `{name}` must supply{ports}"),
            );
        }
        self.leaves.insert(xml.clone(), name.clone());
        let table = if is_condition { &mut self.sheets.conditions } else { &mut self.sheets.actions };
        table.push(Leaf { id: name.clone(), xml });
        Ok(name)
    }

    fn is_condition(&self, element: Node) -> bool {
        !element.has_tag_name("Action") && self.conditions.contains(id(element))
    }

    fn row(&mut self, depth: usize, node: &'static str, arg: String) {
        self.sheets.rows.push(Row { tree: String::new(), depth, node, arg });
    }

    fn error(&mut self, element: Node, message: String) {
        self.remark(element, true, message);
    }

    fn remark(&mut self, element: Node, is_error: bool, message: String) {
        let line = 1 + self.line_ends.partition_point(|&end| end < element.range().start);
        self.remarks.push(Remark { is_error, line, message });
    }
}

/// `<Action ID="Attack"/>` and `<Attack/>` are the same node.
fn id<'a>(element: Node<'a, '_>) -> &'a str {
    match element.tag_name().name() {
        tag @ ("Action" | "Condition" | "Control" | "Decorator") => element.attribute("ID").unwrap_or(tag),
        tag => tag,
    }
}

fn elements<'a, 'i>(parent: Node<'a, 'i>) -> Vec<Node<'a, 'i>> {
    parent.children().filter(Node::is_element).collect()
}
