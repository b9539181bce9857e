//! The `expect` column: what is playing on a tick, or an expression that must hold after it.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Constant, Expr, Function, Type};
use bt_sheets::diagnostic::{Diagnostic, Diagnostics, Location, Problem, suggest};

use super::subject::Subject;
use crate::fight::Fight;
use crate::game::Moment;
use crate::kind::MonsterKind;
use crate::outline::Kind;
use crate::why::{self, Why};

/// One of the claims in a cell, which `;` separates.
pub struct Expectation {
    text: String,
    at: Location,
    claim: Claim,
}

/// An expectation that is not met.
pub struct Miss {
    pub problem: Problem,
    pub at: Location,
}

impl From<Miss> for Diagnostic {
    fn from(miss: Miss) -> Self {
        miss.problem.at(miss.at)
    }
}

enum Claim {
    /// Whether it plays.
    Playing(Subject, bool),
    Despawned,
    Holds(Expr),
}

impl Expectation {
    pub fn read(kind: &MonsterKind, cell: &str, at: &Location, faults: &mut Diagnostics) -> Vec<Self> {
        let parts = cell.split(';').map(str::trim).filter(|text| !text.is_empty());
        let read = |text: &str| Some(Self { text: text.into(), at: at.clone(), claim: claim(kind, text, at, faults)? });
        parts.filter_map(read).collect()
    }

    /// The fight has reached `tick`, or has ended before it.
    pub fn check(&self, fight: &Fight, tick: u32) -> Option<Miss> {
        let text = &self.text;
        let (fact, help) = match &self.claim {
            Claim::Despawned if fight.despawned => return None,
            Claim::Despawned => (playing(fight), "the monster is removed on the tick on which `despawn` runs".into()),
            _ if fight.tick < tick => {
                (format!("the monster despawned on tick {}", fight.tick), "`despawn` expects just that".into())
            }
            Claim::Playing(subject, wanted) => {
                if subject.plays(fight) == *wanted {
                    return None;
                }
                let past = subject.last_ending(fight).filter(|_| *wanted).unwrap_or_default();
                (playing(fight), past + &Why::new(fight).about(&subject.nodes))
            }
            Claim::Holds(expr) => {
                let (variables, previous) = (fight.outcome(), fight.variables(Moment::Previous));
                let values = Values { stats: &fight.kind.monster.stats, variables: &variables, previous: &previous };
                if evaluate(fight.kind.model, expr, values) == Some(Constant::Bool(true)) {
                    return None;
                }
                (format!("this is false: {}", why::evidence(fight.kind.model, expr, values, false)), playing(fight))
            }
        };
        let problem = Problem::new(format!("expected `{text}` on tick {tick}, but {fact}"), help);
        Some(Miss { problem, at: self.at.clone() })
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

fn is_knowable(kind: &MonsterKind, term: &Expr) -> bool {
    match *term {
        Expr::Call(Function::Chance(_) | Function::Random(_), ..) => false,
        Expr::Condition(index) => kind.model.conditions[index].when.is_some(),
        Expr::Stat(index) => kind.monster.stats[index].is_some(),
        _ => true,
    }
}

fn playing(fight: &Fight) -> String {
    let frames = fight
        .playing
        .iter()
        .map(|it| format!("{} is playing (frame {})", fight.kind.model.actions[it.action].name, fight.tick - it.since));
    frames.reduce(|all, next| format!("{all} and {next}")).unwrap_or_else(|| "nothing is playing".into())
}
