//! The functions that an expression can call.

use bt_rules::model::{Constant, Expr, Function, Operator, Scope, Site, Type};

use super::syntax::{Form, Syntax};
use super::typing::Typed;
use super::{Checked, Compiler, Fault, Span, Symbol};
use crate::diagnostic::nearest;
use crate::hash::stable_hash;

/// Each function's name, and how a call looks.
const FUNCTIONS: [(&str, &str); 13] = [
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("abs", "abs(x)"),
    ("round", "round(x)"),
    ("floor", "floor(x)"),
    ("mod", "mod(a, b)"),
    ("if", "if(condition, a, b)"),
    ("prev", "prev(variable)"),
    ("chance", "chance(20%)"),
    ("random", "random(low, high)"),
    ("pack_size", "pack_size()"),
    ("and", "and(a, b)"),
    ("or", "or(a, b)"),
];

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        name: &Span,
        arguments: &[Syntax],
        span: &Span,
        hint: Option<Type>,
    ) -> Checked<Typed> {
        match (self.source(name).to_ascii_lowercase().as_str(), arguments) {
            ("min", [_, _, ..]) => self.extreme(Function::Min, arguments),
            ("max", [_, _, ..]) => self.extreme(Function::Max, arguments),
            ("mod", [_, _]) => self.of_numbers(Function::Mod, arguments),
            ("abs", [x]) => self.number(x).map(|Typed { expr, ty }| call(Function::Abs, ty, [expr], ty)),
            ("round", [x]) => self.whole(Function::Round, x),
            ("floor", [x]) => self.whole(Function::Floor, x),
            ("and", [_, _, ..]) => self.of_conditions(Operator::And, arguments),
            ("or", [_, _, ..]) => self.of_conditions(Operator::Or, arguments),
            ("if", [condition, a, b]) => {
                let (condition, (a, b)) = Fault::both(self.require(condition, Type::Bool), self.alike(a, b, hint))?;
                let (ty, [a, b]) = Typed::unify(a, b);
                Ok(call(Function::If, ty, [condition, a, b], ty))
            }
            ("prev", [Syntax { form: Form::Name(variable), .. }]) => self.previous(variable),
            ("chance", [probability]) => self.chance(probability, span),
            ("random", [_, _]) => {
                let site = self.draw(span)?;
                self.of_numbers(Function::Random(site), arguments)
            }
            ("pack_size", []) => self.pack_size(span),
            (other, _) => Err(self.bad_call(other, name, span).into()),
        }
    }

    fn bad_call(&self, lowercase: &str, name: &Span, span: &Span) -> Fault {
        if let Some((_, usage)) = FUNCTIONS.iter().find(|&&(known, _)| known == lowercase) {
            let fault = Fault::new(span.clone(), format!("`{lowercase}` doesn't take these arguments"));
            return fault.help(format!("write `{usage}`"));
        }
        let typed = self.source(name);
        let fault = Fault::new(name.clone(), format!("there is no function called `{typed}`"));
        if self.names.symbols.contains_key(typed) {
            return fault.help(format!("write `{typed}` with no brackets after it"));
        }
        let known = FUNCTIONS.map(|(known, _)| known);
        fault.help(format!("the functions are {}", known.join(", "))).suggest(typed, nearest(typed, known))
    }

    /// `min(x, 0,8)` and `min(x, 1,000)` would pass for three arguments.
    fn extreme(&mut self, function: Function, arguments: &[Syntax]) -> Checked<Typed> {
        let is_split_number = |pair: &&[Syntax]| {
            matches!(pair[0].form, Form::Whole(_))
                && self.text[pair[0].span.end..]
                    .strip_prefix(',')
                    .is_some_and(|rest| rest.starts_with(char::is_numeric))
        };
        match arguments.windows(2).find(is_split_number).filter(|_| arguments.len() > 2) {
            Some(pair) => {
                let fault = Fault::new(pair[0].span.start..pair[1].span.end, "this could be one number or two");
                Err(fault.help("write one as `0.8` or `1000`, and two with a space after the comma").into())
            }
            None => self.of_numbers(function, arguments),
        }
    }

    /// More than two are paired off by halves, which keeps a long list shallow.
    fn of_numbers(&mut self, function: Function, arguments: &[Syntax]) -> Checked<Typed> {
        if let [only] = arguments {
            return self.number(only);
        }
        let (left, right) = arguments.split_at(arguments.len() / 2);
        let (a, b) = Fault::both(self.of_numbers(function, left), self.of_numbers(function, right))?;
        let (ty, operands) = Typed::unify(a, b);
        Ok(call(function, ty, operands, ty))
    }

    fn of_conditions(&mut self, operator: Operator, arguments: &[Syntax]) -> Checked<Typed> {
        if let [only] = arguments {
            return Ok(Typed { expr: self.require(only, Type::Bool)?, ty: Type::Bool });
        }
        let (left, right) = arguments.split_at(arguments.len() / 2);
        let (a, b) = Fault::both(self.of_conditions(operator, left), self.of_conditions(operator, right))?;
        Ok(Typed { expr: Expr::binary(operator, Type::Bool, a.expr, b.expr), ty: Type::Bool })
    }

    fn whole(&mut self, function: Function, argument: &Syntax) -> Checked<Typed> {
        let number = self.number(argument)?;
        Ok(if number.ty == Type::Int { number } else { call(function, Type::Float, [number.expr], Type::Int) })
    }

    fn previous(&self, span: &Span) -> Checked<Typed> {
        let name = self.source(span);
        let typed = self.name(span, None)?;
        let fault = match self.names.symbols.get(name) {
            Some(Symbol::Variable { scope: Scope::Signal, .. }) => {
                Fault::new(span.clone(), format!("`{name}` is a signal, which has no `prev`")).help(format!(
                    "a signal is cleared after every tick, so `{name}` alone means that it just happened"
                ))
            }
            Some(&Symbol::Variable { index, .. }) => return Ok(Typed { expr: Expr::Previous(index), ..typed }),
            _ => Fault::new(span.clone(), format!("`{name}` is not a variable"))
                .help("`prev` takes a row of `Blackboard`"),
        };
        Err(fault.into())
    }

    fn chance(&mut self, argument: &Syntax, span: &Span) -> Checked<Typed> {
        let site = self.draw(span)?;
        let probability = self.number(argument)?.into_float();
        if let Expr::Constant(Constant::Float(value)) = probability
            && !(0.0..=1.0).contains(&value)
        {
            let example = if (1.0..=100.0).contains(&value) { value } else { 20.0 };
            let fault = Fault::new(argument.span.clone(), "a chance goes from 0% to 100%, which is 1");
            return Err(fault.help(format!("write `chance({example}%)`")).into());
        }
        Ok(call(Function::Chance(site), Type::Float, [probability], Type::Bool))
    }

    fn draw(&mut self, span: &Span) -> Result<Site, Fault> {
        self.changing(span, "a random draw")?;
        self.draws += 1;
        let hash = stable_hash(format!("{}\0{}", self.place, self.draws));
        Ok(Site((hash ^ (hash >> 32)) as u32))
    }
}

fn call(function: Function, of: Type, arguments: impl Into<Vec<Expr>>, ty: Type) -> Typed {
    Typed { expr: Expr::Call(function, of, arguments.into()), ty }
}
