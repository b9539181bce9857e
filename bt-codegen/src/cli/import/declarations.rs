//! The rows that the imported trees name: `code` leaves and variables.

use std::collections::HashMap;

use bt_sheets::table::Role;

use super::names::Names;
use super::remarks::{Place, Remarks};
use super::rows::{Row, set};
use super::script::{self, Printer, Statement, Type, Types};

pub struct Leaf {
    pub id: String,
    pub role: Role,
    /// Whether it is an action that takes no time.
    pub is_instant: bool,
    /// What it stands for.
    pub xml: String,
}

pub struct Variable {
    pub name: String,
    pub ty: Type,
    /// What it stands for.
    pub note: String,
}

#[derive(Default)]
pub struct Declarations {
    pub names: Names,
    pub leaves: Vec<Leaf>,
    pub variables: Vec<Variable>,
    pub remarks: Remarks,
    /// Every statement that has been asked for.
    pub statements: Vec<Statement>,
    pub types: Types,
    /// The sheet's name for each [`Leaf::xml`].
    leaf_names: HashMap<String, String>,
    /// The sheet's name for each variable of the scripts.
    variable_names: HashMap<String, String>,
}

impl Declarations {
    pub fn new(names: Names, types: Types, remarks: Remarks) -> Self {
        Self { names, types, remarks, ..Self::default() }
    }

    /// The name of the `code` row for this XML, and whether it is new.
    pub fn leaf(&mut self, role: Role, id: &str, xml: String, is_instant: bool) -> (String, bool) {
        if let Some(name) = self.leaf_names.get(&xml) {
            return (name.clone(), false);
        }
        let name = self.names.fresh(id);
        self.leaf_names.insert(xml.clone(), name.clone());
        self.leaves.push(Leaf { id: name.clone(), role, is_instant, xml });
        (name, true)
    }

    /// A new variable, for what a node remembers that no node of the sheets does.
    pub fn memory(&mut self, node: &str, name: &str, ty: Type) -> String {
        let name = self.names.fresh(name);
        self.variables.push(Variable { name: name.clone(), ty, note: format!("the state of a {node}") });
        name
    }

    /// A script as a condition's text.
    pub fn condition(&mut self, script: &str, at: &Place) -> String {
        self.translate(script, |printer, it| printer.condition(it))
            .unwrap_or_else(|| self.in_rust(Role::Conditions, "ScriptCondition", script, at))
    }

    /// A row that runs a script.
    pub fn effects(&mut self, script: &str, at: &Place) -> Row {
        let effects = self.translate(script, |printer, it| printer.effects(it));
        effects.map_or_else(|| Row::new("Action", self.in_rust(Role::Actions, "Script", script, at), []), set)
    }

    /// The sheet's name for a script's variable that a port reads as a number.
    pub fn number(&mut self, variable: &str) -> Result<String, String> {
        let text = self.translate(&format!("{variable} > 0"), |printer, it| printer.condition(it));
        let name = text.and_then(|text| Some(text.strip_suffix(" > 0")?.to_owned()));
        name.ok_or_else(|| format!("reads `{variable}`, which is not always a number\nhelp: write a number there"))
    }

    /// `target := value` as a row, if a sheet can say it.
    pub fn copy(&mut self, target: &str, value: &str) -> Option<Row> {
        self.translate(&format!("{target} := {value}"), |printer, it| printer.effects(it)).map(set)
    }

    fn in_rust(&mut self, role: Role, node: &str, script: &str, at: &Place) -> String {
        let xml = format!("<{node} code={:?}/>", script.trim());
        let (name, is_new) = self.leaf(role, node, xml, role == Role::Actions);
        if is_new {
            let why = "sheets have only numbers, bools and enums";
            self.remarks.warning(at, format!("the Rust code of `{name}` must stand for `{}`: {why}", script.trim()));
        }
        name
    }

    fn translate(
        &mut self,
        script: &str,
        print: impl Fn(&mut Printer, &[Statement]) -> Option<String>,
    ) -> Option<String> {
        let statements = script::parse(script)?;
        self.statements.extend(statements.iter().cloned());
        // A trial first, so that a script that is left to Rust declares nothing.
        print(&mut Printer { types: &self.types, rename: &mut |name, _| name.to_owned() }, &statements)?;

        let Self { names, variables, variable_names, types, .. } = self;
        let mut declare = |name: &str, ty| {
            if names.is_defined(Role::Blackboard, name) {
                return name.to_owned();
            }
            let fresh = names.fresh(name);
            variables.push(Variable { name: fresh.clone(), ty, note: format!("the entry {name}") });
            fresh
        };
        let rename =
            &mut |name: &str, ty| variable_names.entry(name.to_owned()).or_insert_with(|| declare(name, ty)).clone();
        print(&mut Printer { types, rename }, &statements)
    }
}
