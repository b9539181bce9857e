//! Whether a length counts animation frames or is a duration, which `fps` must leave alone.

use bt_rules::model::{Operator, Type};

use super::syntax::{Form, Syntax};
use super::{Compiler, Fault, Span, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Frames,
    Ticks,
}

impl Compiler<'_> {
    /// The unit of an int expression. Seconds and `duration` stats and constants are ticks.
    pub fn unit(&self, span: Span) -> Result<Unit, Fault> {
        Ok(self.unit_of(&self.parse(span, Type::Int)?)?.unwrap_or(Unit::Frames))
    }

    /// `None` for zero, which is the same in both.
    fn unit_of(&self, syntax: &Syntax) -> Result<Option<Unit>, Fault> {
        let is_duration = match &syntax.form {
            Form::Whole(0.0) => return Ok(None),
            Form::Duration(_) => true,
            Form::Name(name) => matches!(
                self.names.symbol(self.source(name)),
                Some(Symbol::Stat { is_duration: true, .. } | Symbol::Constant { is_duration: true, .. })
            ),
            Form::Negate(operand) | Form::Percent(operand) => return self.unit_of(operand),
            Form::Binary(Operator::Multiply | Operator::Divide, factors) => {
                (self.unit_of(&factors[0])? == Some(Unit::Ticks)) != (self.unit_of(&factors[1])? == Some(Unit::Ticks))
            }
            Form::Binary(_, terms) => return self.common_unit(terms.as_slice(), syntax),
            Form::Call(name, arguments) => {
                let condition = usize::from(self.source(name).eq_ignore_ascii_case("if"));
                return self.common_unit(arguments.get(condition..).unwrap_or_default(), syntax);
            }
            _ => false,
        };
        Ok(Some(if is_duration { Unit::Ticks } else { Unit::Frames }))
    }

    fn common_unit(&self, terms: &[Syntax], whole: &Syntax) -> Result<Option<Unit>, Fault> {
        terms.iter().try_fold(None, |common, term| match (common, self.unit_of(term)?) {
            (Some(a), Some(b)) if a != b => {
                Err(Fault::new(whole.span.clone(), "this mixes animation frames and durations")
                    .help("in an action with its own `fps`, write it all in frames or all in seconds"))
            }
            (common, unit) => Ok(common.or(unit)),
        })
    }
}
