//! Trees as structs that carry the derive: one for each composite, in a module for each tree.

use bt_rules::model::{Body, Effects, Formula, Node, NodeKind, Pattern, Step};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::dependency::{Dependency, dependency};
use super::formulas::{self, Home, subject};
use super::names::Names;
use super::plan::{Plan, right_hand_sides};
use super::{doc, expr, patterns};

pub fn emit(plan: &Plan) -> TokenStream {
    let (names, modules, endings) = (&plan.trees, &plan.modules, &plan.actions_module);
    let contents = (0..names.len()).map(|tree| Module::emit(plan, tree));
    let ending_conditions = formulas::emit_unnamed(plan, Home::Actions);
    quote! {
        #[doc = " The trees and pattern tables. Each can be a field of a tree of your own."]
        pub mod trees {
            #(#[doc(inline)] pub use super::__parts::#modules::Root as #names;)*
        }

        #[doc = " The nodes inside each tree. Their names change with the sheets."]
        #[doc(hidden)]
        pub mod __parts {
            #(pub mod #modules {
                use super::super::*;
                #contents
            })*

            pub mod #endings {
                use super::super::*;
                #ending_conditions
            }
        }
    }
}

/// A child of a struct.
struct Field {
    /// What it is about, for naming it and the structs around it.
    hint: String,
    ty: TokenStream,
    doc: TokenStream,
}

struct Module<'a> {
    plan: &'a Plan<'a>,
    tree: usize,
    names: Names,
    /// Children come before their parents.
    items: Vec<TokenStream>,
}

