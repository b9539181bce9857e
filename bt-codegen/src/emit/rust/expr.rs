//! Expressions and effects as plain Rust.

use bt_rules::model::{Assignment, Effects, Expr, Function, Operator, Scope, Site, Statement, Type};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::plan::Plan;
use super::values;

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

/// For a function that has `cx`.
pub fn emit(plan: &Plan, expr: &Expr) -> TokenStream {
    term(plan, expr, Reads::Context).0
}

/// For a function that has only `stats`.
pub fn over_stats(plan: &Plan, expr: &Expr) -> TokenStream {
    term(plan, expr, Reads::Stats).0
}

pub fn effects(plan: &Plan, effects: &Effects) -> TokenStream {
    effects.value.iter().map(|it| statement(plan, it)).collect()
}

fn statement(plan: &Plan, statement: &Statement) -> TokenStream {
    let (index, how, value) = match statement {
        Statement::Despawn => return quote!(cx.despawn();),
        Statement::ResetAll => return quote!(cx.reset_all();),
        Statement::Reset(tree) => {
            let tree = Literal::usize_unsuffixed(*tree);
            return quote!(cx.reset(#tree););
        }
        Statement::Assign { variable, how, value } => (*variable, *how, emit(plan, value)),
    };
    let (variable, field) = (&plan.model.variables[index], &plan.variables[index]);
    let target = quote!(cx.blackboard.#field);
    match (how, variable.ty) {
        _ if variable.scope == Scope::Group => {
            let how = match how {
                Assignment::Set => quote!(Set),
                Assignment::Add => quote!(Add),
                Assignment::Subtract => quote!(Subtract),
            };
            let (index, value) = (Literal::usize_unsuffixed(index), values::wrap(plan.model, variable.ty, value));
            quote!(cx.share(#index, Assignment::#how, #value);)
        }
        (Assignment::Set, _) => quote!(#target = #value;),
        (Assignment::Add, Type::Int) => quote!(#target = #target.saturating_add(#value);),
        (Assignment::Subtract, Type::Int) => quote!(#target = #target.saturating_sub(#value);),
        (Assignment::Add, _) => quote!(#target += #value;),
        (Assignment::Subtract, _) => quote!(#target -= #value;),
    }
}

fn term(plan: &Plan, expr: &Expr, reads: Reads) -> (TokenStream, Binding) {
    let atom = match *expr {
        Expr::Constant(constant) => return (values::constant(plan.model, constant), Binding::Prefix),
        Expr::Binary(operator, ty, ref operands) => return binary(plan, operator, ty, operands, reads),
        Expr::Call(function, ty, ref arguments) => return call(plan, function, ty, arguments, reads),
        Expr::Stat(index) => {
            let (stat, cx) = (&plan.stats[index], matches!(reads, Reads::Context).then(|| quote!(cx.)));
            quote!(#cx stats.#stat)
        }
        Expr::Variable(index) | Expr::Previous(index) => {
            let (field, previous) =
                (&plan.variables[index], matches!(expr, Expr::Previous(_)).then(|| quote!(__previous.)));
            quote!(cx.blackboard.#previous #field)
        }
        Expr::Condition(index) => {
            let condition = &plan.conditions[index];
            quote!(conditions::#condition::holds(cx))
        }
    };
    (atom, Binding::Atom)
}

/// In brackets unless it binds more tightly than `floor`.
fn operand(plan: &Plan, expr: &Expr, reads: Reads, floor: Binding, or_as_tightly: bool) -> TokenStream {
    match term(plan, expr, reads) {
        (tokens, binding) if binding > floor || (or_as_tightly && binding == floor) => tokens,
        (tokens, _) => quote!((#tokens)),
    }
}

fn binary(plan: &Plan, operator: Operator, ty: Type, operands: &[Expr; 2], reads: Reads) -> (TokenStream, Binding) {
    let (symbol, binding) = match (operator, ty) {
        (Operator::Add, Type::Int) => return apply(plan, quote!(i32::saturating_add), operands, reads),
        (Operator::Subtract, Type::Int) => return apply(plan, quote!(i32::saturating_sub), operands, reads),
        (Operator::Multiply, Type::Int) => return apply(plan, quote!(i32::saturating_mul), operands, reads),
        (Operator::Divide, _) => return apply(plan, quote!(divide), operands, reads),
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
    let left = operand(plan, &operands[0], reads, binding, binding != Binding::Comparison);
    let right = operand(plan, &operands[1], reads, binding, false);
    (quote!(#left #symbol #right), binding)
}

fn call(plan: &Plan, function: Function, ty: Type, arguments: &[Expr], reads: Reads) -> (TokenStream, Binding) {
    let first = || operand(plan, &arguments[0], reads, Binding::Prefix, false);
    let draw = |Site(site), method: TokenStream| quote!(cx.draw(#site).#method);
    let callee = match (function, ty) {
        (Function::Not, _) => return (TokenStream::from_iter([quote!(!), first()]), Binding::Prefix),
        (Function::Negate, Type::Float) => return (TokenStream::from_iter([quote!(-), first()]), Binding::Prefix),
        (Function::ToFloat, _) => return (TokenStream::from_iter([first(), quote!(as f32)]), Binding::Loose),
        (Function::If, _) => {
            let [condition, then, otherwise] = [0, 1, 2].map(|index| term(plan, &arguments[index], reads).0);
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
    apply(plan, callee, arguments, reads)
}

fn apply(plan: &Plan, callee: TokenStream, arguments: &[Expr], reads: Reads) -> (TokenStream, Binding) {
    let arguments = arguments.iter().map(|argument| term(plan, argument, reads).0);
    (quote!(#callee(#(#arguments),*)), Binding::Atom)
}
