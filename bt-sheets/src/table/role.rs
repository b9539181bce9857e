//! The tables that define behavior, and their built-in columns.

use heck::ToSnakeCase;

use self::Content::{Bool, Number, Text};

/// The tables that define behavior.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Monsters,
    Blackboard,
    Conditions,
    Actions,
    Patterns,
    Trees,
}

/// What a built-in column's cells hold when they are no expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A number or a duration.
    Number,
    Bool,
    Text,
}

/// The built-in columns that are ordinary data in version 1.
const SINCE_VERSION_2: [&str; 6] = ["base", "speed", "flags", "each_tick", "sync", "no_repeat"];

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Monsters, Self::Blackboard, Self::Conditions, Self::Actions, Self::Patterns, Self::Trees];

    /// The role of a tab called `Patterns` or `Patterns.Ogre`, and the name of its table.
    pub(super) fn of_tab(tab: &str) -> Option<(Self, &str)> {
        let table = tab.split('.').next()?.trim();
        Self::ALL.into_iter().find(|role| format!("{role:?}").eq_ignore_ascii_case(table)).map(|role| (role, table))
    }

    /// Its built-in columns in any version.
    fn columns(self) -> &'static [(&'static str, Content)] {
        match self {
            Self::Monsters => &[("tree", Text), ("base", Text)],
            Self::Blackboard => &[
                ("name", Text),
                ("type", Text),
                ("default", Text),
                ("scope", Text),
                ("each_tick", Text),
                ("sync", Bool),
            ],
            Self::Conditions => &[("id", Text), ("when", Text), ("code", Bool)],
            Self::Actions => &[
                ("id", Text),
                ("frames", Number),
                ("min_frames", Number),
                ("cancel_windows", Text),
                ("until", Text),
                ("fail_when", Text),
                ("on_start", Text),
                ("on_tick", Text),
                ("on_done", Text),
                ("on_cancel", Text),
                ("marks", Text),
                ("trigger", Text),
                ("fps", Number),
                ("clip", Text),
                ("code", Bool),
                ("base", Text),
                ("speed", Number),
                ("flags", Text),
            ],
            Self::Patterns => &[
                ("tree", Text),
                ("id", Text),
                ("priority", Number),
                ("when", Text),
                ("weight", Number),
                ("steps", Text),
                ("interrupt", Text),
                ("min_frames", Number),
                ("cancel_when", Text),
                ("cancel_to", Text),
                ("cooldown", Number),
                ("cooldown_group", Text),
                ("first_delay", Number),
                ("uses", Number),
                ("no_repeat", Number),
            ],
            Self::Trees => &[("tree", Text), ("depth", Number), ("node", Text), ("arg", Text)],
        }
    }

    /// The names of its built-in columns.
    pub(super) fn built_ins(self, version: u32) -> impl Iterator<Item = &'static str> {
        self.columns().iter().map(|&(name, _)| name).filter(move |name| version >= 2 || !SINCE_VERSION_2.contains(name))
    }

    /// The column that every tab needs, and that comes first in the table. In `Monsters` it may have any name.
    pub(super) fn key(self) -> Option<&'static str> {
        (self != Self::Monsters).then(|| self.columns()[0].0)
    }

    /// The built-in column that a header means by `min_frames`, `Min Frames` or `minFrames`.
    pub(super) fn built_in(self, typed: &str, version: u32) -> Option<&'static str> {
        let name =
            typed.bytes().all(|it| it.is_ascii_alphabetic() || b"_- ".contains(&it)).then(|| typed.to_snake_case())?;
        self.built_ins(version).find(|&known| known == name)
    }

    /// What the built-in column of this name holds.
    pub fn content(self, column: &str) -> Option<Content> {
        self.columns().iter().find(|&&(name, _)| name == column).map(|&(_, content)| content)
    }
}
