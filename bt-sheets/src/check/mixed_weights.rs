//! Warning: percentages and plain numbers as the weights of one draw. `30%` is 0.3, and all but loses to `70`.

use std::collections::BTreeMap;

use bt_rules::model::{Expr, Formula, NodeKind};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};
use crate::formula::is_name;

pub(super) fn check(Context { draft, .. }: &Context, diagnostics: &mut Diagnostics) {
    for tree in &draft.typed_trees {
        let mut ties: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for pattern in tree.patterns() {
            ties.entry(pattern.priority).or_default().push(pattern.weight.as_ref());
        }
        let selectors = tree.nodes().filter_map(|node| {
            let NodeKind::RandomSelector(weights) = &node.kind else { return None };
            Some(weights.iter().map(Some).collect())
        });
        diagnostics.extend(ties.into_values().chain(selectors).filter_map(|weights| mixed(&weights)));
    }
}

fn mixed(weights: &[Option<&Formula>]) -> Option<Diagnostic> {
    let number = |weight: &Formula| if let Expr::Constant(constant) = weight.value { constant.number() } else { None };
    let percentage = weights.iter().flatten().find(|it| it.text.ends_with('%') && number(it) > Some(0.0))?;
    let plain = weights.iter().find_map(|weight| match weight {
        None => Some("an empty one, which is 1".to_owned()),
        // A constant may have been typed as a percentage.
        Some(it) if is_name(&it.text) => None,
        Some(it) => {
            (!it.text.ends_with('%') && number(it) > Some(0.0)).then(|| format!("the plain number `{}`", it.text))
        }
    })?;
    let message =
        format!("the weight `{}` is {}, and is drawn against {plain}", percentage.text, number(percentage)? as f32);
    Some(percentage.warning(message).help("write all the weights of one draw as percentages, or none"))
}
