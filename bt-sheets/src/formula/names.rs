//! What each name in an expression or effect stands for.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use bt_rules::model::{Constant, Enum, Model, Scope, Step, Type};

use super::{Fault, Span};
use crate::diagnostic::nearest;

/// Each suggestion reads every name, so a run with thousands of misspellings makes only this many.
const SUGGESTIONS: usize = 200;

/// The name of the variable that `pack_size()` reads. No row can have it.
pub(crate) const PACK_SIZE: &str = "pack_size()";

/// The help for using, in version 1, what came with version 2.
pub(crate) const RAISE_VERSION: &str = "this needs `version = 2` in bt.toml";

#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    Stat {
        index: usize,
        ty: Type,
        is_duration: bool,
    },
    Variable {
        index: usize,
        ty: Type,
        scope: Scope,
    },
    Constant {
        value: Constant,
        is_duration: bool,
    },
    Condition(usize),
    Unreadable(Refusal),
    /// Its definition has an error, which has been reported.
    Broken,
}

/// Why a name that the sheets do have can't be used.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub why: String,
    pub help: &'static str,
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    pub version: u32,
    pub tick_rate: u32,
    pub enums: Vec<Enum>,
    pub symbols: BTreeMap<String, Symbol>,
    /// Those among them that are headers, and so are found in any letter case.
    pub stats: Vec<String>,
    /// Actions, trees and slots. Slots are numbered as actions, after the last one.
    pub behaviors: BTreeMap<String, Step>,
    /// The slots among them.
    pub slots: Vec<String>,
    /// The columns of `Monsters` that may hold actions, and are no slots.
    pub unplayable: BTreeMap<String, Refusal>,
    /// Whether a file or tab that may define more names could not be read.
    pub is_incomplete: bool,
    /// For each name, the enums of stats and variables that have such a member, and its index there.
    members: BTreeMap<String, Vec<(usize, usize)>>,
    suggestions: AtomicUsize,
}

impl Names {
    /// The names that `model` declares. Only its lists' names and types are read.
    pub fn of(model: &Model) -> Self {
        let stats = model.stats.iter().enumerate();
        let stats = stats.map(|(index, it)| (&it.name, Symbol::Stat { index, ty: it.ty, is_duration: false }));
        let variables = model.variables.iter().enumerate();
        let variables = variables.map(|(index, it)| (&it.name, Symbol::Variable { index, ty: it.ty, scope: it.scope }));
        let conditions = model.conditions.iter().enumerate().map(|(index, it)| (&it.name, Symbol::Condition(index)));
        let constants = model.constants.iter();
        let constants = constants.map(|(name, value)| (name, Symbol::Constant { value: *value, is_duration: false }));
        let mut names =
            Self { version: model.version, tick_rate: model.tick_rate, enums: model.enums.clone(), ..Self::default() };
        for (name, symbol) in stats.chain(variables).chain(conditions).chain(constants) {
            names.symbols.entry(name.clone()).and_modify(|twice| *twice = Symbol::Broken).or_insert(symbol);
        }
        names.stats = model.stats.iter().map(|it| it.name.clone()).collect();
        for id in model.enums_in_use() {
            for (index, member) in model.enums[id].members.iter().enumerate() {
                names.members.entry(member.name.clone()).or_default().push((id, index));
            }
        }
        names
    }

    pub(super) fn symbol(&self, name: &str) -> Option<&Symbol> {
        let column = || in_other_case(name, &self.stats).filter(|_| self.members(name).is_empty());
        self.symbols.get(name).or_else(|| self.symbols.get(column()?))
    }

    fn find_step(&self, name: &str) -> Option<Step> {
        self.behaviors.get(name).or_else(|| self.behaviors.get(in_other_case(name, &self.slots)?)).copied()
    }

