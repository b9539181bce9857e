//! The `tick` column: before which ticks a row applies.

use bt_rules::model::{Expr, Type};
use bt_sheets::diagnostic::{Diagnostics, Location, Problem, suggest};
use bt_sheets::grid::Cell;
use bt_sheets::table::number;

use super::claim::is_knowable;
use crate::game::Verb;
use crate::kind::MonsterKind;

const FORMS: &str =
    "write a tick such as `30` or `2s`, `30..90`, `every 2s`, `on hit`, `on start Slam` or `when hp < 300`";

pub enum Trigger {
    Ticks {
        first: u32,
        /// The last on which it applies.
        last: Option<u32>,
        step: u32,
    },
    /// The tick after each mark of this name.
    Mark(usize),
    /// The tick after each such event of the action. An empty slot has no action.
    Action(Verb, Option<usize>),
    /// The tick after each on which this turns true.
    When(Expr),
}

impl Trigger {
    pub fn at(tick: u32) -> Self {
        Self::Ticks { first: tick, last: Some(tick), step: 1 }
    }

    /// The faults of an expression go to `faults`, and give `None`.
    pub(super) fn read(
        kind: &MonsterKind,
        cell: &Cell,
        at: &Location,
        faults: &mut Diagnostics,
    ) -> Result<Option<Self>, Problem> {
        let text = cell.intact()?.trim();
        if let Some(event) = after_word("on", text) {
            Self::event(kind, event).map(Some)
        } else if let Some(condition) = after_word("when", text) {
            match kind.workbench.reader.read_part(
                text,
                text.len() - condition.len()..text.len(),
                Type::Bool,
                at,
                faults,
            ) {
                Some(expr) if !kind.model.terms(&expr).all(|term| is_knowable(kind, term)) => Err(Problem::new(
                    "`when` can't read a random draw, a condition written in Rust or an empty stat",
                    "compare variables, as in `when hp < 300`",
                )),
                expr => Ok(expr.map(Self::When)),
            }
        } else {
            Self::ticks(kind, text).map(Some)
        }
    }

    fn event(kind: &MonsterKind, text: &str) -> Result<Self, Problem> {
        let model = kind.model;
        let verbs = [Verb::Start, Verb::Done, Verb::Fail, Verb::Cancel];
        if let Some(mark) = model.marks.iter().position(|mark| mark == text) {
            return Ok(Self::Mark(mark));
        }
        let Some((verb, name)) = verbs.into_iter().find_map(|verb| Some((verb, after_word(verb.name(), text)?))) else {
            let help = match kind.action_or_slot(text) {
                Some(_) => format!("for an action, write `on start {text}`, or likewise `done`, `fail` or `cancel`"),
                None => suggest(text, model.marks.iter().map(String::as_str), FORMS),
            };
            return Err(Problem::new(format!("no action has a mark `{text}`"), help));
        };
        kind.action_or_slot(name).map(|action| Self::Action(verb, action)).ok_or_else(|| {
            let names = model.actions.iter().map(|it| &*it.name).chain(kind.slots().iter().map(|(slot, _)| &**slot));
            Problem::new(format!("there is no action `{name}`"), suggest(name, names, "use an `id` of `Actions`"))
        })
    }

    fn ticks(kind: &MonsterKind, text: &str) -> Result<Self, Problem> {
        let tick = |part: &str| {
            let ticks =
                number::duration(part.trim(), kind.model.tick_rate).map_err(|it| Problem::new(it.message, FORMS))?;
            let tick = u32::try_from(ticks).ok().filter(|&tick| tick < u32::MAX);
            tick.ok_or_else(|| Problem::new("there is no such tick", "ticks count from 0, and stay below 4294967295"))
        };
        let (range, step) = match text.to_ascii_lowercase().find("every") {
            Some(at) => (text[..at].trim(), Some(tick(&text[at + "every".len()..])?)),
            None => (text, None),
        };
        let (first, last) = match (range.split_once(".."), step) {
            (Some((first, "")), _) => (tick(first)?, None),
            (Some((first, last)), _) => (tick(first)?, Some(tick(last)?)),
            (None, None) => return tick(range).map(Self::at),
            (None, Some(_)) if range.is_empty() => (0, None),
            (None, Some(_)) => {
                let help = "write `30.. every 2s` to begin on tick 30, or `30..900 every 2s` to end too";
                return Err(Problem::new("`every` follows a range", help));
            }
        };
        match step.unwrap_or(1) {
            0 => Err(Problem::new("a row can't apply every 0 ticks", "`every 1` is each tick")),
            _ if last.is_some_and(|last| last < first) => {
                Err(Problem::new("this range ends before it begins", "put the earlier tick first, as in `30..90`"))
            }
            step => Ok(Self::Ticks { first, last: last.map(|last| last - (last - first) % step), step }),
        }
    }

    /// Its last tick or, if it has none, its first.
    pub fn last_named(&self) -> Option<u32> {
        if let Self::Ticks { first, last, .. } = self { Some(last.unwrap_or(*first)) } else { None }
    }

    /// Whether it may apply however late in a fight.
    pub fn is_endless(&self) -> bool {
        !matches!(self, Self::Ticks { last: Some(_), .. })
    }
}

/// What follows a keyword, if the text begins with it.
fn after_word<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (first, rest) = text.split_at(text.find(|it: char| it.is_whitespace() || it == '(')?);
    first.eq_ignore_ascii_case(word).then(|| rest.trim())
}
