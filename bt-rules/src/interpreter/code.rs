//! One monster's expressions and effects, made quick to evaluate: its stats are folded in, and types are gone.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use super::word::Word;
use crate::math;
use crate::model::{self, Assignment, Expr, Formula, Function, Model, Operator, Scope, Site, Type};
use crate::random::Draw;

type Operation = fn(Word, Word) -> Word;
type Drawing = fn(Draw, Word, Word) -> Word;

/// A clone shares its operands, so a named condition is stored once.
#[derive(Clone, Debug)]
pub enum Code {
    Constant(Word),
    Variable(usize),
    /// An operation on a variable and a constant, as most conditions are.
    VariableWith(Operation, usize, Word),
    Previous(usize),
    /// An operation on one value ignores the second.
    Apply(Operation, Arc<[Self; 2]>),
    /// The second is evaluated only if the first holds, and the third only if it doesn't.
    If(Arc<[Self; 3]>),
    Draw(Drawing, Site, Arc<[Self; 2]>),
    /// A condition that is written in Rust.
    Rust(usize),
}

pub type Effects = Box<[Statement]>;

#[derive(Debug)]
pub enum Statement {
    Set(usize, Code),
    /// To a `group` variable.
    Share(usize, Assignment, Code),
    Despawn,
    Reset(Option<usize>),
}

/// What code reads. It also evaluates it.
pub trait Inputs {
    fn variable(&self, variable: usize) -> Word;
    fn previous(&self, variable: usize) -> Word;
    fn draw(&mut self, site: Site) -> Draw;
    fn ask_rust(&mut self, condition: usize) -> bool;

    #[inline(always)]
    fn value(&mut self, code: &Code) -> Word {
        // The commonest kind costs no jump table.
        if let &Code::VariableWith(operation, variable, constant) = code {
            operation(self.variable(variable), constant)
        } else {
            self.compute(code)
        }
    }

    #[inline(always)]
    fn operand(&mut self, code: &Code) -> Word {
        if let &Code::Constant(constant) = code { constant } else { self.value(code) }
    }

    #[inline(never)]
    fn compute(&mut self, code: &Code) -> Word {
        match code {
            &Code::Constant(constant) => constant,
            &Code::Variable(variable) => self.variable(variable),
            Code::VariableWith(..) => self.value(code),
            &Code::Previous(variable) => self.previous(variable),
            Code::Apply(operation, operands) => operation(self.value(&operands[0]), self.operand(&operands[1])),
            Code::If(operands) => {
                let branch = if self.value(&operands[0]).bool() { 1 } else { 2 };
                self.operand(&operands[branch])
            }
            Code::Draw(draw, site, operands) => self.random(*draw, *site, operands),
            &Code::Rust(condition) => self.ask_rust(condition).into(),
        }
    }

    #[inline(never)]
    fn random(&mut self, draw: Drawing, site: Site, [a, b]: &[Code; 2]) -> Word {
        draw(self.draw(site), self.operand(a), self.operand(b))
    }
}

pub struct Coder<'a> {
    model: &'a Model,
    monster: usize,
    conditions: BTreeMap<usize, Code>,
}

impl<'a> Coder<'a> {
    pub fn new(model: &'a Model, monster: usize) -> Self {
        Self { model, monster, conditions: BTreeMap::new() }
    }

    /// `None` for an empty cell.
    pub fn cell(&mut self, cell: &Option<Formula>) -> Option<Code> {
        cell.as_ref().map(|cell| self.code(&cell.value))
    }

    /// The value of an expression over stats.
    pub fn constant(&mut self, expr: &Expr) -> Word {
        if let Code::Constant(value) = self.code(expr) { value } else { Word::default() }
    }

    /// A count or a duration over stats, unless its cell is empty.
    pub fn count(&mut self, cell: &Option<Formula>) -> Option<u32> {
        cell.as_ref().map(|cell| math::count(self.constant(&cell.value).int()))
    }

