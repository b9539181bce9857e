//! Syntax to typed expressions: literals and operators.

use bt_rules::model::{Constant, Expr, Function, Operator, Type};

use super::syntax::{Form, Precedence, Syntax};
use super::{Checked, Fault, Names, Span, lone, parser};
use crate::table::number;

/// What a cell must hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expected {
    ty: Type,
    /// Where it is fixed for each monster, the help for reading anything else.
    stats_only: Option<&'static str>,
}

impl Expected {
    pub const fn any(ty: Type) -> Self {
        Self { ty, stats_only: None }
    }

    pub const fn over_stats(ty: Type) -> Self {
        Self::over_stats_or(ty, "use only numbers, constants and columns of `Monsters` here")
    }

    pub const fn over_stats_or(ty: Type, help: &'static str) -> Self {
        Self { ty, stats_only: Some(help) }
    }
}

/// Reads the expressions or effects of one cell.
pub(crate) struct Compiler<'a> {
    pub names: &'a Names,
    pub text: &'a str,
    /// The cell's row key and column, which seed its random draws.
    pub(super) place: &'a str,
    pub(super) draws: u32,
    pub(super) stats_only: Option<&'static str>,
}

pub(super) struct Typed {
    pub expr: Expr,
    pub ty: Type,
}

impl Typed {
    pub fn constant(value: Constant) -> Self {
        Self { expr: Expr::Constant(value), ty: value.ty() }
    }

    pub fn into_float(self) -> Expr {
        if self.ty == Type::Int { self.expr.into_float() } else { self.expr }
    }

    /// Both operands in their common type: an int that meets a float becomes one.
    pub fn unify(a: Self, b: Self) -> (Type, [Expr; 2]) {
        if a.ty == b.ty { (a.ty, [a.expr, b.expr]) } else { (Type::Float, [a.into_float(), b.into_float()]) }
    }

    fn is_number(&self) -> bool {
        matches!(self.ty, Type::Int | Type::Float)
    }
}

impl<'a> Compiler<'a> {
    pub fn new(names: &'a Names, text: &'a str, place: &'a str) -> Self {
        Self { names, text, place, draws: 0, stats_only: None }
    }

    pub fn expression(&mut self, span: Span, expected: Expected) -> Checked<Expr> {
        self.stats_only = expected.stats_only;
        let syntax = self.parse(span, expected.ty)?;
        self.require(&syntax, expected.ty)
    }

    pub(super) fn parse(&self, span: Span, ty: Type) -> Result<Syntax, Fault> {
        lone::number(self.text, span.clone(), ty).unwrap_or_else(|| parser::expression(self.text, span))
    }

