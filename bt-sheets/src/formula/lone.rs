//! A number alone in its cell, which may be spelt as in any number column: `0,8`, `1,000`, `12.0`.

use bt_rules::model::Type;

use super::syntax::{Form, Syntax};
use super::{Fault, Span, trimmed};
use crate::table::{IntType, number};

/// `None` if `text[span]` is anything more than one number, with a unit or not.
pub(super) fn number(text: &str, span: Span, ty: Type) -> Option<Result<Syntax, Fault>> {
    let span = trimmed(text, span.end - text[span.clone()].trim_start_matches('=').len()..span.end);
    let cell = &text[span.clone()];
    if !matches!(ty, Type::Int | Type::Float) || !number::is_numeric(cell) {
        return None;
    }
    let form = match cell.strip_suffix('%') {
        Some(share) => number::double(share.trim_end())
            .map(|share| Form::Percent(Box::new(Syntax::new(Form::Decimal(share), span.clone())))),
        // The parser knows what to make of a sign before a duration.
        None if cell.ends_with('s') => {
            return (!cell.starts_with('-')).then(|| Ok(Syntax::new(Form::Duration(span.clone()), span)));
        }
        None => match number::int(cell, IntType::I64) {
            Ok(whole) if ty == Type::Int => Ok(Form::Whole(whole as f64)),
            _ => number::double(cell).map(Form::Decimal),
        },
    };
    Some(form.map(|form| Syntax::new(form, span.clone())).map_err(|problem| Fault::of(problem, span)))
}
