//! Traits of generated types, through which a game names one variable or one row.

use crate::{Named, Roster};

/// One variable, for [`World::get`](crate::World::get). The generated module `variables` has a value for each, named
/// as its field of the blackboard. Only the generator implements it.
pub trait Readable<G: Roster>: Copy {
    /// The type of the field.
    type Value: Copy;

    #[doc(hidden)]
    const IS_SHARED: bool;

    #[doc(hidden)]
    fn field(blackboard: &G::Blackboard) -> Self::Value;

    #[doc(hidden)]
    fn column(columns: &G::Columns) -> &[Self::Value; crate::roster::LANES];
}

/// A variable that the game may [`set`](crate::World::set): any but a flag.
#[diagnostic::on_unimplemented(message = "the game can't write `{Self}`", note = "the running actions set a flag")]
pub trait Writable<G: Roster>: Readable<G> {
    #[doc(hidden)]
    fn field_mut(blackboard: &mut G::Blackboard) -> &mut Self::Value;

    #[doc(hidden)]
    fn column_mut(columns: &mut G::Columns) -> &mut [Self::Value; crate::roster::LANES];
}

/// From a `ref Monsters` cell to a `Monster`, and from a `ref Actions` cell to an `Action`.
pub trait FromRow: Named {
    /// The table's type.
    type Row;

    /// The reverse of the generated method `row`.
    fn from_row(row: Self::Row) -> Self;
}
