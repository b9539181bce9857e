//! Blackboards on which to try some conditions: each variable on both sides of what it is compared with.

use std::collections::BTreeMap;

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Constant, Expr, Model, Scope, Type};

/// Where there are more combinations than this, a spread of them is tried.
const SAMPLES: u128 = 128;

/// Signals keep their defaults, since what they cause passes with the tick.
pub(super) fn blackboards<'a>(
    model: &'a Model,
    stats: &'a [Option<Constant>],
    conditions: impl Iterator<Item = &'a Expr>,
) -> impl Iterator<Item = Vec<Constant>> {
    let fixed = |expr| evaluate(model, expr, Values { stats, ..Values::default() });
    let defaults: Vec<_> = model.variables.iter().map(|it| fixed(&it.default).unwrap_or(it.ty.zero())).collect();
    let mut choices = BTreeMap::<usize, Vec<Constant>>::new();
    let mut add = |variable: usize, bound: Option<f64>| {
        if model.variables[variable].scope != Scope::Signal {
            let known = choices.entry(variable).or_insert_with(|| vec![defaults[variable]]);
            let new: Vec<_> = around(model, model.variables[variable].ty, bound);
            known.extend(Vec::from_iter(new.into_iter().filter(|value| !known.contains(value))));
        }
    };
    for term in conditions.flat_map(|condition| model.terms(condition)) {
        match term {
            &Expr::Variable(variable) => add(variable, None),
            Expr::Binary(_, Type::Int | Type::Float, operands) => {
                for (side, other) in [(&operands[0], &operands[1]), (&operands[1], &operands[0])] {
                    let Some(bound) = fixed(other).and_then(Constant::number) else { continue };
                    side.terms().filter_map(variable).for_each(|variable| add(variable, Some(bound)));
                }
            }
            _ => {}
        }
    }
    let combinations = choices.values().fold(1, |product: u128, it| product.saturating_mul(it.len() as u128));
    let stride = if combinations <= SAMPLES { 1 } else { 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835 };
    (0..combinations.min(SAMPLES)).map(move |sample| {
        let (mut blackboard, mut digits) = (defaults.clone(), sample.wrapping_mul(stride));
        for (&variable, values) in &choices {
            blackboard[variable] = values[(digits % values.len() as u128) as usize];
            digits /= values.len() as u128;
        }
        blackboard
    })
}

fn variable(term: &Expr) -> Option<usize> {
    if let Expr::Variable(variable) = *term { Some(variable) } else { None }
}

fn around(model: &Model, ty: Type, bound: Option<f64>) -> Vec<Constant> {
    let near = |step: f64| bound.into_iter().flat_map(move |bound| [bound - step, bound, bound + step]);
    match ty {
        Type::Int => near(1.0).map(|value| Constant::Int(value.floor() as i32)).collect(),
        Type::Float => near(0.01).map(|value| Constant::Float(value as f32)).collect(),
        Type::Bool => [false, true].map(Constant::Bool).into(),
        Type::Id => [0, 1].map(Constant::Id).into(),
        Type::Enum(id) => {
            (0..model.enums[id].members.len()).take(SAMPLES as usize).map(|it| Constant::Member(id, it)).collect()
        }
    }
}
