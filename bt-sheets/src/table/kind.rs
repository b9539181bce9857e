//! What a tab is for, which says what columns it may leave untyped.

use super::Role;

/// The columns of `Enums`.
pub const ENUMS_COLUMNS: [&str; 3] = ["enum", "member", "value"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Enums,
    Constants,
    /// With the version of the sheets.
    Behavior(Role, u32),
}

impl Kind {
    pub fn role(self) -> Option<Role> {
        if let Self::Behavior(role, _) = self { Some(role) } else { None }
    }

    /// The built-in column that a header means by `name`.
    pub fn built_in(self, name: &str) -> Option<&'static str> {
        match self {
            Self::Plain | Self::Constants => None,
            Self::Enums => ENUMS_COLUMNS.into_iter().find(|known| known.eq_ignore_ascii_case(name)),
            Self::Behavior(role, version) => role.built_in(name, version),
        }
    }

    pub fn built_ins(self) -> impl Iterator<Item = &'static str> {
        let names = if let Self::Behavior(role, version) = self { Some(role.built_ins(version)) } else { None };
        names.into_iter().flatten()
    }

    /// The built-in column that `name` is in version 2, and isn't in version 1.
    pub fn newly_built_in(self, name: &str) -> Option<&'static str> {
        let role = self.role()?;
        role.built_in(name, 2).filter(|_| role.built_in(name, 1).is_none())
    }

    /// Whether its rows may have a `base`.
    pub fn inherits(self) -> bool {
        self.built_ins().any(|name| name == "base")
    }
}
