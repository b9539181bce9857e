//! Error: a tree that could emit too many events, or visit too many nodes, in one tick.
//!
//! The bounds go by the shape of the tree, and take every condition to be able to go either way.

use std::collections::HashSet;

use bt_rules::model::{Body, Formula, Node, Statement, Step};

use super::Context;
use super::flow::{FAILURE, Flow, Order, SUCCESS};
use super::work::Work;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::limits::{EVENTS_PER_TICK, VISITS_PER_TICK};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let mut statements = context.owners().flat_map(|owner| context.effects(owner)).flat_map(|effects| &effects.value);
    let despawns = statements.any(|statement| *statement == Statement::Despawn);
    let mut refused = HashSet::new();
    for measure in [Measure::Events, Measure::Visits] {
        let mut bounds = Bounds { context, measure, despawns, actions: Vec::new(), trees: Vec::new() };
        bounds.actions = (0..context.model.actions.len()).map(|action| bounds.action(action)).collect();
        bounds.trees = vec![None; context.model.trees.len()];
        for &tree in &context.trees.inner_first {
            match bounds.tree(tree) {
                Ok(work) => bounds.trees[tree] = Some(work),
                Err(Some(at)) if refused.insert(context.model.trees[tree].origin) => {
                    diagnostics.push(measure.error(at))
                }
                Err(_) => {}
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Events,
    Visits,
}

impl Measure {
    fn limit(self) -> u64 {
        if self == Self::Events { EVENTS_PER_TICK } else { VISITS_PER_TICK }
    }

    fn error(self, at: &Location) -> Diagnostic {
        let (verb, noun) = if self == Self::Events { ("emit", "events") } else { ("visit", "nodes") };
        Diagnostic::error(at.clone(), format!("this could {verb} more than {} {noun} in one tick", self.limit())).help(
            "rounds of `Repeat` and `Retry` that take no time all run in one tick; lower the count, or add a `Wait`",
        )
    }
}

/// The innermost place that is over the limit, or `None` where a subtree has an error of its own. Since no part
/// is over the limit, the sums and products of parts can't overflow.
type Bounded<'a> = Result<Work, Option<&'a Location>>;

struct Bounds<'a> {
    context: &'a Context<'a>,
    measure: Measure,
    /// After `despawn`, every action fails at once.
    despawns: bool,
    actions: Vec<Work>,
    trees: Vec<Option<Work>>,
}

impl<'a> Bounds<'a> {
    fn values(&self, owner: Step, formula: &Formula) -> impl Iterator<Item = i32> {
        self.context.cases(owner, [&formula.value]).filter_map(|case| case.int(&formula.value))
    }

    fn action(&self, index: usize) -> Work {
        let action = &self.context.model.actions[index];
        let is_instant = action.frames.iter().any(|it| self.values(Step::Action(index), it).any(|frames| frames == 0));
        // A speed is an event of its own, and can bring the marks of any frames to one tick.
        let has_speed = action.speed.is_some();
        let together = action.marks.chunk_by(|a, b| has_speed || a.frame == b.frame);
        let (marks, start) = (together.map(<[_]>::len).max().unwrap_or(0) as u64, 1 + u64::from(has_speed));
        let [started, running] = if self.measure == Measure::Events { [start + 1 + marks, 1 + marks] } else { [1, 0] };
        let refused = self.visit();
        let mut ends =
            [self.despawns || action.fail_when.is_some(), action.until.is_some()].map(|it| it.then_some(refused));
        if is_instant || action.code {
            ends[SUCCESS] = Some(started);
        }
        if action.code {
            ends[FAILURE] = Some(started);
        }
        Work { ends, entered: started, any: started, running }
    }

    fn visit(&self) -> u64 {
        u64::from(self.measure == Measure::Visits)
    }

    fn step(&self, step: Step) -> Bounded<'a> {
        match step {
            Step::Action(action) => Ok(self.actions[action]),
            Step::Tree(tree) => self.trees[tree].ok_or(None),
        }
    }

    fn bounded(&self, work: Work, at: &'a Location) -> Bounded<'a> {
        let work = work.plus(self.visit());
        if work.any + work.running > self.measure.limit() { Err(Some(at)) } else { Ok(work) }
    }

    fn tree(&self, index: usize) -> Bounded<'a> {
        let tree = &self.context.model.trees[index];
        let patterns = match &tree.body {
            Body::Nodes(root) => return self.node(index, root),
            Body::Rust(_) => return Ok(Work::leaf(self.visit(), true, true)),
            Body::Patterns(patterns) => patterns,
        };
        let each = patterns.iter().map(|pattern| {
            let steps = pattern.steps.value.iter().zip(&pattern.step_conditions).map(|(&step, condition)| {
                self.step(step).map(|work| if condition.is_some() { work.or_ends(SUCCESS) } else { work })
            });
            let steps = steps.collect::<Result<Vec<_>, _>>()?;
            self.bounded(Work::series(&steps, SUCCESS), &pattern.steps.at)
        });
        let one = Work::one_of(&each.collect::<Result<Vec<_>, _>>()?).or_ends(FAILURE);
        // At the root, the next pattern starts on the tick that ends the last.
        self.bounded(Work { any: one.any + one.entered, ..one }.plus(self.visit() * patterns.len() as u64), &tree.at)
    }

    fn node(&self, tree: usize, node: &'a Node) -> Bounded<'a> {
        let children = node.children.iter().map(|child| self.node(tree, child)).collect::<Result<Vec<_>, _>>()?;
        let child = Work::one_of(&children);
        let work = match Flow::of(node) {
            Flow::Play(Step::Action(action)) => self.actions[action],
            Flow::Play(tree @ Step::Tree(_)) => return self.step(tree),
            Flow::Test(_) => Work::leaf(0, true, true),
            Flow::Set(_) => Work::leaf(0, false, true),
            Flow::Wait(ticks) => Work::leaf(0, false, self.may_be_zero(tree, ticks)),
            // It stands in for a row with an error.
            _ if children.is_empty() => return Err(None),
            Flow::Series { go_on, order: Order::Weighted } => Work::series(&children, go_on).or_ends(go_on),
            Flow::Series { go_on, .. } => Work::series(&children, go_on),
            Flow::Parallel => Work::all_of(&children),
            Flow::Branch(_) | Flow::Forced => child,
            Flow::Map(map) => child.mapped(map),
            Flow::Loop { go_on, count } => self.looped(tree, child, count, go_on),
            Flow::Timeout | Flow::Cooldown => child.or_ends(FAILURE),
        };
        self.bounded(work, &node.at)
    }

    fn looped(&self, tree: usize, child: Work, count: Option<&Formula>, go_on: usize) -> Work {
        let Some(count) = count else { return child.looped(None, go_on) };
        let most = self.values(Step::Tree(tree), count).max().unwrap_or(0).max(0);
        let work = child.looped(Some(most as u64), go_on);
        if self.may_be_zero(tree, count) { work.or_ends(go_on) } else { work }
    }

    fn may_be_zero(&self, tree: usize, ticks: &Formula) -> bool {
        let mut cases = self.context.cases(Step::Tree(tree), [&ticks.value]).peekable();
        cases.peek().is_none() || cases.any(|case| case.int(&ticks.value).is_none_or(|ticks| ticks <= 0))
    }
}
