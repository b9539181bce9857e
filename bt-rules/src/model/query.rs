//! Ways to walk the model and ask what its parts use.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::vec;

use super::{
    Action, Body, Constant, Effects, Expr, Formula, Function, Location, Model, Node, NodeKind, Operator, Pattern,
    Scope, Statement, Step, Tree, Type,
};

impl Constant {
    pub fn ty(self) -> Type {
        match self {
            Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Bool(_) => Type::Bool,
            Self::Member(id, _) => Type::Enum(id),
            Self::Id(_) => Type::Id,
        }
    }

    /// An int or a float, exactly.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Int(value) => Some(value.into()),
            Self::Float(value) => Some(value.into()),
            Self::Bool(_) | Self::Member(..) | Self::Id(_) => None,
        }
    }
}

impl Type {
    /// Zero, false or the first member.
    pub fn zero(self) -> Constant {
        match self {
            Self::Int => Constant::Int(0),
            Self::Float => Constant::Float(0.0),
            Self::Bool => Constant::Bool(false),
            Self::Enum(id) => Constant::Member(id, 0),
            Self::Id => Constant::Id(0),
        }
    }
}

impl Expr {
    pub fn binary(operator: Operator, ty: Type, left: Self, right: Self) -> Self {
        Self::Binary(operator, ty, Box::new([left, right]))
    }

    /// An int expression as a float one.
    pub fn into_float(self) -> Self {
        match self {
            Self::Constant(Constant::Int(value)) => Self::Constant(Constant::Float(value as f32)),
            _ => Self::Call(Function::ToFloat, Type::Int, vec![self]),
        }
    }

    /// This expression and all inside it, without looking into named conditions.
    pub fn terms(&self) -> impl Iterator<Item = &Self> {
        preorder(self, Self::operands)
    }
}

impl Model {
    /// Whether the sheets have a `code` row.
    pub fn has_leaves(&self) -> bool {
        self.actions.iter().any(|action| action.code) || self.conditions.iter().any(|it| it.when.is_none())
    }

    /// Whether they name a tree written in Rust.
    pub fn has_rust_trees(&self) -> bool {
        self.trees.iter().any(|tree| matches!(tree.body, Body::Rust(_)))
    }

    /// Whether they do either.
    pub fn uses_rust(&self) -> bool {
        self.has_leaves() || self.has_rust_trees()
    }

    /// The position of a flag among the flags.
    pub fn flag_bit(&self, variable: usize) -> usize {
        self.variables[..variable].iter().filter(|it| it.scope == Scope::Flag).count()
    }

    /// The enums that stats, variables and constants have.
    pub fn enums_in_use(&self) -> BTreeSet<usize> {
        let types = self.stats.iter().map(|stat| stat.ty).chain(self.variables.iter().map(|variable| variable.ty));
        let types = types.chain(self.constants.iter().map(|(_, value)| value.ty()));
        types.filter_map(|ty| if let Type::Enum(id) = ty { Some(id) } else { None }).collect()
    }

    /// Every expression that a tick may evaluate, with its cell.
    pub fn expressions(&self) -> impl Iterator<Item = (&Expr, &Location)> {
        let conditions = self.conditions.iter().filter_map(|condition| condition.when.as_ref());
        let each_tick = self.variables.iter().filter_map(|variable| variable.each_tick.as_ref());
        expressions(conditions.chain(each_tick), [].into_iter())
            .chain(self.actions.iter().flat_map(Action::expressions))
            .chain(self.trees.iter().flat_map(Tree::expressions))
    }

    /// The terms of `expr`, and once each those of the named conditions that it uses.
    pub fn terms<'a>(&'a self, expr: &'a Expr) -> impl Iterator<Item = &'a Expr> {
        let mut seen = BTreeSet::new();
        preorder(expr, move |expr| match *expr {
            Expr::Condition(index) if seen.insert(index) => {
                self.conditions[index].when.as_ref().map_or(&[], |when| core::slice::from_ref(&when.value))
            }
            _ => expr.operands(),
        })
    }

