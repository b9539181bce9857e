//! Calls of other trees.

use std::collections::BTreeMap;

use bt_sheets::diagnostic::suggest;
use bt_sheets::table::Role;

use super::declarations::Declarations;
use super::ports::Ports;
use super::remarks::Place;
use super::rows::{Row, sequence};
use super::script::port_value;

/// `trees` has the sheet's name for each ID.
pub fn subtree(
    id: &str,
    ports: &mut Ports,
    at: &Place,
    trees: &BTreeMap<&str, String>,
    sheets: &mut Declarations,
) -> Row {
    let mut row = call(id, at, trees, sheets);
    let (mut inputs, mut dropped) = (Vec::new(), Ports(Vec::new()));
    // All trees share one blackboard, so an entry that the subtree's scripts use is copied in and out.
    for (port, typed) in ports.0.drain(..) {
        let value = port_value(typed);
        if ["=", "{=}", port].contains(&typed) || value == port {
            continue;
        }
        let is_input = sheets.types.is_read(port) && !value.starts_with('\'');
        let is_output = sheets.types.is_assigned(port) && typed.ends_with('}');
        let input = is_input.then(|| sheets.copy(port, &value)).flatten();
        match is_output.then(|| sheets.copy(&value, port)).flatten() {
            Some(output) => row = row.finally(output),
            None if input.is_none() => dropped.0.push((port, typed)),
            None => {}
        }
        inputs.extend(input);
    }
    if !dropped.0.is_empty() {
        let message = format!("`{id}` loses{}, as all trees share one blackboard", dropped.text());
        sheets.remarks.warning(at, message);
    }
    if inputs.is_empty() { row } else { sequence(inputs.into_iter().chain([row])) }
}

fn call(id: &str, at: &Place, trees: &BTreeMap<&str, String>, sheets: &mut Declarations) -> Row {
    let is_in_sheets = [Role::Trees, Role::Patterns].into_iter().any(|role| sheets.names.is_defined(role, id));
    if let Some(name) = trees.get(id).map(String::as_str).or(is_in_sheets.then_some(id)) {
        return Row::new("Subtree", name, []);
    }
    let (name, is_new) = sheets.leaf(Role::Actions, id, format!("<SubTree ID={id:?}/>"), false);
    if is_new {
        let help = suggest(id, trees.keys().copied(), "add the file that has it to the command");
        let message = format!("no file has the tree `{id}`, so the `code` action `{name}` stands for it\nhelp: {help}");
        sheets.remarks.warning(at, message);
    }
    Row::new("Action", name, [])
}
