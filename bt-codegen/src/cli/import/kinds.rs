//! Whether a leaf is a condition or an action. `<IsBatteryLow/>` doesn't say: only the C++ code knows.

use std::collections::{HashMap, HashSet};

use bt_sheets::table::Role;
use heck::ToSnakeCase;

use super::likeness;
use super::names::Names;
use super::xml::Element;

const FIRST_WORDS: &str = "am are can check could did does has have is needs should was will would";
const LAST_WORDS: &str =
    "available check condition detected exceeded expired low near ok reached ready updated valid visible";
/// Nodes whose first child decides whether the others run.
const TESTING_PARENTS: [&str; 4] = ["IfThenElse", "WhileDoElse", "ReactiveSequence", "ReactiveFallback"];

pub struct Kinds<'a> {
    /// Whether each ID that a tree or a `TreeNodesModel` declares is a condition's.
    declared: HashMap<&'a str, bool>,
    /// The IDs that stand where a condition would.
    tests: HashSet<&'a str>,
}

pub struct Kind {
    pub is_condition: bool,
    pub is_guess: bool,
}

impl<'a> Kinds<'a> {
    pub fn of(files: &'a [Element]) -> Self {
        let mut kinds = Self { declared: HashMap::from([("WasEntryUpdated", true)]), tests: HashSet::new() };
        for element in files.iter().flat_map(Element::descendants) {
            if matches!(element.tag.as_str(), "Action" | "Condition") {
                *kinds.declared.entry(element.id()).or_default() |= element.tag == "Condition";
            }
            if let [first, _, ..] = &element.children[..]
                && TESTING_PARENTS.contains(&likeness::built_in(element).unwrap_or(element.id()))
            {
                kinds.tests.insert(first.id());
            }
        }
        kinds
    }

    pub fn is_declared(&self, id: &str) -> bool {
        self.declared.contains_key(id)
    }

    pub fn kind(&self, leaf: &Element, names: &Names) -> Kind {
        let id = leaf.id();
        let in_sheets = || [Role::Conditions, Role::Actions].into_iter().find(|&role| names.is_defined(role, id));
        let known = match leaf.tag.as_str() {
            "Action" => Some(false),
            _ => self.declared.get(id).copied().or_else(|| Some(in_sheets()? == Role::Conditions)),
        };
        let guess = || self.tests.contains(id) || reads_as_question(id);
        Kind { is_condition: known.unwrap_or_else(guess), is_guess: known.is_none() }
    }
}

fn reads_as_question(id: &str) -> bool {
    let words = id.to_snake_case();
    let is_among = |word: Option<&str>, list: &str| list.split(' ').any(|it| Some(it) == word);
    is_among(words.split('_').next(), FIRST_WORDS) || is_among(words.rsplit('_').next(), LAST_WORDS)
}
