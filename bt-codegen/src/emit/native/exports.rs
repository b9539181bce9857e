//! The Rust that makes the game's crate export the C functions.

use super::interface::{Interface, enum_of};

/// Text, not tokens: where the game has yet to name its leaves, rustc shows the comment that says how.
pub fn emit(interface: &Interface<'_>) -> String {
    let model = interface.model;
    let leaves = match model.uses_rust() {
        true => "NativeLeaves, // Define it beside `include_sheets!`: `type NativeLeaves = YourLeaves;`",
        false => "(),",
    };
    let members = interface.variables.iter().map(|variable| {
        let members = enum_of(variable).into_iter().flat_map(|index| &model.enums[index].members);
        format!("&{:?}", members.map(|member| member.value).collect::<Vec<_>>())
    });
    let (hash, members) = (interface.hash(), members.collect::<Vec<_>>().join(", "));
    format!(
        "
::bt_runtime::native::export! {{
    game: __sheets::Game,
    leaves: {leaves}
    hash: 0x{hash},
    members: &[{members}],
}}
"
    )
}
