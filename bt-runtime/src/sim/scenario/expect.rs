//! The `expect` column: what is playing on a tick, or an expression that must hold after it.

use bt_codegen::formula::{Values, evaluate};
use bt_codegen::model::{Constant, Expr, Function, Type};
use bt_codegen::{Diagnostic, Diagnostics, Location, Problem, suggest};

use crate::sim::cast::{Moment, Verb};
use crate::sim::fight::Fight;
use crate::sim::outline::{Entry, Kind};
use crate::sim::role::Role;
use crate::sim::why::{self, Why};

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
    /// Whether any of these nodes plays.
    Playing(Vec<usize>, bool),
    Despawned,
    Holds(Expr),
}

impl Expectation {
    pub fn read(role: &Role, cell: &str, at: &Location, faults: &mut Diagnostics) -> Vec<Self> {
        let parts = cell.split(';').map(str::trim).filter(|text| !text.is_empty());
        let read = |text: &str| Some(Self { text: text.into(), at: at.clone(), claim: claim(role, text, at, faults)? });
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
            Claim::Playing(nodes, wanted) => {
                if nodes.iter().any(|&node| plays(fight, node)) == *wanted {
                    return None;
                }
                let past = last_ending(fight, nodes).filter(|_| *wanted).unwrap_or_default();
                (playing(fight), past + &Why::new(fight).about(nodes))
            }
            Claim::Holds(expr) => {
                let (variables, previous) = (fight.outcome(), fight.variables(Moment::Previous));
                let values = Values { stats: &fight.role.monster.stats, variables: &variables, previous: &previous };
                if evaluate(fight.role.model, expr, values) == Some(Constant::Bool(true)) {
                    return None;
                }
                (format!("this is false: {}", why::evidence(fight.role.model, expr, values, false)), playing(fight))
            }
        };
        let problem = Problem::new(format!("expected `{text}` on tick {tick}, but {fact}"), help);
        Some(Miss { problem, at: self.at.clone() })
    }
}

fn claim(role: &Role, text: &str, at: &Location, faults: &mut Diagnostics) -> Option<Claim> {
    let negated = match text.split_once(char::is_whitespace) {
        Some((not, rest)) if not.eq_ignore_ascii_case("not") => Some(rest),
        _ => text.strip_prefix('!'),
    };
    let name = negated.unwrap_or(text).trim();
    if let Some(claim) = [(text, true), (name, false)]
        .into_iter()
        .find_map(|(it, wanted)| Some(Claim::Playing(named(role, it)?, wanted)))
    {
        return Some(claim);
    }
    if text.eq_ignore_ascii_case("despawn") {
        return Some(Claim::Despawned);
    }
    let (model, mut found) = (role.model, Diagnostics::default());
    let problem = match role.stage.reader.read(text, Type::Bool, at, &mut found) {
        Some(expr) if model.terms(&expr).all(|term| is_knowable(role, term)) => return Some(Claim::Holds(expr)),
        Some(_) => Problem::new(
            "an expectation can't read a random draw, a condition written in Rust or an empty stat",
            "compare variables, or name the action that should play",
        ),
        None if name.chars().all(|c| c.is_alphanumeric() || c == '_') => {
            let nodes = role.outline.nodes.iter().filter(|node| !matches!(node.kind, Kind::Node(_)));
            let flags = model.variables.iter().filter(|it| it.ty == Type::Bool).map(|it| &*it.name);
            let names = nodes.map(|node| node.name).chain(flags).chain(model.conditions.iter().map(|it| &*it.name));
            let help = suggest(name, names, "name what should play, or write a condition such as `hp < 100`");
            Problem::new(format!("`{name}` is no action, pattern or condition of `{}`", role.monster.key), help)
        }
        None => {
            faults.extend(found.iter().cloned());
            return None;
        }
    };
    faults.extend([problem.at(at.clone()).quote(text)]);
    None
}

/// The places of the action with this name, or else of the pattern, or else of the tree.
fn named(role: &Role, name: &str) -> Option<Vec<usize>> {
    let meanings: [&dyn Fn(&Entry) -> bool; 3] = [
        &|node| matches!(node.kind, Kind::Action(_)) && node.name == name,
        &|node| matches!(node.kind, Kind::Row(_)) && node.name == name,
        &|node| node.tree == Some(name),
    ];
    let nodes = &role.outline.nodes;
    let mut places = meanings.iter().map(|is_it| Vec::from_iter((0..nodes.len()).filter(|&at| is_it(&nodes[at]))));
    places.find(|places| !places.is_empty())
}

fn is_knowable(role: &Role, term: &Expr) -> bool {
    match *term {
        Expr::Call(Function::Chance(_) | Function::Random(_), ..) => false,
        Expr::Condition(index) => role.model.conditions[index].when.is_some(),
        Expr::Stat(index) => role.monster.stats[index].is_some(),
        _ => true,
    }
}

/// An instant action plays on the tick on which it starts.
fn plays(fight: &Fight, node: usize) -> bool {
    let mut starts = fight.events.iter().filter(|event| event.verb == Verb::Start);
    starts.any(|event| fight.role.outline.contains(node, event.node)) || fight.running.contains(&node)
}

/// How an action in these nodes last ended, if that was on an earlier tick. It begins a sentence.
fn last_ending(fight: &Fight, nodes: &[usize]) -> Option<String> {
    let endings = nodes.iter().flat_map(|&node| &fight.ended[node..fight.role.outline.nodes[node].end]).flatten();
    let (tick, event) = endings.max_by_key(|(tick, _)| tick).filter(|(tick, _)| *tick < fight.tick)?;
    let how = match event.verb {
        Verb::Cancel => "was cancelled",
        Verb::Fail => "failed",
        _ => "was done",
    };
    Some(format!(
        "{} {how} on tick {tick}, at frame {}. Now ",
        fight.role.model.actions[event.action].name, event.frame
    ))
}

fn playing(fight: &Fight) -> String {
    let frames = fight
        .playing
        .iter()
        .map(|it| format!("{} is playing (frame {})", fight.role.model.actions[it.action].name, fight.tick - it.since));
    frames.reduce(|all, next| format!("{all} and {next}")).unwrap_or_else(|| "nothing is playing".into())
}
