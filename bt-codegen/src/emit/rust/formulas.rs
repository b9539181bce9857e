//! Conditions as types. One that many cells spell alike is one type, and has one slot in the vector path.

use std::collections::HashMap;

use bt_rules::model::{Action, Expr, Formula, Function, Model, NodeKind, Tree};
use bt_sheets::ident;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::dependency::{Dependency, dependency, guard};
use super::names::Names;
use super::plan::{Plan, leaves_parameter};
use super::{doc, expr};

/// Every distinct condition: first the rows of `Conditions`, then the others in order of first use.
pub struct Formulas<'a> {
    pub items: Vec<Item<'a>>,
    by_spelling: HashMap<Vec<u8>, usize>,
    by_home: HashMap<Home, Vec<usize>>,
}

pub struct Item<'a> {
    name: Ident,
    home: Home,
    /// Its first use. `None` for a condition in Rust.
    formula: Option<&'a Formula>,
    dependency: Dependency,
    /// Where that is [`Dependency::Anything`], what has to hold first.
    guard: Option<Expr>,
}

impl Item<'_> {
    /// The method whose value the vector path watches, if there is one.
    pub fn sensor(&self) -> Option<TokenStream> {
        match self.dependency {
            Dependency::Stats => None,
            Dependency::Blackboard => Some(quote!(holds)),
            Dependency::Anything => self.guard.is_some().then(|| quote!(guard)),
        }
    }
}

/// The module that an item is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Home {
    Conditions,
    Actions,
    Tree(usize),
}

/// The conditions in a tree's own rows.
pub fn of_tree(tree: &Tree) -> impl Iterator<Item = &Formula> {
    let nodes = tree.nodes().filter_map(|node| match &node.kind {
        NodeKind::Condition(formula) | NodeKind::Dynamic(formula) => Some(formula),
        _ => None,
    });
    nodes.chain(tree.patterns().iter().flat_map(|pattern| [&pattern.when, &pattern.cancel_when]).flatten())
}

pub fn of_action(action: &Action) -> impl Iterator<Item = &Formula> {
    [&action.until, &action.fail_when].into_iter().flatten()
}

/// The first name in an expression. It has no number, so tuning one renames nothing and recompiles little.
pub fn subject<'a>(model: &'a Model, expr: &Expr) -> &'a str {
    let name = |term: &Expr| match *term {
        Expr::Variable(index) | Expr::Previous(index) => Some(model.variables[index].name.as_str()),
        Expr::Condition(index) => Some(model.conditions[index].name.as_str()),
        Expr::Stat(index) => Some(model.stats[index].name.as_str()),
        Expr::Call(Function::Chance(_), ..) => Some("chance"),
        _ => None,
    };
    expr.terms().find_map(name).unwrap_or("constant")
}

impl<'a> Formulas<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut formulas = Self { items: Vec::new(), by_spelling: HashMap::new(), by_home: HashMap::new() };
        for (index, condition) in model.conditions.iter().enumerate() {
            let (name, formula) = (|| ident::camel(&condition.name), condition.when.as_ref());
            formulas.add(model, &Expr::Condition(index), Home::Conditions, formula, name);
        }
        for (index, tree) in model.trees.iter().enumerate() {
            formulas.add_all(model, Home::Tree(index), of_tree(tree));
        }
        formulas.add_all(model, Home::Actions, model.actions.iter().flat_map(of_action));
        formulas
    }

    /// Its position in `items`.
    pub fn find(&self, formula: &Formula) -> usize {
        self.by_spelling[&spelling(&formula.value)]
    }

    fn add_all(&mut self, model: &Model, home: Home, formulas: impl Iterator<Item = &'a Formula>) {
        let mut names = Names::default();
        for formula in formulas {
            self.add(model, &formula.value, home, Some(formula), || {
                names.item(subject(model, &formula.value), "Check")
            });
        }
    }

    fn add(
        &mut self,
        model: &Model,
        expr: &Expr,
        home: Home,
        formula: Option<&'a Formula>,
        name: impl FnOnce() -> Ident,
    ) {
        self.by_spelling.entry(spelling(expr)).or_insert_with(|| {
            self.by_home.entry(home).or_default().push(self.items.len());
            let dependency = dependency(model, expr);
            let guard = if dependency == Dependency::Anything { guard(model, expr) } else { None };
            self.items.push(Item { name: name(), home, formula, dependency, guard });
            self.items.len() - 1
        });
    }

    fn at_home(&self, home: Home) -> impl Iterator<Item = (usize, &Item<'a>)> {
        self.by_home.get(&home).into_iter().flatten().map(|&index| (index, &self.items[index]))
    }
}

