//! Error: a `Parallel` that waits for fewer than one child, or for more than it has.

use bt_rules::model::{NodeKind, Step};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for (tree, copies) in context.draft.typed_trees.iter().zip(&context.copies) {
        for node in tree.nodes().filter(|node| !node.children.is_empty()) {
            let NodeKind::Parallel { success, failure } = &node.kind else { continue };
            let children = node.children.len();
            for (name, threshold) in [("success", success), ("failure", failure)] {
                let Some(threshold) = threshold else { continue };
                let mut cases = copies.iter().flat_map(|&copy| context.cases(Step::Tree(copy), [&threshold.value]));
                diagnostics.extend(cases.find_map(|case| {
                    let count = case.int(&threshold.value).filter(|&it| it < 1 || it as usize > children)?;
                    let message = format!("`{name}` is {count}{case}, but must be from 1 to the number of children");
                    let error = context.draft.cell(&node.at, "arg").error(message);
                    Some(error.help(format!("this `Parallel` has {children}")))
                }));
            }
        }
    }
}
