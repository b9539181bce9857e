//! A tree as structs that carry the derive: one for each composite.

use bt_rules::model::{Body, Node, NodeKind, Pattern, Step};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::names::Names;
use super::plan::Plan;
use super::tree_items::TreeItems;
use super::{describe, doc, patterns};

/// The contents of a tree's module. The tree itself is `Root`.
pub fn emit(plan: &Plan, index: usize) -> TokenStream {
    let (tree, mut module) = (&plan.model.trees[index], TreeItems::new(plan));
    let (kind, fields) = match &tree.body {
        Body::Nodes(root) => match composite(&mut module, root) {
            Some(Composite { attribute, fields, .. }) => (Some(attribute), fields),
            None => (None, vec![field(&mut module, root)]),
        },
        Body::Patterns(rows) => {
            let fields = rows.iter().enumerate().map(|(row, it)| pattern(&mut module, (index, row), it));
            (Some(quote!(patterns)), fields.collect())
        }
        Body::Rust(path) => {
            let path = rust_tree(path);
            (None, vec![Field::new(&tree.name, quote!(Opaque<#path>))])
        }
    };
    let (kind, number) = (kind.iter(), Literal::usize_unsuffixed(tree.origin));
    let root =
        declare(&format_ident!("Root"), doc::cell(&tree.name, &tree.at), quote!(#(#kind,)* tree = #number), fields);
    [root].into_iter().chain(module.items).collect()
}

/// The type that `bt.toml` names.
pub fn rust_tree(path: &str) -> syn::Path {
    syn::parse_str(path).expect("the settings check their paths")
}

/// A child of a struct.
struct Field {
    /// What it does, for naming it and the structs around it.
    hint: String,
    /// The hint of its first leaf that is not a condition, if it has one.
    first_step: Option<String>,
    ty: TokenStream,
    doc: TokenStream,
}

impl Field {
    fn new(hint: &str, ty: TokenStream) -> Self {
        Self { hint: hint.into(), first_step: Some(hint.into()), ty, doc: TokenStream::new() }
    }
}

struct Composite {
    attribute: TokenStream,
    /// What stands between its children in its name.
    conjunction: &'static str,
    fields: Vec<Field>,
}

fn declare(name: &Ident, doc: TokenStream, options: TokenStream, fields: Vec<Field>) -> TokenStream {
    let mut names = Names::default();
    let fields = fields.into_iter().map(|Field { hint, ty, doc, .. }| {
        let name = names.member(&hint);
        quote!(#doc #name: #ty)
    });
    quote! {
        #doc
        #[derive(bt::Behavior)]
        #[behavior(#options)]
        pub struct #name { #(#fields,)* }
    }
}

fn field<'a>(module: &mut TreeItems<'a>, node: &'a Node) -> Field {
    let (plan, doc) = (module.plan, doc::node(module.plan.model, node));
    let field = match &node.kind {
        NodeKind::Action(action) => step(plan, Step::Action(*action)),
        NodeKind::Subtree(tree) => step(plan, Step::Tree(*tree)),
        NodeKind::Condition(cell) => {
            let condition = module.condition(cell);
            Field {
                first_step: None,
                ..Field::new(&describe::condition(plan.model, &cell.value), quote!(If<#condition>))
            }
        }
        NodeKind::Wait(ticks) => {
            let ticks = module.number("wait", "Ticks", ticks);
            Field::new("wait", quote!(Wait<#ticks>))
        }
        NodeKind::Set(cell) => {
            let hint = format!("set {}", cell.targets().next().map_or("", |it| &plan.model.variables[it].name));
            let effect = module.effect(&hint, cell);
            Field::new(&hint, quote!(Set<#effect>))
        }
        _ => {
            let position = module.items.len();
            match composite(module, node) {
                Some(composite) => nested(module, node, composite, position),
                None => decorator(module, node),
            }
        }
    };
    Field { doc: TokenStream::from_iter([doc, field.doc]), ..field }
}

fn composite<'a>(module: &mut TreeItems<'a>, node: &'a Node) -> Option<Composite> {
    let (attribute, conjunction) = match &node.kind {
        NodeKind::Sequence => (quote!(sequence), "then"),
        NodeKind::Selector => (quote!(selector), "or"),
        NodeKind::RandomSequence => (quote!(random_sequence), "and"),
        NodeKind::ReactiveSequence => (quote!(reactive_sequence), "then"),
        NodeKind::ReactiveSelector => (quote!(reactive_selector), "or"),
        NodeKind::RandomSelector(weights) => {
            let weights = module.weights(weights).into_iter();
            (quote!(random_selector #(= #weights)*), "or")
        }
        NodeKind::Dynamic(cell) => {
            let condition = module.condition(cell);
            (quote!(dynamic = #condition), "or")
        }
        NodeKind::Parallel { success: None, failure: None } => (quote!(parallel), "and"),
        NodeKind::Parallel { success, failure } => {
            let success = success.as_ref().map(|it| module.number("success", "Count", it)).into_iter();
            let failure = failure.as_ref().map(|it| module.number("failure", "Count", it)).into_iter();
            (quote!(parallel(#(success = #success,)* #(failure = #failure)*)), "and")
        }
        _ => return None,
    };
    Some(Composite { attribute, conjunction, fields: node.children.iter().map(|child| field(module, child)).collect() })
}

/// Declares a composite at `position`, ahead of its children. Its conditions are in its name only if it has no more.
fn nested(module: &mut TreeItems, node: &Node, composite: Composite, position: usize) -> Field {
    let Composite { attribute, conjunction, fields } = composite;
    let first_step = fields.iter().find_map(|field| field.first_step.clone());
    let named = fields.iter().filter(|field| field.first_step.is_some() == first_step.is_some());
    let hints: Vec<_> = named.map(|field| field.hint.as_str()).collect();
    let hint = describe::list(&hints, conjunction, first_step.as_deref().unwrap_or("condition"));
    let name = module.names.item(&hint, node.kind.name());
    module.items.insert(position, declare(&name, doc::node(module.plan.model, node), attribute, fields));
    Field { hint, first_step, ty: quote!(#name), doc: TokenStream::new() }
}

fn decorator<'a>(module: &mut TreeItems<'a>, node: &'a Node) -> Field {
    let Field { hint, first_step, ty: child, doc } = field(module, &node.children[0]);
    let (decorator, argument) = match &node.kind {
        NodeKind::Timeout(ticks) => (quote!(Timeout), Some(module.number(&hint, "Timeout", ticks))),
        NodeKind::Cooldown(ticks) => (quote!(Cooldown), Some(module.number(&hint, "Cooldown", ticks))),
        NodeKind::Repeat(Some(rounds)) => (quote!(Repeat), Some(module.number(&hint, "Rounds", rounds))),
        NodeKind::Retry(Some(rounds)) => (quote!(Retry), Some(module.number(&hint, "Rounds", rounds))),
        NodeKind::Repeat(None) => (quote!(RepeatForever), None),
        NodeKind::Retry(None) => (quote!(RetryForever), None),
        kind => (format_ident!("{}", kind.name()).into_token_stream(), None),
    };
    let negates = matches!(node.kind, NodeKind::Invert) && first_step.is_none();
    let (hint, argument) = (if negates { format!("not {hint}") } else { hint }, argument.iter());
    Field { hint, first_step, ty: quote!(#decorator<#(#argument,)* #child>), doc }
}

fn pattern<'a>(module: &mut TreeItems<'a>, (tree, row): (usize, usize), pattern: &'a Pattern) -> Field {
    let rules = module.names.item(&pattern.name, "Row");
    module.items.push(patterns::rules(module.plan, tree, row, &rules));
    let steps = pattern.steps.value.iter().zip(&pattern.step_conditions).map(|(&it, condition)| {
        let (ty, condition) = (step(module.plan, it).ty, condition.as_ref().map(|cell| module.condition(cell)));
        condition.map_or_else(|| ty.clone(), |condition| quote!(OnlyIf<#condition, #ty>))
    });
    let steps = Vec::from_iter(steps).into_iter().rev().reduce(|rest, step| quote!(Sequence<#step, #rest>));
    let doc = doc::cell(&pattern.steps.text, &pattern.steps.at);
    Field { doc, ..Field::new(&pattern.name, quote!(Pattern<#rules, #steps>)) }
}

fn step(plan: &Plan, step: Step) -> Field {
    match step {
        Step::Action(index) => {
            let (row, action) = (&plan.model.actions[index], &plan.actions[index]);
            let play = if row.speed.is_some() { quote!(PlayAtSpeed) } else { quote!(Play) };
            Field::new(&row.name, quote!(#play<actions::#action>))
        }
        Step::Tree(index) => {
            let tree = &plan.trees[index];
            Field::new(&plan.model.trees[index].name, quote!(trees::#tree))
        }
    }
}
