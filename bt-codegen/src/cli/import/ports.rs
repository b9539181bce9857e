//! An element's attributes. An error is the rest of a sentence that starts with the node's name.

use super::script::port_value;
use super::xml::Element;

const LABELS: [&str; 9] = [
    "ID",
    "name",
    "description",
    "_description",
    "_uid",
    "_fullpath",
    "_autoremap",
    "__autoremap",
    "__shared_blackboard",
];

/// Those that haven't been read, by name.
pub struct Ports<'a>(pub Vec<(&'a str, &'a str)>);

/// A count or a time.
pub enum Number {
    Literal(i32),
    /// A script's name for it.
    Variable(String),
}

impl<'a> Ports<'a> {
    pub fn of(element: &'a Element) -> Self {
        let ports = element.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        // Groot writes a port that was left alone as empty.
        let mut ports: Vec<_> = ports.filter(|(name, value)| !LABELS.contains(name) && !value.is_empty()).collect();
        ports.sort_unstable();
        Self(ports)
    }

    pub fn take(&mut self, port: &str) -> Option<&'a str> {
        let index = self.0.iter().position(|&(name, _)| name == port)?;
        Some(self.0.remove(index).1.trim()).filter(|value| !value.is_empty())
    }

    pub fn require(&mut self, port: &str) -> Result<&'a str, String> {
        self.take(port).ok_or_else(|| format!("needs the port `{port}`"))
    }

    pub fn number(&mut self, port: &str) -> Result<Number, String> {
        let value = self.require(port)?;
        if value.ends_with('}') {
            return Ok(Number::Variable(port_value(value)));
        }
        value.parse().map(Number::Literal).map_err(|_| format!("has {port}=\"{value}\", which is not a whole number"))
    }

    /// The first of these ports that it has, each of which is some version's name for the same thing.
    pub fn literal(&mut self, ports: &[&str], default: i32) -> Result<i32, String> {
        let Some((port, value)) = ports.iter().find_map(|port| Some((port, self.take(port)?))) else {
            return Ok(default);
        };
        value.parse().map_err(|_| format!("has {port}=\"{value}\"\nhelp: only a whole number can be imported here"))
    }

    /// A number of children. A negative one is taken from the end: -1 is all.
    pub fn threshold(&mut self, ports: &[&str], default: i32, children: usize) -> Result<i64, String> {
        let (given, children) = (i64::from(self.literal(ports, default)?), children as i64);
        let count = if given < 0 { children + 1 + given } else { given };
        let fault = || format!("has a threshold of {given} and {children} children");
        (1..=children).contains(&count).then_some(count).ok_or_else(fault)
    }

    /// As in the XML, with a space before each.
    pub fn text(&self) -> String {
        self.0.iter().map(|(port, value)| format!(" {port}={value:?}")).collect()
    }
}
