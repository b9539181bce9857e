//! Any text is an error with a message, or an expression that can be evaluated and that prints as itself.

use std::sync::LazyLock;

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Model, Type};
use bt_runtime::Roster;
use bt_sheets::diagnostic::{Diagnostics, Location};
use bt_sheets::formula::{Reader, print};

use crate::game::Game;

static MODEL: LazyLock<Model> = LazyLock::new(|| postcard::from_bytes(Game::model()).unwrap());
static READER: LazyLock<Reader> = LazyLock::new(|| Reader::new(&MODEL));

pub fn read(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    for ty in [Type::Bool, Type::Int, Type::Float, Type::Enum(0)] {
        let (at, mut diagnostics) = (Location::file("fuzz"), Diagnostics::default());
        let Some(expr) = READER.read(text, ty, &at, &mut diagnostics) else {
            assert!(diagnostics.to_string().contains("error: "));
            continue;
        };
        evaluate(&MODEL, &expr, Values { stats: &MODEL.monsters[0].stats, ..Values::default() });
        let printed = print(&MODEL, &expr);
        match READER.read(&printed, ty, &at, &mut diagnostics) {
            Some(again) => assert_eq!(print(&MODEL, &again), printed),
            // `min(a, b, c)` prints as two calls, and `30%` as two operators.
            None => assert!(diagnostics.to_string().contains("levels"), "{printed}\n{diagnostics}"),
        }
    }
}
