//! Turns an element and all below it into rows.

use std::collections::BTreeMap;

use bt_sheets::table::Role;

use super::declarations::Declarations;
use super::kinds::Kinds;
use super::ports::Ports;
use super::remarks::Place;
use super::rows::{Row, condition, dynamic, not, selector, sequence};
use super::script::port_value;
use super::subtrees::subtree;
use super::xml::Element;
use super::{controls, decorators, likeness};

/// The scripts that any node may carry, from the one that is nearest to it.
const SCRIPTS: [&str; 8] =
    ["_onHalted", "_onSuccess", "_onFailure", "_post", "_while", "_skipIf", "_successIf", "_failureIf"];

pub struct Translator<'a> {
    pub sheets: Declarations,
    pub kinds: &'a Kinds<'a>,
    /// The sheet's name for each tree's ID.
    pub trees: BTreeMap<&'a str, String>,
    /// The ID of the tree that is being translated.
    pub tree: &'a str,
    /// The leaves that are actions only because nothing says otherwise.
    pub guessed_actions: Vec<(String, Place)>,
}

impl Translator<'_> {
    /// Sheets have no `SKIPPED`. `skipped` is the result that makes the parent go on as it would then.
    pub fn node(&mut self, element: &Element, skipped: bool) -> Row {
        let id = element.id();
        let child_skipped = match likeness::built_in(element).unwrap_or(id) {
            "Inverter" => !skipped,
            kind if kind.contains("Fallback") || kind == "RoundRobin" => false,
            kind if element.children.len() == 1 && !kind.contains("Sequence") => skipped,
            _ => true,
        };
        let children = element.children.iter().map(|child| self.node(child, child_skipped)).collect();
        let mut ports = Ports::of(element);
        let scripts = SCRIPTS.map(|port| Some((port, ports.take(port)?)));
        let row = self.own_rows(element, &mut ports, children, skipped).unwrap_or_else(|fault| {
            self.sheets.remarks.error(&element.at, format!("`{id}` {fault}"));
            ports.0.clear();
            condition(false)
        });
        self.note_retried_actions(&row, element);
        if !ports.0.is_empty() {
            self.sheets.remarks.warning(&element.at, format!("`{id}` loses{}", ports.text()));
        }
        scripts
            .into_iter()
            .flatten()
            .fold(row, |row, (port, script)| self.scripted(row, port, script, skipped, &element.at))
    }

    /// There, an action that answers at once disturbs nothing. Here its start comes after a cancel.
    fn note_retried_actions(&mut self, row: &Row, element: &Element) {
        let earlier = row.children.iter().rev().skip(1).rev().filter(|_| row.node.starts_with("Reactive"));
        for Row { arg: name, .. } in earlier.map(Row::first_ticked).filter(|it| it.node == "Action") {
            if !self.sheets.leaves.iter().any(|leaf| leaf.is_instant && leaf.id == *name) {
                let message = format!(
                    "`{}` starts the action `{name}` on every tick, and in sheets that cancels the later child\n\
                     help: if it answers at once, make it a condition, or give it 0 `frames` if it never fails",
                    element.id()
                );
                self.sheets.remarks.warning(&element.at, message);
            }
        }
    }

    /// Takes from `ports` those that the rows stand for.
    fn own_rows(
        &mut self,
        element: &Element,
        ports: &mut Ports,
        mut children: Vec<Row>,
        skipped: bool,
    ) -> Result<Row, String> {
        let id = element.id();
        let is_among = |names: &str| names.split_whitespace().any(|name| name == id);
        if is_among(controls::NAMES) {
            return controls::translate(id, element, ports, children, &mut self.sheets);
        }
        let is_decorator = is_among(decorators::NAMES);
        if children.len() > 1 && !is_decorator {
            return self.custom_control(element, ports, children);
        }
        match children.pop() {
            Some(child) if is_decorator && children.is_empty() => {
                decorators::translate(element, ports, child, skipped, &mut self.sheets)
            }
            _ if is_decorator => Err("needs exactly one child".into()),
            None if matches!(element.tag.as_str(), "Control" | "Decorator") => Err("needs a child".into()),
            None => self.leaf(element, ports),
            Some(child) => {
                let (name, _) = self.code_row(Role::Conditions, element, ports);
                let message = format!(
                    "`{id}` is a decorator of your own, so it becomes the `code` condition `{name}` before its child\n\
                     help: if it does more than let its child start, rebuild that in the sheet"
                );
                self.sheets.remarks.warning(&element.at, message);
                Ok(child.guarded(&name, false))
            }
        }
    }

    /// Where nothing suggests a node, the cell gets one that `bt check` refuses, so that the rest is not lost.
    fn custom_control(&mut self, element: &Element, ports: &mut Ports, children: Vec<Row>) -> Result<Row, String> {
        let (id, at) = (element.id(), &element.at);
        if let Some(like) = likeness::built_in(element) {
            let guess = format!("`{id}` is a node of your own, and that it is a `{like}` is a guess from its name");
            self.sheets.remarks.warning(at, format!("{guess}\nhelp: where it differs, rebuild that in the sheet"));
            return controls::translate(like, element, ports, children, &mut self.sheets);
        }
        let help = "help: in the sheet, write the node that is most like it; until then the sheets have an error";
        self.sheets.remarks.warning(at, format!("`{id}` is a node of your own, so its `node` cell is `?`\n{help}"));
        let xml = format!("<{id}{}>", ports.text());
        ports.0.clear();
        Ok(Row::new("?", xml, children))
    }

    fn leaf(&mut self, element: &Element, ports: &mut Ports) -> Result<Row, String> {
        let (id, at) = (element.id(), &element.at);
        Ok(match id {
            "AlwaysSuccess" => condition(true),
            "AlwaysFailure" => condition(false),
            "Sleep" if element.attribute("msec").is_some() => {
                decorators::wait(ports.number("msec")?, &mut self.sheets)?
            }
            "Script" => self.sheets.effects(ports.require("code")?, at),
            "ScriptCondition" => condition(self.sheets.condition(ports.require("code")?, at)),
            "SetBlackboard" if element.attribute("output_key").is_some() => {
                let variable = ports.require("output_key")?.trim_matches(['$', '{', '}']);
                self.sheets
                    .effects(&format!("{variable} := {}", port_value(ports.take("value").unwrap_or_default())), at)
            }
            "SubTree" | "SubTreePlus" | "Subtree" => {
                subtree(element.attribute("ID").ok_or("needs an `ID`")?, ports, at, &self.trees, &mut self.sheets)
            }
            "Action" | "Condition" if element.attribute("ID").is_none() => return Err("needs an `ID`".into()),
            // Version 3 takes a tree's ID as a tag.
            _ if id != self.tree && self.trees.contains_key(id) && !self.kinds.is_declared(id) => {
                subtree(id, ports, at, &self.trees, &mut self.sheets)
            }
            _ => self.custom_leaf(element, ports),
        })
    }

    fn custom_leaf(&mut self, element: &Element, ports: &mut Ports) -> Row {
        let (kind, supplied) = (self.kinds.kind(element, &self.sheets.names), ports.text());
        let (role, node) = if kind.is_condition { (Role::Conditions, "Condition") } else { (Role::Actions, "Action") };
        let (name, is_new) = self.code_row(role, element, ports);
        let (id, at, remarks) = (element.id(), &element.at, &mut self.sheets.remarks);
        if is_new && !supplied.is_empty() {
            remarks.warning(at, format!("sheets have no ports, so the Rust code of `{name}` must supply{supplied}"));
        }
        if is_new && kind.is_guess && kind.is_condition {
            let help = format!("help: if it is an action, write `<Action ID=\"{id}\"/>`");
            remarks.warning(at, format!("that `{id}` is a condition is a guess, from its name or its place\n{help}"));
        } else if is_new && kind.is_guess {
            self.guessed_actions.push((id.to_owned(), at.clone()));
        }
        Row::new(node, name, [])
    }

    /// Rows have no ports, so each set of port values gets a row of its own. Gives its name, and whether it is new.
    fn code_row(&mut self, role: Role, element: &Element, ports: &mut Ports) -> (String, bool) {
        let (id, supplied) = (element.id(), ports.text());
        ports.0.clear();
        if supplied.is_empty() && self.sheets.names.is_defined(role, id) {
            return (id.to_owned(), false);
        }
        let tag = if role == Role::Conditions { "Condition" } else { "Action" };
        self.sheets.leaf(role, id, format!("<{tag} ID={id:?}{supplied}/>"), false)
    }

    fn scripted(&mut self, row: Row, port: &str, script: &str, skipped: bool, at: &Place) -> Row {
        let sheets = &mut self.sheets;
        match port {
            "_onSuccess" => sequence([row, sheets.effects(script, at)]),
            "_onFailure" => selector([row, sheets.effects(script, at).under("ForceFailure")]),
            "_post" => row.finally(sheets.effects(script, at)),
            "_while" => dynamic(sheets.condition(script, at), row, condition(skipped)),
            "_skipIf" | "_successIf" | "_failureIf" => {
                let holds = sheets.condition(script, at);
                match port == "_successIf" || (port == "_skipIf" && skipped) {
                    true => selector([condition(holds), row]),
                    false => sequence([condition(not(&holds)), row]),
                }
            }
            _ => {
                sheets
                    .remarks
                    .warning(at, format!("`{port}` is dropped\nhelp: write `{script}` in an action's `on_cancel`"));
                row
            }
        }
    }
}
