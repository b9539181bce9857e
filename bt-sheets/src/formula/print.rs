//! An expression as a designer would type it.

use bt_rules::model::{Constant, Expr, Function, Model, Operator, Type};

use super::syntax::Precedence;
use super::{Values, evaluate};

/// Text that reads back as the same expression.
pub fn print(model: &Model, expr: &Expr) -> String {
    Printer { model, values: None }.text(expr, Precedence::Or)
}

/// For a sentence: logic in words, and each number or enum followed by its value where that is known, as in
/// `hp 280 < 300 and not enraged`.
pub fn print_with_values(model: &Model, expr: &Expr, values: Values) -> String {
    Printer { model, values: Some(values) }.text(expr, Precedence::Or)
}

/// A value as a cell would show it.
pub fn print_constant(model: &Model, constant: Constant) -> String {
    match constant {
        Constant::Int(value) => value.to_string(),
        Constant::Float(value) => value.to_string(),
        Constant::Bool(value) => value.to_string(),
        Constant::Id(0) => "none".to_owned(),
        Constant::Id(value) => value.to_string(),
        Constant::Member(id, member) => model.enums[id].members[member].name.clone(),
    }
}

struct Printer<'a> {
    model: &'a Model,
    values: Option<Values<'a>>,
}

impl Printer<'_> {
    /// In brackets if it binds more loosely than `context` needs.
    fn text(&self, expr: &Expr, context: Precedence) -> String {
        let (text, precedence) = self.bare(expr);
        if precedence < context { format!("({text})") } else { text }
    }

    fn bare(&self, expr: &Expr) -> (String, Precedence) {
        let model = self.model;
        let name = match expr {
            Expr::Constant(constant) => return (self.constant(*constant), Precedence::Operand),
            Expr::Binary(operator, _, operands) => return self.binary(*operator, operands),
            Expr::Call(function, _, arguments) => return self.call(*function, arguments),
            Expr::Stat(index) => model.stats[*index].name.clone(),
            Expr::Variable(index) => model.variables[*index].name.clone(),
            Expr::Previous(index) => format!("prev({})", model.variables[*index].name),
            Expr::Condition(index) => model.conditions[*index].name.clone(),
        };
        match self.values.and_then(|values| evaluate(model, expr, values)) {
            None | Some(Constant::Bool(_)) => (name, Precedence::Operand),
            Some(value) => (format!("{name} {}", print_constant(model, value)), Precedence::Operand),
        }
    }

    fn constant(&self, constant: Constant) -> String {
        match constant {
            Constant::Float(value) if self.values.is_none() => format!("{value:?}"),
            Constant::Member(id, member) => {
                let (owner, name) = (&self.model.enums[id], print_constant(self.model, constant));
                let has_it = |&other: &usize| self.model.enums[other].members.iter().any(|it| it.name == name);
                let is_unambiguous = self.model.enums_in_use().into_iter().filter(has_it).eq([id]);
                if is_unambiguous { name } else { format!("{}.{}", owner.name, owner.members[member].name) }
            }
            _ => print_constant(self.model, constant),
        }
    }

    /// A whole float needs no `.0` where the expression is a float without it.
    fn operand(&self, expr: &Expr, context: Precedence, is_float_anyway: bool) -> String {
        match expr {
            Expr::Constant(Constant::Float(value)) if is_float_anyway && value.abs() < 1e7 => value.to_string(),
            _ => self.text(expr, context),
        }
    }

    fn binary(&self, operator: Operator, [left, right]: &[Expr; 2]) -> (String, Precedence) {
        if let (Operator::Divide, Expr::Binary(Operator::Multiply, Type::Float, factors)) = (operator, left)
            && *right == Expr::Constant(Constant::Float(100.0))
        {
            let whole = self.operand(&factors[0], Precedence::Product, true);
            let share = self.operand(&factors[1], Precedence::Operand, true);
            let share = if share.starts_with('-') { format!("({share})") } else { share };
            return (format!("{whole} * {share}%"), Precedence::Product);
        }
        let precedence = Precedence::of(operator);
        let left_context = if precedence == Precedence::Comparison { precedence.tighter() } else { precedence };
        let divides = operator == Operator::Divide;
        let a = self.operand(left, left_context, divides || sets_type(right));
        let b = self.operand(right, precedence.tighter(), divides || sets_type(left));
        let symbol = match operator {
            Operator::And if self.values.is_some() => "and",
            Operator::Or if self.values.is_some() => "or",
            _ => symbol(operator),
        };
        (format!("{a} {symbol} {b}"), precedence)
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> (String, Precedence) {
        let name = match (function, arguments) {
            (Function::ToFloat, [x]) => return self.bare(x),
            (Function::Not, [x]) => {
                let not = if self.values.is_some() { "not " } else { "!" };
                return (format!("{not}{}", self.text(x, Precedence::Operand)), Precedence::Comparison);
            }
            (Function::Negate, [x]) => return (format!("-{}", self.text(x, Precedence::Operand)), Precedence::Operand),
            (Function::Chance(_), &[Expr::Constant(Constant::Float(p))]) if (p * 100.0).round() / 100.0 == p => {
                return (format!("chance({}%)", (p * 100.0).round()), Precedence::Operand);
            }
            (Function::Chance(_), _) => "chance".to_owned(),
            (Function::Random(_), _) => "random".to_owned(),
            _ => format!("{function:?}").to_lowercase(),
        };
        let is_float_anyway = matches!(arguments, [a, b] | [_, a, b] if sets_type(a) || sets_type(b));
        let arguments: Vec<_> = arguments.iter().map(|it| self.operand(it, Precedence::Or, is_float_anyway)).collect();
        (format!("{name}({})", arguments.join(", ")), Precedence::Operand)
    }
}

/// Whether a float expression is still one when printed, whatever stands beside it.
fn sets_type(expr: &Expr) -> bool {
    !matches!(expr, Expr::Constant(_) | Expr::Call(Function::ToFloat, ..))
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Equal => "==",
        Operator::NotEqual => "!=",
        Operator::Less => "<",
        Operator::LessOrEqual => "<=",
        Operator::Greater => ">",
        Operator::GreaterOrEqual => ">=",
        Operator::And => "&&",
        Operator::Or => "||",
    }
}
