//! From the sheets' names to the numbers that the host uses, and back.

use core::ffi::c_char;
use core::ptr;
use std::ffi::CString;
use std::vec::Vec;

use super::failure::{Code, Result, c_string};
use super::{Library, Out, Text};
use crate::{Named, Playable, Roster};

impl<G: Playable<L>, L: Default + Send + Sync> Library<G, L> {
    pub fn name(&self, list: i32, number: i32) -> *const c_char {
        let lists = self.names.get_or_init(|| {
            let variables: Vec<_> = self.variable_names().collect();
            let c_strings = |names: &[&str]| names.iter().copied().map(c_string).collect::<Vec<CString>>();
            [G::Monster::NAMES, G::Action::NAMES, G::Mark::NAMES, &variables].map(c_strings)
        });
        item(lists, list).and_then(|names| item(names, number)).map_or(ptr::null(), |name| name.as_ptr())
    }

    pub fn find(&self, list: i32, name: Text, found: Out<i32>) -> Result {
        let name = name.get()?.to_str().map_err(|_| Code::Argument.because("a name must be in UTF-8"))?;
        let (what, position) = match list {
            0 => ("monster", G::Monster::from_name(name).map(number)),
            1 => ("action", G::Action::from_name(name).map(number)),
            2 => ("mark", G::Mark::from_name(name).map(number)),
            3 => ("variable", self.variable_names().position(|it| it == name).map(|index| index as i32)),
            _ => return Err(Code::Argument.because(format_args!("{list} is no BT_LIST_ constant"))),
        };
        found.put(|| position.ok_or_else(|| Code::Argument.because(format_args!("the sheets have no {what} `{name}`"))))
    }

    /// Without the internal ones.
    fn variable_names(&self) -> impl Iterator<Item = &'static str> {
        G::VARIABLES.iter().take(self.members.len()).map(|variable| variable.name)
    }
}

pub fn number(named: impl Named) -> i32 {
    named.index() as i32
}

pub fn monster<G: Roster>(number: i32) -> Result<G::Monster> {
    let missing = || Code::Argument.because(format_args!("there is no monster number {number}"));
    item(G::Monster::ALL, number).copied().ok_or_else(missing)
}

pub fn item<T>(items: &[T], number: i32) -> Option<&T> {
    items.get(usize::try_from(number).ok()?)
}