fn spelling(expr: &Expr) -> Vec<u8> {
    postcard::to_allocvec(expr).expect("an expression is plain data")
}

impl Plan<'_> {
    /// The type of a condition, as any generated module can name it.
    pub fn condition(&self, index: usize) -> TokenStream {
        let Item { name, home, .. } = &self.formulas.items[index];
        let module = match *home {
            Home::Conditions => return quote!(conditions::#name),
            Home::Actions => &self.actions_module,
            Home::Tree(tree) => &self.modules[tree],
        };
        quote!(__parts::#module::#name)
    }

    /// The same, as short as it can be in the module of `tree`.
    pub fn condition_in(&self, tree: usize, formula: &Formula) -> TokenStream {
        let index = self.formulas.find(formula);
        match &self.formulas.items[index] {
            Item { name, home, .. } if *home == Home::Tree(tree) => quote!(#name),
            _ => self.condition(index),
        }
    }

    pub fn sense(&self, index: usize) -> TokenStream {
        match (self.formulas.items[index].dependency, self.slots.get(&index).copied().map(Literal::usize_unsuffixed)) {
            (Dependency::Stats, _) => quote!(Tracking::Constant),
            (Dependency::Blackboard, Some(slot)) => quote!(Tracking::Bit(#slot)),
            (Dependency::Anything, Some(slot)) => quote!(Tracking::GuardBit(#slot)),
            (_, None) => quote!(Tracking::None),
        }
    }

    /// A method that gives the guard of a condition, if it has one.
    pub fn guard_method(&self, method: TokenStream, index: usize) -> Option<TokenStream> {
        let guard = expr::emit(self, self.formulas.items[index].guard.as_ref()?);
        Some(quote!(#[inline] fn #method(cx: &Context<'_, L>) -> bool { #guard }))
    }

    /// A condition that is a method of an action or pattern: the constant with its sense, and the method.
    pub fn condition_method(&self, constant: TokenStream, method: TokenStream, formula: &Formula) -> TokenStream {
        let index = self.formulas.find(formula);
        let (sense, condition, doc) = (self.sense(index), self.condition(index), doc::cell(&formula.text, &formula.at));
        quote! {
            const #constant: Tracking = #sense;
            #doc
            #[inline]
            fn #method(cx: &Context<'_, L>) -> bool { #condition::holds(cx) }
        }
    }
}

/// The `conditions` module, whose impls stay outside it so that no name from the sheets can hide one of ours.
pub fn emit_named(plan: &Plan) -> TokenStream {
    let declarations = plan.formulas.at_home(Home::Conditions).zip(&plan.model.conditions).map(|((_, item), row)| {
        let (name, doc) = (&item.name, doc::cell(item.formula.map_or(&row.name, |it| &it.text), &row.at));
        quote!(#doc pub struct #name;)
    });
    let impls = plan.formulas.at_home(Home::Conditions).map(|(index, _)| implement(plan, index, plan.condition(index)));
    quote! {
        #[doc = " The rows of `Conditions`. In a tree of your own, use one as `If<conditions::Name>`."]
        pub mod conditions { #(#declarations)* }
        #(#impls)*
    }
}

/// The conditions without a name that are first used in one place.
pub fn emit_unnamed(plan: &Plan, home: Home) -> TokenStream {
    let emit = |(index, item): (usize, &Item)| {
        let (name, doc) = (&item.name, item.formula.map(|formula| doc::cell(&formula.text, &formula.at)));
        let implementation = implement(plan, index, quote!(#name));
        quote!(#doc pub struct #name; #implementation)
    };
    plan.formulas.at_home(home).map(emit).collect()
}

fn implement(plan: &Plan, index: usize, ty: TokenStream) -> TokenStream {
    let (parameter, body) = match plan.formulas.items[index].formula {
        Some(formula) => (plan.leaves_parameter([&formula.value]), expr::emit(plan, &formula.value)),
        None => {
            let method = ident::condition_method(&plan.model.conditions[index].name);
            (leaves_parameter(true), quote!(Leaves::#method(cx.leaves, cx)))
        }
    };
    let (sense, guard) = (plan.sense(index), plan.guard_method(quote!(guard), index));
    quote! {
        impl<#parameter> bt::Condition<Game, L> for #ty {
            const TRACKING: Tracking = #sense;
            #[inline]
            fn holds(cx: &Context<'_, L>) -> bool { #body }
            #guard
        }
    }
}