    pub(super) fn members(&self, name: &str) -> &[(usize, usize)] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    /// Refuses `what` in version 1.
    pub fn since_version_2(&self, span: Span, what: &str) -> Result<(), Fault> {
        if self.version >= 2 {
            return Ok(());
        }
        Err(Fault::new(span, format!("version 1 has no {what}")).help(RAISE_VERSION))
    }

    /// Says that there is no `what` called `text[span]`, and suggests the nearest of `known`.
    pub fn unknown<'a>(&self, what: &str, text: &str, span: Span, known: impl Iterator<Item = &'a str>) -> Fault {
        let name = &text[span.clone()];
        let made = self.suggestions.fetch_add(1, Ordering::Relaxed);
        let nearest = (made < SUGGESTIONS).then(|| nearest(name, known)).flatten();
        let mut fault = Fault::new(span, format!("there is no {what} called `{name}`"));
        fault.follows_on = self.is_incomplete;
        fault.help(format!("check the spelling, or add the {what}")).suggest(name, nearest)
    }

    pub(super) fn unknown_value(&self, text: &str, span: Span) -> Fault {
        let name = &text[span.clone()];
        let known = self.symbols.keys().chain(self.members.keys()).map(String::as_str);
        let fault = self.unknown("variable, stat or condition", text, span, known);
        if name.starts_with(|c: char| c.is_ascii_digit()) && !fault.near_miss {
            return fault.help("write frames as a bare number, and time as `2s` or `800ms`");
        }
        fault
    }

    pub fn step(&self, text: &str, span: Span) -> Result<Step, Fault> {
        let step = self.find_step(&text[span.clone()]);
        step.ok_or_else(|| self.unknown_step("action or tree", text, span, self.behaviors.keys().map(String::as_str)))
    }

    fn unknown_step<'a>(&self, what: &str, text: &str, span: Span, known: impl Iterator<Item = &'a str>) -> Fault {
        let name = &text[span.clone()];
        match self.unplayable.get(name) {
            Some(Refusal { why, help }) => Fault::new(span, format!("`{name}` is not a slot: {why}")).help(*help),
            None => self.unknown(what, text, span, known),
        }
    }

    pub fn action(&self, text: &str, span: Span) -> Result<usize, Fault> {
        self.behavior("action", text, span, |step| if let Step::Action(index) = step { Some(index) } else { None })
    }

    pub fn tree(&self, text: &str, span: Span) -> Result<usize, Fault> {
        self.behavior("tree", text, span, |step| if let Step::Tree(index) = step { Some(index) } else { None })
    }

    fn behavior(&self, what: &str, text: &str, span: Span, pick: fn(Step) -> Option<usize>) -> Result<usize, Fault> {
        let name = &text[span.clone()];
        let Some(step) = self.find_step(name) else {
            let known = self.behaviors.iter().filter(|&(_, &step)| pick(step).is_some());
            return Err(self.unknown_step(what, text, span, known.map(|(name, _)| name.as_str())));
        };
        pick(step).ok_or_else(|| match step {
            Step::Tree(_) => {
                Fault::new(span, format!("`{name}` is a tree, not an action")).help("use a `Subtree` node")
            }
            Step::Action(_) => Fault::new(span, format!("`{name}` is an action, not a tree"))
                .help("an action runs as an `Action` node of a tree, or as a step of a pattern"),
        })
    }

    /// A type as a message names it.
    pub fn describe(&self, ty: Type) -> String {
        match ty {
            Type::Int => "a whole number".to_owned(),
            Type::Float => "a decimal number".to_owned(),
            Type::Bool => "true or false".to_owned(),
            Type::Id => "an id".to_owned(),
            Type::Enum(id) => format!("a member of `{}`", self.enums[id].name),
        }
    }
}

/// The one column of this name. Teams write their headers in capitals, and their expressions not.
fn in_other_case<'a>(name: &str, columns: &'a [String]) -> Option<&'a str> {
    let mut found = columns.iter().filter(|column| column.eq_ignore_ascii_case(name));
    found.next().filter(|_| found.next().is_none()).map(String::as_str)
}
