//! `bt.h`. It is the server's, so it names everything.

use bt_sheets::ident::c::Scope;
use serde::Serialize;
use tera::context;

use super::interface::{ABI_VERSION, Constant, Interface};
use crate::emit::File;
use crate::emit::client::template::Templates;

/// One anonymous `enum`.
#[derive(Serialize)]
struct Group {
    title: String,
    constants: Vec<Constant>,
}

pub fn emit(interface: &Interface<'_>) -> File {
    let model = interface.model;
    let context = context! {
        abi => &ABI_VERSION,
        hash => &interface.hash(),
        tick_rate => &model.tick_rate,
        monsters => &interface.monsters.len(),
        actions => &interface.actions.len(),
        marks => &interface.marks.len(),
        variables => &interface.variables.len(),
        groups => &groups(interface),
    };
    let text = Templates::new(&[("bt.h", include_str!("templates/bt.h.tera"))]).render("bt.h", &context);
    // Without the byte order mark, MSVC reads the comments in the machine's code page.
    File::new("include/bt.h", if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}

fn groups(interface: &Interface<'_>) -> Vec<Group> {
    let mut scope = Scope::default();
    let mut constant = |prefix, name: &str, value, remark: &str| Constant {
        identifier: scope.constant(prefix, name),
        value,
        comment: comment(remark),
    };
    let mut groups = Vec::new();
    for (title, prefix, names) in [
        ("Monsters", "BT_MONSTER", &interface.monsters),
        ("Actions", "BT_ACTION", &interface.actions),
        ("Marks", "BT_MARK", &interface.marks),
    ] {
        let constants = names.iter().zip(0..).map(|(name, number)| constant(prefix, name, number, name)).collect();
        groups.push(Group { title: title.to_owned(), constants });
    }
    let variables = interface.variables.iter().zip(0..).map(|(variable, number)| {
        constant("BT_VAR", &variable.name, number, &format!("{} : {}", variable.name, interface.describe(variable)))
    });
    groups.push(Group { title: "Variables".to_owned(), constants: variables.collect() });
    for (_, it) in &interface.enums {
        let members = it.members.iter();
        let members = members.map(|of| constant("BT_ENUM", &format!("{} {}", it.name, of.name), of.value, &of.name));
        groups.push(Group { title: comment(&format!("The enum {}", it.name)), constants: members.collect() });
    }
    // C has no empty enum.
    groups.retain(|group| !group.constants.is_empty());
    groups
}

/// Text for one line of a block comment. It can't close or open one, form a trigraph, or reorder what is displayed.
fn comment(text: &str) -> String {
    let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_unprintable, " ").replace('*', "\u{2217}").replace("??", "? ? ")
}