    pub(super) fn source(&self, span: &Span) -> &'a str {
        &self.text[span.clone()]
    }

    pub(super) fn require(&mut self, syntax: &Syntax, ty: Type) -> Checked<Expr> {
        let typed = self.infer(syntax, Some(ty))?;
        match (typed.ty, ty) {
            (Type::Int, Type::Float) => Ok(typed.into_float()),
            (found, wanted) if found == wanted => Ok(typed.expr),
            (found, wanted) => Err(self.mismatch(syntax, found, wanted).into()),
        }
    }

    pub(super) fn number(&mut self, syntax: &Syntax) -> Checked<Typed> {
        let typed = self.infer(syntax, None)?;
        if typed.is_number() { Ok(typed) } else { Err(self.mismatch(syntax, typed.ty, Type::Float).into()) }
    }

    fn mismatch(&self, syntax: &Syntax, found: Type, wanted: Type) -> Fault {
        let source = self.source(&syntax.span);
        let needed = if wanted == Type::Float { "a number".to_owned() } else { self.names.describe(wanted) };
        let message = format!("`{source}` is {}, but this must be {needed}", self.names.describe(found));
        Fault::new(syntax.span.clone(), message).help(match (found, wanted, &syntax.form) {
            (_, Type::Id, _) => "an id comes from the game: write another variable of type `id`, or `none`".to_owned(),
            (Type::Id, ..) => format!("an id can only be copied or compared, as in `{source} != none`"),
            (_, Type::Int, Form::Percent(_)) => format!("say what it is a share of, as in `round(max_hp * {source})`"),
            (Type::Float, Type::Int, Form::Decimal(_)) => format!("write a whole number or, for seconds, `{source}s`"),
            (Type::Float, Type::Int, _) => format!("write `round({source})` or `floor({source})`"),
            (_, Type::Bool, Form::Percent(_)) => format!("for a random draw, write `chance({source})`"),
            (_, Type::Bool, Form::Whole(_)) => "write `true` or `false`".to_owned(),
            (Type::Int | Type::Float, Type::Bool, _) => format!("compare it with something, as in `{source} > 0`"),
            (_, Type::Bool, _) => format!("compare it with a member, as in `{source} == {}`", self.example(found)),
            (_, Type::Enum(_), _) => format!("write a member's name, such as `{}`", self.example(wanted)),
            (Type::Bool, ..) => format!("write `if({source}, 1, 0)`"),
            _ => format!("write `if({source} == {}, 1, 0)`", self.example(found)),
        })
    }

    fn example(&self, ty: Type) -> &str {
        let Type::Enum(id) = ty else { return "0" };
        self.names.enums[id].members.first().map_or("Member", |member| &member.name)
    }

    /// `hint` only tells which enum a bare member belongs to.
    pub(super) fn infer(&mut self, syntax: &Syntax, hint: Option<Type>) -> Checked<Typed> {
        match &syntax.form {
            &Form::Whole(value) => self.int(value, syntax),
            &Form::Decimal(value) if (value as f32).is_finite() => Ok(Typed::constant(Constant::Float(value as f32))),
            Form::Decimal(_) => Err(Fault::new(syntax.span.clone(), "this number is too large for a float").into()),
            Form::Duration(span) => {
                let ticks = number::duration(self.source(span), self.names.tick_rate);
                self.int(ticks.map_err(|problem| Fault::of(problem, span.clone()))? as f64, syntax)
            }
            &Form::Bool(value) => Ok(Typed::constant(Constant::Bool(value))),
            Form::Name(name) => self.name(name, hint),
            Form::Member(owner, member) => self.member(owner, member),
            Form::Percent(share) => Ok(hundredth(self.number(share)?.into_float())),
            Form::Negate(operand) => Ok(negated(self.number(operand)?)),
            Form::Not(operand) => {
                let expr = Expr::Call(Function::Not, Type::Bool, vec![self.require(operand, Type::Bool)?]);
                Ok(Typed { expr, ty: Type::Bool })
            }
            Form::Binary(operator, operands) => {
                let [left, right] = &**operands;
                match Precedence::of(*operator) {
                    Precedence::Or | Precedence::And => {
                        let (a, b) = Fault::both(self.require(left, Type::Bool), self.require(right, Type::Bool))?;
                        Ok(Typed { expr: Expr::binary(*operator, Type::Bool, a, b), ty: Type::Bool })
                    }
                    Precedence::Comparison => self.comparison(*operator, left, right),
                    _ => self.arithmetic(*operator, left, right),
                }
            }
            Form::Call(name, arguments) => self.call(name, arguments, &syntax.span, hint),
        }
    }

    fn int(&self, value: f64, syntax: &Syntax) -> Checked<Typed> {
        if f64::from(value as i32) == value {
            return Ok(Typed::constant(Constant::Int(value as i32)));
        }
        let message = format!("`{}` doesn't fit an int", self.source(&syntax.span));
        Err(Fault::new(syntax.span.clone(), message).help("ints go from -2147483648 to 2147483647").into())
    }

    fn arithmetic(&mut self, operator: Operator, left: &Syntax, right: &Syntax) -> Checked<Typed> {
        // `x * 30%` is `x * 30 / 100`, which is exact where `x * 0.3` is not. As floats, the product can't saturate.
        let (whole, factor) = if matches!(right.form, Form::Percent(_)) { (left, right) } else { (right, left) };
        if let (Operator::Multiply, Form::Percent(share)) = (operator, &factor.form) {
            let (whole, share) = Fault::both(self.number(whole), self.number(share))?;
            return Ok(hundredth(Expr::binary(operator, Type::Float, whole.into_float(), share.into_float())));
        }
        let (a, b) = Fault::both(self.number(left), self.number(right))?;
        let (ty, operands) = match operator {
            Operator::Divide => (Type::Float, [a.into_float(), b.into_float()]),
            _ => Typed::unify(a, b),
        };
        Ok(Typed { expr: Expr::Binary(operator, ty, Box::new(operands)), ty })
    }

    fn comparison(&mut self, operator: Operator, left: &Syntax, right: &Syntax) -> Checked<Typed> {
        let (a, b) = self.alike(left, right, None)?;
        for (int, other) in [(&a, right), (&b, left)] {
            if int.ty == Type::Int && matches!(other.form, Form::Percent(_)) {
                let share = self.source(&other.span);
                let fault = Fault::new(other.span.clone(), format!("a whole number is compared with a bare `{share}`"));
                return Err(fault.help(format!("say what it is a share of, as in `max_hp * {share}`")).into());
            }
        }
        if !a.is_number() && !matches!(operator, Operator::Equal | Operator::NotEqual) {
            let message = format!("`{}` is {}, which has no order", self.source(&left.span), self.names.describe(a.ty));
            return Err(Fault::new(left.span.start..right.span.end, message).help("use `==` or `!=`").into());
        }
        let (ty, operands) = Typed::unify(a, b);
        Ok(Typed { expr: Expr::Binary(operator, ty, Box::new(operands)), ty: Type::Bool })
    }

    /// Two numbers, or two values of one type. Either may tell the other's enum.
    pub(super) fn alike(&mut self, left: &Syntax, right: &Syntax, hint: Option<Type>) -> Checked<(Typed, Typed)> {
        let is_member = |it: &Syntax| {
            let name = self.source(&it.span);
            !self.names.members(name).is_empty() || (name.eq_ignore_ascii_case("none") && self.names.version >= 2)
        };
        let (first, second) = if is_member(left) && !is_member(right) { (right, left) } else { (left, right) };
        let a = self.infer(first, hint);
        // With the first's type unknown, a bare name may be a member of an enum that it was meant to have.
        if let (Err(faults), Form::Name(_)) = (&a, &second.form)
            && (faults.is_empty() || !self.names.members(self.source(&second.span)).is_empty())
        {
            return Err(faults.clone());
        }
        let b = self.infer(second, a.as_ref().ok().map(|a| a.ty));
        let (a, b) = Fault::both(a, b)?;
        if a.ty != b.ty && !(a.is_number() && b.is_number()) {
            let wanted = if a.is_number() { Type::Float } else { a.ty };
            return Err(self.mismatch(second, b.ty, wanted).into());
        }
        Ok(if std::ptr::eq(first, left) { (a, b) } else { (b, a) })
    }
}

fn negated(Typed { expr, ty }: Typed) -> Typed {
    match expr {
        Expr::Constant(Constant::Int(value)) => Typed::constant(Constant::Int(value.saturating_neg())),
        Expr::Constant(Constant::Float(value)) => Typed::constant(Constant::Float(-value)),
        _ => Typed { expr: Expr::Call(Function::Negate, ty, vec![expr]), ty },
    }
}

fn hundredth(float: Expr) -> Typed {
    let expr = match float {
        Expr::Constant(Constant::Float(value)) => Expr::Constant(Constant::Float(value / 100.0)),
        _ => Expr::binary(Operator::Divide, Type::Float, float, Expr::Constant(Constant::Float(100.0))),
    };
    Typed { expr, ty: Type::Float }
}
