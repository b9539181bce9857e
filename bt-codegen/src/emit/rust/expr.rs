//! Expressions and effects as plain Rust.

use bt_rules::model::{Assignment, Constant, Effects, Expr, Function, Operator, Scope, Site, Statement, Type};
use bt_sheets::ident;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::plan::Plan;

/// How tightly a piece of Rust holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    /// An `if` or a cast, which can misparse beside an operator whatever their precedence.
    Loose,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

/// Where an expression finds the stats.
#[derive(Clone, Copy)]
enum Reads {
    Context,
    Stats,
}

impl Plan<'_> {
    /// For a function that has `cx`.
    pub fn expr(&self, expr: &Expr) -> TokenStream {
        self.term(expr, Reads::Context).0
    }

    /// For a function that has only `stats`.
    pub fn stats_expr(&self, expr: &Expr) -> TokenStream {
        self.term(expr, Reads::Stats).0
    }

    pub fn effects(&self, effects: &Effects) -> TokenStream {
        effects.value.iter().map(|statement| self.statement(statement)).collect()
    }

    pub fn ty(&self, ty: Type) -> TokenStream {
        match ty {
            Type::Int => quote!(i32),
            Type::Float => quote!(f32),
            Type::Bool => quote!(bool),
            Type::Id => quote!(u64),
            Type::Enum(index) => {
                let name = ident::camel(&self.model.enums[index].name);
                quote!(enums::#name)
            }
        }
    }

    pub fn constant(&self, constant: Constant) -> TokenStream {
        let literal = match constant {
            Constant::Int(value) => Literal::i32_unsuffixed(value),
            // Without the suffix, arithmetic on literals alone would be done in `f64`.
            Constant::Float(value) => Literal::f32_suffixed(value),
            Constant::Id(value) => Literal::u64_unsuffixed(value),
            Constant::Bool(value) => return quote!(#value),
            Constant::Member(index, member) => {
                let (ty, member) =
                    (self.ty(Type::Enum(index)), ident::camel(&self.model.enums[index].members[member].name));
                return quote!(#ty::#member);
            }
        };
        quote!(#literal)
    }

    /// Wraps a value of this type as the runtime's `Value`.
    pub fn value(&self, ty: Type, value: TokenStream) -> TokenStream {
        match ty {
            Type::Int => quote!(Value::Int(#value)),
            Type::Float => quote!(Value::Float(#value)),
            Type::Bool => quote!(Value::Bool(#value)),
            Type::Id => quote!(Value::Id(#value)),
            Type::Enum(_) => {
                let ty = self.ty(ty);
                quote!(Value::member(#ty::ALL, #value))
            }
        }
    }

    fn statement(&self, statement: &Statement) -> TokenStream {
        let (index, how, value) = match statement {
            Statement::Despawn => return quote!(cx.despawn();),
            Statement::ResetAll => return quote!(cx.reset_all();),
            Statement::Reset(tree) => {
                let tree = Literal::usize_unsuffixed(*tree);
                return quote!(cx.reset(#tree););
            }
            Statement::Assign { variable, how, value } => (*variable, *how, self.expr(value)),
        };
        let (variable, field) = (&self.model.variables[index], &self.variables[index]);
        let target = quote!(cx.blackboard.#field);
        match (how, variable.ty) {
            _ if variable.scope == Scope::Group => {
                let how = match how {
                    Assignment::Set => quote!(Set),
                    Assignment::Add => quote!(Add),
                    Assignment::Subtract => quote!(Subtract),
                };
                let (index, value) = (Literal::usize_unsuffixed(index), self.value(variable.ty, value));
                quote!(cx.share(#index, Assignment::#how, #value);)
            }
            (Assignment::Set, _) => quote!(#target = #value;),
            (Assignment::Add, Type::Int) => quote!(#target = #target.saturating_add(#value);),
            (Assignment::Subtract, Type::Int) => quote!(#target = #target.saturating_sub(#value);),
            (Assignment::Add, _) => quote!(#target += #value;),
            (Assignment::Subtract, _) => quote!(#target -= #value;),
        }
    }

    fn term(&self, expr: &Expr, reads: Reads) -> (TokenStream, Binding) {
        let atom = match *expr {
            Expr::Constant(constant) => return (self.constant(constant), Binding::Prefix),
            Expr::Binary(operator, ty, ref operands) => return self.binary(operator, ty, operands, reads),
            Expr::Call(function, ty, ref arguments) => return self.call(function, ty, arguments, reads),
            Expr::Stat(index) => {
                let (stat, cx) = (&self.stats[index], matches!(reads, Reads::Context).then(|| quote!(cx.)));
                quote!(#cx stats.#stat)
            }
            Expr::Variable(index) | Expr::Previous(index) => {
                let (field, previous) =
                    (&self.variables[index], matches!(expr, Expr::Previous(_)).then(|| quote!(__previous.)));
                quote!(cx.blackboard.#previous #field)
            }
            Expr::Condition(index) => {
                let condition = self.condition(index);
                quote!(#condition::holds(cx))
            }
        };
        (atom, Binding::Atom)
    }

    /// In brackets unless it binds more tightly than `floor`.
    fn operand(&self, expr: &Expr, reads: Reads, floor: Binding, or_as_tightly: bool) -> TokenStream {
        match self.term(expr, reads) {
            (tokens, binding) if binding > floor || (or_as_tightly && binding == floor) => tokens,
            (tokens, _) => quote!((#tokens)),
        }
    }

    fn binary(&self, operator: Operator, ty: Type, operands: &[Expr; 2], reads: Reads) -> (TokenStream, Binding) {
        let (symbol, binding) = match (operator, ty) {
            (Operator::Add, Type::Int) => return self.apply(quote!(i32::saturating_add), operands, reads),
            (Operator::Subtract, Type::Int) => return self.apply(quote!(i32::saturating_sub), operands, reads),
            (Operator::Multiply, Type::Int) => return self.apply(quote!(i32::saturating_mul), operands, reads),
            (Operator::Divide, _) => return self.apply(quote!(divide), operands, reads),
            (Operator::Add, _) => (quote!(+), Binding::Sum),
            (Operator::Subtract, _) => (quote!(-), Binding::Sum),
            (Operator::Multiply, _) => (quote!(*), Binding::Product),
            (Operator::Equal, _) => (quote!(==), Binding::Comparison),
            (Operator::NotEqual, _) => (quote!(!=), Binding::Comparison),
            (Operator::Less, _) => (quote!(<), Binding::Comparison),
            (Operator::LessOrEqual, _) => (quote!(<=), Binding::Comparison),
            (Operator::Greater, _) => (quote!(>), Binding::Comparison),
            (Operator::GreaterOrEqual, _) => (quote!(>=), Binding::Comparison),
            (Operator::And, _) => (quote!(&&), Binding::And),
            (Operator::Or, _) => (quote!(||), Binding::Or),
        };
        let left = self.operand(&operands[0], reads, binding, binding != Binding::Comparison);
        let right = self.operand(&operands[1], reads, binding, false);
        (quote!(#left #symbol #right), binding)
    }

    fn call(&self, function: Function, ty: Type, arguments: &[Expr], reads: Reads) -> (TokenStream, Binding) {
        let first = || self.operand(&arguments[0], reads, Binding::Prefix, false);
        let draw = |Site(site), method: TokenStream| quote!(cx.draw(#site).#method);
        let callee = match (function, ty) {
            (Function::Not, _) => return (TokenStream::from_iter([quote!(!), first()]), Binding::Prefix),
            (Function::Negate, Type::Float) => return (TokenStream::from_iter([quote!(-), first()]), Binding::Prefix),
            (Function::ToFloat, _) => return (TokenStream::from_iter([first(), quote!(as f32)]), Binding::Loose),
            (Function::If, _) => {
                let [condition, then, otherwise] = [0, 1, 2].map(|index| self.term(&arguments[index], reads).0);
                return (quote!(if #condition { #then } else { #otherwise }), Binding::Loose);
            }
            (Function::Negate, _) => quote!(i32::saturating_neg),
            (Function::Abs, Type::Int) => quote!(i32::saturating_abs),
            (Function::Abs, _) => quote!(f32::abs),
            (Function::Round, _) => quote!(round),
            (Function::Floor, _) => quote!(floor),
            (Function::Min, _) => quote!(min),
            (Function::Max, _) => quote!(max),
            (Function::Mod, Type::Int) => quote!(modulo),
            (Function::Mod, _) => quote!(modulo_float),
            (Function::Chance(site), _) => draw(site, quote!(chance)),
            (Function::Random(site), Type::Int) => draw(site, quote!(int)),
            (Function::Random(site), _) => draw(site, quote!(float)),
        };
        self.apply(callee, arguments, reads)
    }

    fn apply(&self, callee: TokenStream, arguments: &[Expr], reads: Reads) -> (TokenStream, Binding) {
        let arguments = arguments.iter().map(|argument| self.term(argument, reads).0);
        (quote!(#callee(#(#arguments),*)), Binding::Atom)
    }
}