impl<'a> Module<'a> {
    fn emit(plan: &'a Plan<'a>, index: usize) -> TokenStream {
        let tree = &plan.model.trees[index];
        let mut module = Self { plan, tree: index, names: Names::default(), items: Vec::new() };
        let (kind, fields) = match &tree.body {
            Body::Nodes(root) => match module.composite(root) {
                Some((_, kind, fields)) => (Some(kind), fields),
                None => (None, vec![module.field(root)]),
            },
            Body::Patterns(rows) => {
                (Some(quote!(patterns)), rows.iter().enumerate().map(|(row, it)| module.pattern(row, it)).collect())
            }
            Body::Rust(path) => {
                let path = rust_tree(path);
                (None, vec![Field { hint: tree.name.clone(), ty: quote!(Opaque<#path>), doc: TokenStream::new() }])
            }
        };
        let (kind, number) = (kind.iter(), Literal::usize_unsuffixed(tree.origin));
        let options = quote!(#(#kind,)* tree = #number);
        module.declare(&format_ident!("Root"), doc::cell(&tree.name, &tree.at), options, fields);
        module.items.into_iter().rev().chain([formulas::emit_unnamed(plan, Home::Tree(index))]).collect()
    }

    fn declare(&mut self, name: &Ident, doc: TokenStream, options: TokenStream, fields: Vec<Field>) {
        let mut names = Names::default();
        let fields = fields.into_iter().map(|Field { hint, ty, doc }| {
            let name = names.member(&hint);
            quote!(#doc #name: #ty)
        });
        self.items.push(quote! {
            #doc
            #[derive(bt::Behavior)]
            #[behavior(#options)]
            pub struct #name { #(#fields,)* }
        });
    }

    fn field(&mut self, node: &'a Node) -> Field {
        let (model, doc) = (self.plan.model, doc::cell(&model_row(self.plan, node), &node.at));
        let (hint, ty) = match &node.kind {
            NodeKind::Action(action) => self.step(Step::Action(*action)),
            NodeKind::Subtree(tree) => self.step(Step::Tree(*tree)),
            NodeKind::Condition(formula) => {
                let condition = self.plan.condition_in(self.tree, formula);
                (subject(model, &formula.value).into(), quote!(If<#condition>))
            }
            NodeKind::Wait(ticks) => {
                let ticks = self.number("wait", "Ticks", ticks);
                ("wait".into(), quote!(Wait<#ticks>))
            }
            NodeKind::Set(effects) => self.set(effects),
            _ => match self.composite(node) {
                Some((suffix, kind, fields)) => {
                    let hint = fields.last().map_or_else(String::new, |last| last.hint.clone());
                    let name = self.names.item(&hint, suffix);
                    self.declare(&name, doc.clone(), kind, fields);
                    (hint, quote!(#name))
                }
                None => return self.decorator(node, doc),
            },
        };
        Field { hint, ty, doc }
    }

    /// The end of a name for its struct, its attribute and its fields.
    fn composite(&mut self, node: &'a Node) -> Option<(&'static str, TokenStream, Vec<Field>)> {
        let (suffix, kind) = match &node.kind {
            NodeKind::Sequence => ("Sequence", quote!(sequence)),
            NodeKind::Selector => ("Selector", quote!(selector)),
            NodeKind::RandomSequence => ("RandomSequence", quote!(random_sequence)),
            NodeKind::ReactiveSequence => ("ReactiveSequence", quote!(reactive_sequence)),
            NodeKind::ReactiveSelector => ("ReactiveSelector", quote!(reactive_selector)),
            NodeKind::RandomSelector(weights) => {
                let weights = self.weights(weights).into_iter();
                ("RandomSelector", quote!(random_selector #(= #weights)*))
            }
            NodeKind::Dynamic(formula) => {
                let condition = self.plan.condition_in(self.tree, formula);
                ("Dynamic", quote!(dynamic = #condition))
            }
            NodeKind::Parallel { success: None, failure: None } => ("Parallel", quote!(parallel)),
            NodeKind::Parallel { success, failure } => {
                let success = success.as_ref().map(|it| self.number("success", "Count", it)).into_iter();
                let failure = failure.as_ref().map(|it| self.number("failure", "Count", it)).into_iter();
                ("Parallel", quote!(parallel(#(success = #success,)* #(failure = #failure)*)))
            }
            _ => return None,
        };
        Some((suffix, kind, node.children.iter().map(|child| self.field(child)).collect()))
    }

    fn decorator(&mut self, node: &'a Node, doc: TokenStream) -> Field {
        let Field { hint, ty: child, doc: child_doc } = self.field(&node.children[0]);
        let (decorator, argument) = match &node.kind {
            NodeKind::Timeout(ticks) => (quote!(Timeout), Some(self.number(&hint, "Timeout", ticks))),
            NodeKind::Cooldown(ticks) => (quote!(Cooldown), Some(self.number(&hint, "Cooldown", ticks))),
            NodeKind::Repeat(Some(rounds)) => (quote!(Repeat), Some(self.number(&hint, "Rounds", rounds))),
            NodeKind::Retry(Some(rounds)) => (quote!(Retry), Some(self.number(&hint, "Rounds", rounds))),
            NodeKind::Repeat(None) => (quote!(RepeatForever), None),
            NodeKind::Retry(None) => (quote!(RetryForever), None),
            kind => (format_ident!("{}", kind.name()).into_token_stream(), None),
        };
        let argument = argument.iter();
        Field { hint, ty: quote!(#decorator<#(#argument,)* #child>), doc: quote!(#doc #child_doc) }
    }

    fn pattern(&mut self, row: usize, pattern: &'a Pattern) -> Field {
        let rules = self.names.item(&pattern.name, "Row");
        self.items.push(patterns::rules(self.plan, self.tree, row, &rules));
        let steps = pattern.steps.value.iter().zip(&pattern.step_conditions).rev();
        let steps = steps.map(|(&step, condition)| self.pattern_step(step, condition.as_ref()));
        let steps = steps.reduce(|rest, step| quote!(Sequence<#step, #rest>));
        let doc = doc::cell(&pattern.steps.text, &pattern.steps.at);
        Field { hint: pattern.name.clone(), ty: quote!(Pattern<#rules, #steps>), doc }
    }

    fn pattern_step(&mut self, step: Step, condition: Option<&'a Formula>) -> TokenStream {
        let (hint, ty) = self.step(step);
        let Some(condition) = condition else { return ty };
        let (name, doc) = (self.names.item(&hint, "StepIf"), doc::cell(&condition.text, &condition.at));
        let (parameter, value) =
            (self.plan.leaves_parameter([&condition.value]), expr::emit(self.plan, &condition.value));
        self.items.push(quote! {
            #doc
            pub struct #name;

            impl<#parameter> bt::Condition<Game, L> for #name {
                #[inline]
                fn holds(cx: &Context<'_, L>) -> bool { #value }
            }
        });
        quote!(OnlyIf<#name, #ty>)
    }

    fn step(&self, step: Step) -> (String, TokenStream) {
        let plan = self.plan;
        match step {
            Step::Action(index) => {
                let action = &plan.actions[index];
                let play = if plan.model.actions[index].speed.is_some() { quote!(PlayAtSpeed) } else { quote!(Play) };
                (plan.model.actions[index].name.clone(), quote!(#play<actions::#action>))
            }
            Step::Tree(index) => {
                let tree = &plan.trees[index];
                (plan.model.trees[index].name.clone(), quote!(trees::#tree))
            }
        }
    }

    fn set(&mut self, effects: &'a Effects) -> (String, TokenStream) {
        let target = effects.targets().next().map_or("", |variable| &self.plan.model.variables[variable].name);
        let hint = format!("set {target}");
        let (name, doc) = (self.names.item(&hint, "Effect"), doc::cell(&effects.text, &effects.at));
        let (parameter, statements) =
            (self.plan.leaves_parameter(right_hand_sides(effects)), expr::effects(self.plan, effects));
        self.items.push(quote! {
            #doc
            pub struct #name;

            impl<#parameter> bt::Effect<Game, L> for #name {
                #[inline]
                fn apply(cx: &mut Context<'_, L>) { #statements }
            }
        });
        (hint, quote!(Set<#name>))
    }

    /// A type with a method, not a `Const<N>`: a number inside a type would recompile the whole tree when it is tuned.
    fn number(&mut self, hint: &str, suffix: &str, formula: &'a Formula) -> Ident {
        let (name, doc) = (self.names.item(hint, suffix), doc::cell(&formula.text, &formula.at));
        let (parameter, value) = (self.plan.leaves_parameter([&formula.value]), expr::emit(self.plan, &formula.value));
        let varies = (dependency(self.plan.model, &formula.value) != Dependency::Stats).then_some(true).into_iter();
        self.items.push(quote! {
            #doc
            pub struct #name;

            impl<#parameter> bt::Number<Game, L> for #name {
                #(const VARIES: bool = #varies;)*
                #[inline]
                fn value(cx: &Context<'_, L>) -> i32 { #value }
            }
        });
        name
    }

    fn weights(&mut self, weights: &'a [Formula]) -> Option<Ident> {
        let first = weights.first()?;
        let (name, doc) = (self.names.item("child", "Weights"), doc::cell(&first.text, &first.at));
        let parameter = self.plan.leaves_parameter(weights.iter().map(|weight| &weight.value));
        let (children, values) =
            ((0..).map(Literal::usize_unsuffixed), weights.iter().map(|it| expr::emit(self.plan, &it.value)));
        let arms = children.zip(values).map(|(child, value)| quote!(#child => #value));
        self.items.push(quote! {
            #doc
            pub struct #name;

            impl<#parameter> bt::Weights<Game, L> for #name {
                #[inline]
                fn weight(child: usize, cx: &Context<'_, L>) -> f32 { match child { #(#arms,)* _ => 0.0 } }
            }
        });
        Some(name)
    }
}

/// The type that `bt.toml` names.
pub fn rust_tree(path: &str) -> syn::Path {
    syn::parse_str(path).expect("the settings check their paths")
}

/// A node as its row reads.
fn model_row(plan: &Plan, node: &Node) -> String {
    let argument = match &node.kind {
        NodeKind::Action(index) => Some(&plan.model.actions[*index].name),
        NodeKind::Subtree(index) => Some(&plan.model.trees[*index].name),
        NodeKind::Set(effects) => Some(&effects.text),
        _ => node.formulas().first().map(|formula| &formula.text),
    };
    format!("{} {}", node.kind.name(), argument.map_or("", String::as_str))
}