    pub fn effects<'e>(&mut self, cell: impl IntoIterator<Item = &'e model::Effects>) -> Effects {
        cell.into_iter().flat_map(|cell| &cell.value).map(|statement| self.statement(statement)).collect()
    }

    pub fn code(&mut self, expr: &Expr) -> Code {
        let [no, yes] = [false, true].map(|it| Code::Constant(it.into()));
        let mut operands = expr.operands().iter().map(|operand| self.code(operand));
        let [a, b, c] = [(); 3].map(|()| operands.next().unwrap_or(Code::Constant(Word::default())));
        match *expr {
            Expr::Constant(constant) => Code::Constant(constant.into()),
            Expr::Stat(stat) => {
                Code::Constant(self.model.monsters[self.monster].stats[stat].map(Word::from).unwrap_or_default())
            }
            Expr::Variable(variable) => Code::Variable(variable),
            Expr::Previous(variable) => Code::Previous(variable),
            Expr::Condition(condition) => self.condition(condition),
            Expr::Binary(Operator::And, ..) => choice(a, b, no),
            Expr::Binary(Operator::Or, ..) => choice(a, yes, b),
            Expr::Binary(operator, ty, _) => apply(operation(operator, ty), a, b),
            Expr::Call(Function::If, ..) => choice(a, b, c),
            Expr::Call(Function::Chance(site), ..) => {
                Code::Draw(|it, a, _| it.chance(a.float()).into(), site, [a, b].into())
            }
            Expr::Call(Function::Random(site), Type::Int, _) => {
                Code::Draw(|it, a, b| it.int(a.int(), b.int()).into(), site, [a, b].into())
            }
            Expr::Call(Function::Random(site), ..) => {
                Code::Draw(|it, a, b| it.float(a.float(), b.float()).into(), site, [a, b].into())
            }
            Expr::Call(function, ty, _) => apply(call(function, ty), a, b),
        }
    }

    fn condition(&mut self, index: usize) -> Code {
        if let Some(known) = self.conditions.get(&index) {
            return known.clone();
        }
        let code = self.cell(&self.model.conditions[index].when).unwrap_or(Code::Rust(index));
        self.conditions.entry(index).or_insert(code).clone()
    }

    fn statement(&mut self, statement: &model::Statement) -> Statement {
        match *statement {
            model::Statement::Despawn => Statement::Despawn,
            model::Statement::Reset(tree) => Statement::Reset(Some(tree)),
            model::Statement::ResetAll => Statement::Reset(None),
            model::Statement::Assign { variable, how, ref value } => {
                let (declared, value) = (&self.model.variables[variable], self.code(value));
                let operator = match how {
                    _ if declared.scope == Scope::Group => return Statement::Share(variable, how, value),
                    Assignment::Set => return Statement::Set(variable, value),
                    Assignment::Add => Operator::Add,
                    Assignment::Subtract => Operator::Subtract,
                };
                Statement::Set(variable, apply(operation(operator, declared.ty), Code::Variable(variable), value))
            }
        }
    }
}

fn apply(operation: Operation, a: Code, b: Code) -> Code {
    match (a, b) {
        (Code::Constant(a), Code::Constant(b)) => Code::Constant(operation(a, b)),
        (Code::Variable(a), Code::Constant(b)) => Code::VariableWith(operation, a, b),
        operands => Code::Apply(operation, Arc::new(operands.into())),
    }
}

fn choice(condition: Code, then: Code, otherwise: Code) -> Code {
    match condition {
        Code::Constant(known) => {
            if known.bool() {
                then
            } else {
                otherwise
            }
        }
        Code::Variable(variable) => choice(Code::VariableWith(|a, _| a, variable, Word::default()), then, otherwise),
        _ => Code::If([condition, then, otherwise].into()),
    }
}

/// The operation for `$ty`, from one expression that suits ints and floats, or from one for each.
macro_rules! numeric {
    ($ty:expr, |$a:pat_param, $b:pat_param| $both:expr) => {
        numeric!($ty, |$a, $b| $both, $both)
    };
    ($ty:expr, |$a:pat_param, $b:pat_param| $ints:expr, $floats:expr) => {
        match $ty {
            Type::Float => |a: Word, b: Word| {
                let ($a, $b) = (a.float(), b.float());
                Word::from($floats)
            },
            _ => |a: Word, b: Word| {
                let ($a, $b) = (a.int(), b.int());
                Word::from($ints)
            },
        }
    };
}

fn operation(operator: Operator, ty: Type) -> Operation {
    match operator {
        Operator::Add => numeric!(ty, |a, b| a.saturating_add(b), a + b),
        Operator::Subtract => numeric!(ty, |a, b| a.saturating_sub(b), a - b),
        Operator::Multiply => numeric!(ty, |a, b| a.saturating_mul(b), a * b),
        Operator::Divide => |a, b| math::divide(a.float(), b.float()).into(),
        Operator::Equal if ty == Type::Float => |a, b| (a.float() == b.float()).into(),
        Operator::NotEqual if ty == Type::Float => |a, b| (a.float() != b.float()).into(),
        Operator::Equal => |a, b| (a == b).into(),
        Operator::NotEqual => |a, b| (a != b).into(),
        Operator::Less => numeric!(ty, |a, b| a < b),
        Operator::LessOrEqual => numeric!(ty, |a, b| a <= b),
        Operator::Greater => numeric!(ty, |a, b| a > b),
        Operator::GreaterOrEqual => numeric!(ty, |a, b| a >= b),
        Operator::And | Operator::Or => unreachable!("they choose what to evaluate"),
    }
}

fn call(function: Function, ty: Type) -> Operation {
    match function {
        Function::Not => |a, _| (!a.bool()).into(),
        Function::Negate => numeric!(ty, |a, _| a.saturating_neg(), -a),
        Function::Abs => numeric!(ty, |a, _| a.saturating_abs(), a.abs()),
        Function::ToFloat => |a, _| (a.int() as f32).into(),
        Function::Round => |a, _| math::round(a.float()).into(),
        Function::Floor => |a, _| math::floor(a.float()).into(),
        Function::Min => numeric!(ty, |a, b| math::min(a, b)),
        Function::Max => numeric!(ty, |a, b| math::max(a, b)),
        Function::Mod => numeric!(ty, |a, b| math::modulo(a, b), math::modulo_float(a, b)),
        Function::If | Function::Chance(_) | Function::Random(_) => unreachable!("they need more than values"),
    }
}
