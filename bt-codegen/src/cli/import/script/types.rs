//! Scripts declare nothing, so a variable's type comes from what it is assigned and compared with.

use std::collections::{HashMap, HashSet};

use super::parse::{Expr, Statement};

/// A type passes from one variable to the next in each round. What lies further off stays unknown.
const ROUNDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Bool,
    Int,
    Float,
    /// A string, an enum of the C++ code, or several types at once.
    Other,
}

impl Type {
    /// The type that holds values of both.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Int, Self::Float) | (Self::Float, Self::Int) => Self::Float,
            _ => Self::Other,
        }
    }
}

#[derive(Default)]
pub struct Types {
    known: HashMap<String, Type>,
    read: HashSet<String>,
    assigned: HashSet<String>,
}

impl Types {
    pub fn infer(statements: &[Statement]) -> Self {
        let mut types =
            Self { assigned: statements.iter().filter_map(|it| it.target.clone()).collect(), ..Self::default() };
        for statement in statements {
            visit(&statement.value, &mut |expr| {
                let Expr::Name(name) = expr else { return };
                types.read.insert(name.clone());
                // By custom, a name in capitals is a member of an enum.
                if name.len() > 1 && name.is_ascii() && !name.contains(char::is_lowercase) && !types.is_assigned(name) {
                    types.expect(expr, Some(Type::Other));
                }
            });
        }
        types.propagate(statements);
        // A number may stand as a condition too, so only what has no type by now is a bool for standing as one.
        for statement in statements {
            types.assume_bool(statement.target.is_none().then_some(&statement.value));
            visit(&statement.value, &mut |expr| match expr {
                Expr::Operation("!" | "&&" | "||", operands) => types.assume_bool(operands),
                Expr::Operation("?", operands) => types.assume_bool(operands.first()),
                _ => {}
            });
        }
        types.propagate(statements);
        types
    }

    pub fn variable(&self, name: &str) -> Option<Type> {
        self.known.get(name).copied()
    }

    pub fn is_read(&self, name: &str) -> bool {
        self.read.contains(name)
    }

    pub fn is_assigned(&self, name: &str) -> bool {
        self.assigned.contains(name)
    }

    pub(super) fn of(&self, expr: &Expr) -> Option<Type> {
        let joined = |operands: &[Expr]| operands.iter().filter_map(|it| self.of(it)).reduce(Type::join);
        match expr {
            Expr::Int(_) => Some(Type::Int),
            Expr::Float(_) | Expr::Operation("/", _) => Some(Type::Float),
            Expr::Other => Some(Type::Other),
            Expr::Name(name) => self.variable(name),
            Expr::Operation("+" | "-" | "*", operands) => joined(operands),
            Expr::Operation("?", operands) => joined(&operands[1..]),
            Expr::Bool(_) | Expr::Operation(..) => Some(Type::Bool),
        }
    }

    fn propagate(&mut self, statements: &[Statement]) {
        for statement in std::iter::repeat_n(statements, ROUNDS).flatten() {
            if let Some(target) = &statement.target {
                self.expect(&Expr::Name(target.clone()), self.of(&statement.value));
                self.suggest(&statement.value, self.variable(target));
            }
            visit(&statement.value, &mut |expr| {
                if let Expr::Operation("==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/", operands) = expr {
                    let known = operands.iter().filter_map(|it| self.of(it)).reduce(Type::join);
                    operands.iter().for_each(|operand| self.suggest(operand, known));
                }
            });
        }
    }

    /// Widens a variable's type to hold this one.
    fn expect(&mut self, expr: &Expr, ty: Option<Type>) {
        if let (Expr::Name(name), Some(ty)) = (expr, ty) {
            self.known.entry(name.clone()).and_modify(|known| *known = known.join(ty)).or_insert(ty);
        }
    }

    /// Gives a variable this type if it has none.
    fn suggest(&mut self, expr: &Expr, ty: Option<Type>) {
        self.expect(expr, ty.filter(|_| self.of(expr).is_none()));
    }

    fn assume_bool<'a>(&mut self, conditions: impl IntoIterator<Item = &'a Expr>) {
        conditions.into_iter().for_each(|condition| self.suggest(condition, Some(Type::Bool)));
    }
}

fn visit(expr: &Expr, each: &mut impl FnMut(&Expr)) {
    each(expr);
    if let Expr::Operation(_, operands) = expr {
        operands.iter().for_each(|operand| visit(operand, each));
    }
}
