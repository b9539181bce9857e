//! Statements in the language of the sheets. Each method gives `None` for what that can't say.

use super::parse::{Expr, Statement};
use super::types::{Type, Types};

// How tightly each form binds in a sheet.
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const OPERAND: u8 = 7;

pub struct Printer<'a> {
    pub types: &'a Types,
    /// Gives the sheet's name for a script's variable.
    pub rename: &'a mut dyn FnMut(&str, Type) -> String,
}

impl Printer<'_> {
    pub fn effects(&mut self, statements: &[Statement]) -> Option<String> {
        let effects: Option<Vec<_>> = statements.iter().map(|statement| self.assignment(statement)).collect();
        Some(effects?.join("; "))
    }

    pub fn condition(&mut self, statements: &[Statement]) -> Option<String> {
        let [Statement { target: None, value }] = statements else { return None };
        // A spreadsheet takes a leading `-` for a formula.
        self.truth(value, OR).map(|text| if text.starts_with('-') { format!("({text})") } else { text })
    }

    fn assignment(&mut self, Statement { target, value }: &Statement) -> Option<String> {
        let name = target.as_deref()?;
        let ty = self.types.variable(name).filter(|&ty| Some(ty) == self.types.of(value).map(|it| it.join(ty)))?;
        let target = self.variable(name, ty)?;
        let is_target = |operand: &Expr| matches!(operand, Expr::Name(it) if it == name);
        Some(match value {
            Expr::Operation(symbol @ ("+" | "-"), operands) if operands.len() == 2 && is_target(&operands[0]) => {
                format!("{target} {symbol}= {}", self.number(&operands[1], OR).filter(|_| ty != Type::Bool)?)
            }
            _ => format!("{target} = {}", self.value(value, OR)?),
        })
    }

    fn variable(&mut self, name: &str, ty: Type) -> Option<String> {
        (ty != Type::Other).then(|| (self.rename)(name, ty))
    }

    /// A number is true unless it is 0.
    fn truth(&mut self, expr: &Expr, context: u8) -> Option<String> {
        match self.types.of(expr)? {
            Type::Bool => self.value(expr, context),
            _ => self.value(&Expr::Operation("!=", vec![expr.clone(), Expr::Int(0)]), context),
        }
    }

    fn number(&mut self, expr: &Expr, context: u8) -> Option<String> {
        matches!(self.types.of(expr)?, Type::Int | Type::Float).then(|| self.value(expr, context))?
    }

    /// In brackets if it binds less tightly than `context`.
    fn value(&mut self, expr: &Expr, context: u8) -> Option<String> {
        let (level, text) = match expr {
            Expr::Int(number) => (OPERAND, number.to_string()),
            Expr::Float(number) => (OPERAND, number.to_string()),
            Expr::Bool(truth) => (OPERAND, truth.to_string()),
            Expr::Other => return None,
            Expr::Name(name) => (OPERAND, self.variable(name, self.types.variable(name)?)?),
            Expr::Operation(symbol, operands) => self.operation(symbol, operands)?,
        };
        Some(if level < context { format!("({text})") } else { text })
    }

    fn operation(&mut self, symbol: &str, operands: &[Expr]) -> Option<(u8, String)> {
        let are_alike = |a, b| self.types.of(a).zip(self.types.of(b)).is_some_and(|(a, b)| a.join(b) != Type::Other);
        Some(match (symbol, operands) {
            ("!", [x]) => (NOT, format!("not {}", self.truth(x, OPERAND)?)),
            ("-", [x]) => (PRODUCT, format!("-{}", self.number(x, OPERAND)?)),
            ("?", [test, a, b]) if are_alike(a, b) => {
                (OPERAND, format!("if({}, {}, {})", self.truth(test, OR)?, self.value(a, OR)?, self.value(b, OR)?))
            }
            ("||", [a, b]) => (OR, format!("{} or {}", self.truth(a, OR)?, self.truth(b, AND)?)),
            ("&&", [a, b]) => (AND, format!("{} and {}", self.truth(a, AND)?, self.truth(b, NOT)?)),
            ("==" | "!=", [a, b]) if are_alike(a, b) => {
                (COMPARISON, format!("{} {symbol} {}", self.value(a, SUM)?, self.value(b, SUM)?))
            }
            ("<" | "<=" | ">" | ">=", [a, b]) => {
                (COMPARISON, format!("{} {symbol} {}", self.number(a, SUM)?, self.number(b, SUM)?))
            }
            ("+" | "-", [a, b]) => (SUM, format!("{} {symbol} {}", self.number(a, SUM)?, self.number(b, PRODUCT)?)),
            ("*" | "/", [a, b]) => {
                (PRODUCT, format!("{} {symbol} {}", self.number(a, PRODUCT)?, self.number(b, OPERAND)?))
            }
            _ => return None,
        })
    }
}
