//! What is checked once the whole model is known. Each check is a file, and a line in one of the two lists.

mod action_times;
mod chance_every_tick;
mod coded_delays;
mod context;
mod counts;
mod empty_stats;
mod expression_size;
mod graph;
mod idle_interrupts;
mod mixed_weights;
mod name_clashes;
mod negative_values;
mod never_chosen;
mod parallel_thresholds;
mod repeated_action;
mod short_windows;
mod tick_work;
mod tree_size;
mod undone_write;
mod unused;
mod work;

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
    coded_delays::check,
    parallel_thresholds::check,
    tick_work::check,
];

/// These run only on a sound model: a gap would make them cry wolf.
const WARNINGS: &[Check] = &[
    never_chosen::check,
    idle_interrupts::check,
    repeated_action::check,
    chance_every_tick::check,
    undone_write::check,
    mixed_weights::check,
    short_windows::check,
    unused::check,
];

pub(crate) fn all(draft: &Draft, diagnostics: &mut Diagnostics) {
    let context = Context::new(draft);
    ERRORS.iter().for_each(|check| check(&context, diagnostics));
    if !diagnostics.has_errors() {
        WARNINGS.iter().for_each(|check| check(&context, diagnostics));
    }
}
