//! The `expect` column: what is playing on a tick, or an expression that must hold after it.

use bt_rules::model::{Expr, Type};
use bt_rules::outline::Kind;
use bt_sheets::diagnostic::{Diagnostics, Location, Problem, suggest};

use super::subject::Subject;
use crate::kind::{MonsterKind, is_draw};

/// One of the claims in a cell, which `;` separates.
pub struct Expectation {
    pub text: String,
    pub at: Location,
    pub claim: Claim,
}

pub enum Claim {
    /// Whether it plays.
    Playing(Subject, bool),
    Despawned,
    Holds(Expr),
}

impl Expectation {
    pub(super) fn read(kind: &MonsterKind, cell: &str, at: &Location, faults: &mut Diagnostics) -> Vec<Self> {
        // A name that a spreadsheet would take for a formula is typed after an apostrophe.
        let parts =
            cell.trim_start().trim_start_matches('\'').split(';').map(str::trim).filter(|text| !text.is_empty());
        let read = |text: &str| Some(Self { text: text.into(), at: at.clone(), claim: claim(kind, text, at, faults)? });
        parts.filter_map(read).collect()
    }
}

fn claim(kind: &MonsterKind, text: &str, at: &Location, faults: &mut Diagnostics) -> Option<Claim> {
    let negated = match text.split_once(char::is_whitespace) {
        Some((not, rest)) if not.eq_ignore_ascii_case("not") => Some(rest),
        _ => text.strip_prefix('!'),
    };
    let name = negated.unwrap_or(text).trim();
    if let Some(claim) = [(text, true), (name, false)]
        .into_iter()
        .find_map(|(it, wanted)| Some(Claim::Playing(Subject::named(kind, it)?, wanted)))
    {
        return Some(claim);
    }
    if text.eq_ignore_ascii_case("despawn") {
        return Some(Claim::Despawned);
    }
    let (model, mut found) = (kind.model, Diagnostics::default());
    let problem = match kind.workbench.reader.read(text, Type::Bool, at, &mut found) {
        Some(expr) if model.terms(&expr).all(|term| is_knowable(kind, term)) => return Some(Claim::Holds(expr)),
        Some(_) => Problem::new(
            "an expectation can't read a random draw, a condition written in Rust or an empty stat",
            "compare variables, or name the action that should play",
        ),
        None if name.chars().all(is_in_name) => {
            let nodes = kind.outline.nodes.iter().filter(|node| !matches!(node.kind, Kind::Node(_)));
            let flags = model.variables.iter().filter(|it| it.ty == Type::Bool).map(|it| &*it.name);
            let names = nodes.map(|node| node.name).chain(flags).chain(model.conditions.iter().map(|it| &*it.name));
            let help = suggest(name, names, "name what should play, or write a condition such as `hp < 100`");
            Problem::new(format!("`{name}` is no action, pattern or condition of `{}`", kind.monster.key), help)
        }
        None if text.split(|c| !is_in_name(c)).any(|word| only_plays(kind, word)) => Problem::new(
            "an action or pattern can't be part of an expression or a list",
            "put `;` between the claims, as in `Roar; hp < 100`",
        ),
        None => {
            faults.extend(found.iter().cloned());
            return None;
        }
    };
    faults.extend([problem.at(at.clone()).quote(text)]);
    None
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether a word names an action or a pattern, and nothing that an expression can read.
fn only_plays(kind: &MonsterKind, word: &str) -> bool {
    let model = kind.model;
    let mut readable = (model.variables.iter().map(|it| &it.name))
        .chain(model.stats.iter().map(|it| &it.name))
        .chain(model.conditions.iter().map(|it| &it.name));
    !word.is_empty() && Subject::named(kind, word).is_some() && !readable.any(|name| name == word)
}

/// Whether a term has a value outside of a tick.
pub(super) fn is_knowable(kind: &MonsterKind, term: &Expr) -> bool {
    match *term {
        Expr::Condition(index) => kind.model.conditions[index].when.is_some(),
        Expr::Stat(index) => kind.monster.stats[index].is_some(),
        _ => !is_draw(term),
    }
}
