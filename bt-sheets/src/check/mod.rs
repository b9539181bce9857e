//! What is checked once the whole model is known. Each check is a file, and a line in one of the two lists.
//!
//! A check of what was typed reads [`Draft::typed_trees`]. One that depends on the actions in slots reads the model,
//! which has their copies, and reports through [`Context::report_each`].

mod action_times;
mod at_once;
mod chance_every_tick;
mod context;
mod counts;
mod empty_stats;
mod endless_action;
mod expression_size;
mod flow;
mod fractions;
mod graph;
mod idle_interrupts;
mod kept_token;
mod misplaced_code;
mod misspelt_mark;
mod mixed_weights;
mod name_clashes;
mod negative_values;
mod never_chosen;
mod no_pattern_left;
mod odd_speed;
mod parallel_thresholds;
mod repeated_action;
mod samples;
mod short_windows;
mod stalled_pattern;
mod stopped_timer;
mod tick_work;
mod tree_size;
mod undone_write;
mod unused;
mod work;

use bt_rules::model::Model;

use self::context::Context;
use crate::diagnostic::Diagnostics;
use crate::lower::Draft;

type Check = fn(&Context, &mut Diagnostics);

/// These also run on a model with gaps, cycles and oversized parts, so that one run finds every error.
const ERRORS: &[Check] = &[
    counts::check,
    name_clashes::check,
    expression_size::check,
    tree_size::check,
    empty_stats::check,
    negative_values::check,
    action_times::check,
    misplaced_code::check,
    parallel_thresholds::check,
    tick_work::check,
];

/// These run only on a sound model: a gap would make them cry wolf.
const WARNINGS: &[Check] = &[
    never_chosen::check,
    stalled_pattern::check,
    no_pattern_left::check,
    idle_interrupts::check,
    endless_action::check,
    stopped_timer::check,
    repeated_action::check,
    chance_every_tick::check,
    undone_write::check,
    kept_token::check,
    mixed_weights::check,
    fractions::check,
    odd_speed::check,
    short_windows::check,
    misspelt_mark::check,
    unused::check,
];

/// The checked model, unless anything in `diagnostics` is an error.
pub(crate) fn model(draft: Draft, diagnostics: &mut Diagnostics) -> Option<Model> {
    let context = Context::new(&draft);
    ERRORS.iter().for_each(|check| check(&context, diagnostics));
    if diagnostics.has_errors() {
        return None;
    }
    WARNINGS.iter().for_each(|check| check(&context, diagnostics));
    Some(draft.finish())
}
