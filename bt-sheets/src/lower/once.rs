//! One report for a cell that several actions inherit, or that is in several copies of a tree.

use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::formula::Span;

/// The parts of cells that have been reported.
#[derive(Default)]
pub(crate) struct Once(HashSet<(Location, Option<Span>)>);

impl Once {
    /// Reports what was `found` for one row or tree, but for the places that an earlier one has reported.
    pub fn report(&mut self, found: impl IntoIterator<Item = Diagnostic>, diagnostics: &mut Diagnostics) {
        let place = |it: &Diagnostic| (it.at.clone(), it.quote.as_ref().map(|(_, part)| part.clone()));
        let new: Vec<_> = found.into_iter().filter(|it| !self.0.contains(&place(it))).collect();
        self.0.extend(new.iter().map(place));
        diagnostics.extend(new);
    }
}
