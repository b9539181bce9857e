//! How a branch can end on the tick that it is entered, without starting an action that takes time.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Assignment, Body, Constant, Effects, Expr, Formula, Node, Operator, Pattern, Statement, Step};

use super::Context;
use super::flow::{FAILURE, Flow, SUCCESS};

/// What is known of the ways to one end.
#[derive(Clone, Copy)]
pub(super) struct Ways<'a> {
    /// Whether one of them does nothing at all.
    pub is_idle: bool,
    /// Effects on one of them that add to a variable, and that variable.
    pub counter: Option<(&'a Effects, usize)>,
}

/// The ways to fail and to succeed, where there are any.
pub(super) type Ends<'a> = [Option<Ways<'a>>; 2];

const IDLE: Option<Ways> = Some(Ways { is_idle: true, counter: None });

fn either<'a>(a: Option<Ways<'a>>, b: Option<Ways<'a>>) -> Option<Ways<'a>> {
    let both = a.zip(b).map(|(a, b)| Ways { is_idle: a.is_idle || b.is_idle, counter: a.counter.or(b.counter) });
    both.or(a).or(b)
}

fn either_ends<'a>(a: Ends<'a>, b: Ends<'a>) -> Ends<'a> {
    [FAILURE, SUCCESS].map(|end| either(a[end], b[end]))
}

fn then<'a>(a: Option<Ways<'a>>, b: Option<Ways<'a>>) -> Option<Ways<'a>> {
    a.zip(b).map(|(a, b)| Ways { is_idle: a.is_idle && b.is_idle, counter: a.counter.or(b.counter) })
}

/// A condition that `values` leave open can go either way.
#[derive(Clone, Copy)]
pub(super) struct AtOnce<'a> {
    pub context: &'a Context<'a>,
    pub values: Values<'a>,
    /// A condition that is known to hold, even if it asks Rust code.
    pub given: Option<&'a Expr>,
}

impl<'a> AtOnce<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, values: Values::default(), given: None }
    }

    fn holds(self, condition: &Formula) -> Option<bool> {
        let value = evaluate(self.context.model, &condition.value, self.values).map(|it| it == Constant::Bool(true));
        value.or(self.given.is_some_and(|given| implies(given, &condition.value)).then_some(true))
    }

    /// Whether its `when` and `cancel_when` let a pattern start.
    pub fn is_wanted(self, pattern: &Pattern) -> Option<bool> {
        let when = pattern.when.as_ref().map_or(Some(true), |when| self.holds(when));
        let cancels = pattern.cancel_when.as_ref().map_or(Some(false), |cancel_when| self.holds(cancel_when));
        if when == Some(false) || cancels == Some(true) { Some(false) } else { when.and(cancels).map(|_| true) }
    }

    pub fn is_surely_ready(self, pattern: &Pattern) -> bool {
        self.is_wanted(pattern) == Some(true) && self.context.is_unlimited(pattern)
    }

    pub fn node(self, node: &'a Node) -> Ends<'a> {
        let child = |index: usize| self.node(&node.children[index]);
        match Flow::of(node) {
            Flow::Test(condition) => self.branch(condition, || [IDLE, None], || [None, IDLE]),
            Flow::Play(step) => self.step(step),
            Flow::Set(effects) => [None, run([effects].into_iter())],
            Flow::Wait(_) | Flow::Parallel => [None, None],
            Flow::Series { go_on, .. } => series(node.children.iter().map(|child| self.node(child)), go_on),
            Flow::Branch(condition) => self.branch(condition, || child(0), || child(1)),
            Flow::Map(map) => {
                let mut ends = [None; 2];
                map.into_iter().zip(child(0)).for_each(|(end, ways)| ends[end] = either(ends[end], ways));
                ends
            }
            Flow::Loop { go_on, count } => {
                let mut ends = child(0);
                ends[go_on] = count.and(ends[go_on]);
                ends
            }
            Flow::Cooldown => either_ends(child(0), [IDLE, None]),
            Flow::Timeout | Flow::Forced => child(0),
        }
    }

    pub fn pattern(self, pattern: &'a Pattern) -> Ends<'a> {
        let steps = pattern.steps.value.iter().zip(&pattern.step_conditions);
        let ends = steps.map(|(&step, condition)| match condition {
            Some(condition) => self.branch(condition, || [None, IDLE], || self.step(step)),
            None => self.step(step),
        });
        series(ends, SUCCESS)
    }

    fn branch(self, condition: &Formula, no: impl Fn() -> Ends<'a>, yes: impl Fn() -> Ends<'a>) -> Ends<'a> {
        match self.holds(condition) {
            Some(true) => yes(),
            Some(false) => no(),
            None => either_ends(no(), yes()),
        }
    }

    fn step(self, step: Step) -> Ends<'a> {
        let model = self.context.model;
        match step {
            Step::Action(action) => {
                let action = &model.actions[action];
                [None, run([&action.on_start, &action.on_done].into_iter().flatten()).filter(|_| action.is_instant())]
            }
            Step::Tree(tree) => match &model.trees[tree].body {
                Body::Nodes(root) => self.node(root),
                Body::Patterns(rows) => {
                    let sure = rows.iter().filter(|row| self.is_surely_ready(row)).map(|row| row.priority).max();
                    let open =
                        rows.iter().filter(|row| Some(row.priority) >= sure && self.is_wanted(row) != Some(false));
                    open.map(|row| self.pattern(row)).fold([IDLE.filter(|_| sure.is_none()), None], either_ends)
                }
                Body::Rust(_) => [None, None],
            },
        }
    }
}

fn series<'a>(mut children: impl Iterator<Item = Ends<'a>>, go_on: usize) -> Ends<'a> {
    let mut ends = [None; 2];
    ends[go_on] = IDLE;
    while let Some(child) = ends[go_on].and_then(|_| children.next()) {
        ends[1 - go_on] = either(ends[1 - go_on], then(ends[go_on], child[1 - go_on]));
        ends[go_on] = then(ends[go_on], child[go_on]);
    }
    ends
}

fn run<'a>(mut effects: impl Iterator<Item = &'a Effects>) -> Option<Ways<'a>> {
    let counter = effects.find_map(|effects| Some((effects, effects.value.iter().find_map(counted)?)));
    Some(Ways { is_idle: false, counter })
}

/// The variable of `x += 1`, or of `x = max(x - 1, 0)`.
fn counted(statement: &Statement) -> Option<usize> {
    let &Statement::Assign { variable, how, ref value } = statement else { return None };
    let steps = |term: &Expr| match term {
        Expr::Binary(Operator::Add | Operator::Subtract, _, operands) => operands.contains(&Expr::Variable(variable)),
        _ => false,
    };
    (how != Assignment::Set || value.terms().any(steps)).then_some(variable)
}

fn implies(given: &Expr, condition: &Expr) -> bool {
    given == condition
        || matches!(given, Expr::Binary(Operator::And, _, parts) if parts.iter().any(|it| implies(it, condition)))
}
