//! Misuse that the type checker would miss, or explain badly.

use syn::{Error, Type};

use crate::attribute::is_ours;
use crate::kind::{Kind, Threshold};
use crate::tree::Tree;

/// `RandomSelector` keeps a bit for each child.
const MAX_CHILDREN: usize = 64;

const CHECKS: &[fn(&Tree) -> Vec<Error>] = &[child_count, thresholds, forced_children, field_attributes, lifetimes];

/// Reports every fault at once.
pub fn check(tree: &Tree) -> syn::Result<()> {
    let errors = CHECKS.iter().flat_map(|check| check(tree)).reduce(|mut all, error| {
        all.combine(error);
        all
    });
    errors.map_or(Ok(()), Err)
}

fn child_count(tree: &Tree) -> Vec<Error> {
    let count = tree.children.len();
    let error = match &tree.options.kind {
        _ if count == 0 => Error::new_spanned(&tree.name, "a behavior needs at least one child; give it a field"),
        None if count > 1 => {
            Error::new_spanned(&tree.name, "say how its children run, for example with `#[behavior(sequence)]`")
        }
        Some((Kind::Dynamic(_), word)) if count != 2 => {
            Error::new_spanned(word, format!("`dynamic` takes two children, primary and alternative, not {count}"))
        }
        Some((Kind::Patterns, _)) => return Vec::new(),
        _ => match tree.children.iter().nth(MAX_CHILDREN) {
            Some(extra) => {
                Error::new_spanned(extra, format!("a node has at most {MAX_CHILDREN} children; nest another struct"))
            }
            None => return Vec::new(),
        },
    };
    vec![error]
}

fn thresholds(tree: &Tree) -> Vec<Error> {
    let Some((Kind::Parallel { success, failure }, _)) = &tree.options.kind else { return Vec::new() };
    let count = tree.children.len();
    let out_of_reach = |threshold: &Threshold| match threshold {
        Threshold::Literal(number) if !number.base10_parse().is_ok_and(|number| (1..=count).contains(&number)) => {
            Some(Error::new_spanned(number, format!("expected a number of children, from 1 to {count}")))
        }
        _ => None,
    };
    success.iter().chain(failure).filter_map(out_of_reach).collect()
}

fn forced_children(tree: &Tree) -> Vec<Error> {
    let reactive = tree.options.kind.as_ref().is_some_and(|(kind, _)| kind.is_reactive());
    let mut errors = Vec::new();
    for child in &tree.children {
        find_forced(&child.ty, reactive, &mut errors);
    }
    errors
}

fn find_forced(ty: &Type, allowed: bool, errors: &mut Vec<Error>) {
    let Type::Path(path) = ty else { return };
    let Some(last) = path.path.segments.last() else { return };
    let syn::PathArguments::AngleBracketed(arguments) = &last.arguments else { return };
    if last.ident == "Forced" && !allowed {
        let message = "only a direct child of a `reactive_sequence` or `reactive_selector` can be `Forced`";
        errors.push(Error::new_spanned(&last.ident, message));
    }
    for argument in &arguments.args {
        if let syn::GenericArgument::Type(inner) = argument {
            find_forced(inner, false, errors);
        }
    }
}

fn field_attributes(tree: &Tree) -> Vec<Error> {
    let misplaced = tree.children.iter().flat_map(|child| &child.attrs).filter(|attribute| is_ours(attribute));
    let message = "`#[behavior]` goes on the struct; to decorate a child, wrap its type, as in `Invert<Child>`";
    misplaced.map(|attribute| Error::new_spanned(attribute, message)).collect()
}

fn lifetimes(tree: &Tree) -> Vec<Error> {
    let message = "a behavior borrows nothing; pass what its leaves need to `tick`";
    tree.generics.lifetimes().map(|lifetime| Error::new_spanned(lifetime, message)).collect()
}