    /// Whether a term tells of something that has just happened, rather than of how things stand.
    pub fn is_momentary(&self, term: &Expr) -> bool {
        self.is_signal(term) || matches!(term, Expr::Previous(_))
    }

    pub fn is_signal(&self, term: &Expr) -> bool {
        matches!(*term, Expr::Variable(index) if self.variables[index].scope == Scope::Signal)
    }
}

impl Action {
    /// Whether it has 0 frames for every monster.
    pub fn is_instant(&self) -> bool {
        self.frames.as_ref().is_some_and(|frames| frames.value == Expr::Constant(Constant::Int(0)))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.frames, &self.min_frames, &self.speed, &self.until, &self.fail_when].into_iter().flatten()
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effects> {
        [&self.on_start, &self.on_tick, &self.on_done, &self.on_cancel].into_iter().flatten()
    }

    /// Its formulas and what its effects assign, each with its cell.
    pub fn expressions(&self) -> impl Iterator<Item = (&Expr, &Location)> {
        expressions(self.formulas(), self.effects())
    }
}

impl Effects {
    /// The variables that it writes.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.assignments().map(|(variable, _)| variable)
    }

    /// Each variable that it writes, and the right-hand side.
    pub fn assignments(&self) -> impl Iterator<Item = (usize, &Expr)> {
        self.value.iter().filter_map(|statement| match statement {
            Statement::Assign { variable, value, .. } => Some((*variable, value)),
            Statement::Despawn | Statement::Reset(_) | Statement::ResetAll => None,
        })
    }
}

impl Pattern {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.when, &self.weight, &self.min_frames, &self.cancel_when, &self.cooldown, &self.first_delay, &self.uses]
            .into_iter()
            .chain([&self.no_repeat])
            .chain(&self.step_conditions)
            .flatten()
    }
}

impl Tree {
    /// Its rows, if it comes from `Trees`.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        let root = if let Body::Nodes(root) = &self.body { Some(root) } else { None };
        root.into_iter().flat_map(Node::descendants)
    }

    /// Its rows, if it comes from `Patterns`.
    pub fn patterns(&self) -> &[Pattern] {
        if let Body::Patterns(patterns) = &self.body { patterns } else { &[] }
    }

    /// The actions and trees that its own rows name, with a cell of each such row.
    pub fn steps(&self) -> impl Iterator<Item = (Step, &Location)> {
        let leaves = self.nodes().filter_map(|node| Some((node.step()?, &node.at)));
        let steps = self.patterns().iter().map(|pattern| &pattern.steps);
        leaves.chain(steps.flat_map(|steps| steps.value.iter().map(|&step| (step, &steps.at))))
    }

    /// The formulas of its own rows.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.nodes().flat_map(Node::formulas).chain(self.patterns().iter().flat_map(Pattern::formulas))
    }

    /// The effects of its own `Set` nodes.
    pub fn effects(&self) -> impl Iterator<Item = &Effects> {
        self.nodes().filter_map(|node| if let NodeKind::Set(effects) = &node.kind { Some(effects) } else { None })
    }

    /// Its formulas and what its effects assign, each with its cell.
    pub fn expressions(&self) -> impl Iterator<Item = (&Expr, &Location)> {
        expressions(self.formulas(), self.effects())
    }
}

fn expressions<'a>(
    formulas: impl Iterator<Item = &'a Formula>,
    effects: impl Iterator<Item = &'a Effects>,
) -> impl Iterator<Item = (&'a Expr, &'a Location)> {
    let assigned = effects.flat_map(|effects| effects.assignments().map(|(_, value)| (value, &effects.at)));
    formulas.map(|formula| (&formula.value, &formula.at)).chain(assigned)
}

pub(super) fn preorder<'a, T>(root: &'a T, mut children: impl FnMut(&'a T) -> &'a [T]) -> impl Iterator<Item = &'a T> {
    let mut pending = vec![root];
    core::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(children(next).iter().rev());
        Some(next)
    })
}
