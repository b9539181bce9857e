//! The expression language: text to typed [`Expr`], and back.

mod calls;
mod effects;
mod fault;
mod lexer;
mod lone;
mod lookup;
mod names;
mod parser;
mod print;
mod syntax;
mod typing;
mod units;

pub use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Expr, Model, Type};

pub(crate) use self::fault::{Checked, Fault, Span};
pub use self::lexer::is_name;
pub(crate) use self::lexer::{split, trimmed};
pub(crate) use self::names::{Names, PACK_SIZE, RAISE_VERSION, Refusal, Symbol};
pub(crate) use self::parser::named_arguments;
pub use self::print::{print, print_constant, print_with_values};
pub(crate) use self::typing::{Compiler, Expected};
pub(crate) use self::units::Unit;
use crate::diagnostic::{Diagnostics, Location};

/// Reads expressions that are not part of the sheets, such as a scenario's, against a finished model.
#[derive(Debug)]
pub struct Reader(Names);

impl Reader {
    /// A reader that knows the model's stats, variables, flags, constants, conditions and enums.
    pub fn new(model: &Model) -> Self {
        Self(Names::of(model))
    }

    /// `text` as an expression of type `ty`. If it isn't one, the reasons are reported at `at`.
    pub fn read(&self, text: &str, ty: Type, at: &Location, diagnostics: &mut Diagnostics) -> Option<Expr> {
        self.read_part(text, 0..text.len(), ty, at, diagnostics)
    }

    /// The same for a part of a cell, such as what follows `when` or `+=`. Its random draws differ from those of
    /// other cells, and don't depend on the file's name or format.
    pub fn read_part(
        &self,
        text: &str,
        part: std::ops::Range<usize>,
        ty: Type,
        at: &Location,
        diagnostics: &mut Diagnostics,
    ) -> Option<Expr> {
        let (row, column) = at.cell.unwrap_or_default();
        Compiler::new(&self.0, text, &format!("{row}\0{column}"))
            .expression(part, Expected::any(ty))
            .map_err(|faults| Fault::report(faults, text, at, diagnostics))
            .ok()
    }
}
