//! Where an agent's variables are. They and the cooldown groups go by their index in the model.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::ops::{Deref, DerefMut};

use super::host::{Context, Output, Write};
use super::program::Program;
use super::word::Word;
use crate::Event;
use crate::model::{Assignment, Constant, Model, Scope};

/// A server implements this on its compiled blackboard, so that a tick converts only the values that it touches.
pub trait Blackboard {
    fn value(&self, variable: usize) -> Word;

    /// What `prev` reads.
    fn previous(&self, variable: usize) -> Word;

    fn set(&mut self, variable: usize, value: Word);

    /// The tick on which a group's cooldown ends.
    fn cooldown(&self, group: usize) -> u32;

    fn set_cooldown(&mut self, group: usize, until: u32);
}

/// The blackboard of an agent that has no compiled one. It dereferences to the values.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub values: Vec<Constant>,
    pub previous: Vec<Constant>,
    pub cooldown_groups: Vec<u32>,
    /// The words of the `sync` variables, as clients were last sent them.
    pub synced: Vec<u32>,
    /// The pack's value of each `group` variable that Rust has set on this tick.
    pack_values: BTreeMap<usize, Constant>,
}

impl Variables {
    pub fn new(program: &Program) -> Self {
        Self {
            values: program.defaults.clone(),
            previous: program.defaults.clone(),
            cooldown_groups: vec![0; program.model.cooldown_groups.len()],
            synced: sync_words(&program.model, &program.defaults).collect(),
            pack_values: BTreeMap::new(),
        }
    }

    /// Turns what Rust has set of the `group` variables into writes.
    pub(super) fn share_changes(&mut self, out: &mut Output) {
        while let Some((variable, of_pack)) = self.pack_values.pop_first() {
            let value = mem::replace(&mut self.values[variable], of_pack);
            out.writes.extend((value != of_pack).then_some(Write { variable, how: Assignment::Set, value }));
        }
    }

    /// Emits the changed `sync` words ahead of `first_event`, and leaves the variables as the next tick finds them.
    pub(super) fn settle(&mut self, program: &Program, flags: u64, mut first_event: usize, out: &mut Output) {
        for ((word, sent), bits) in (0..).zip(&mut self.synced).zip(sync_words(&program.model, &self.values)) {
            if mem::replace(sent, bits) != bits {
                out.events.insert(first_event, Event::Sync { word, bits });
                first_event += 1;
            }
        }
        self.previous.copy_from_slice(&self.values);
        program.signals.iter().for_each(|&(signal, default)| self.set(signal, default));
        program.flags.iter().enumerate().for_each(|(bit, &flag)| self.set(flag, Word(flags >> bit & 1)));
    }
}

impl Context<'_> {
    /// A write by Rust. One to a `group` variable becomes a [`Write`] when the tick ends.
    pub fn set(&mut self, variable: usize, value: Constant) {
        let old = mem::replace(&mut self.variables[variable], value);
        if self.program.model.variables[variable].scope == Scope::Group {
            self.variables.pack_values.entry(variable).or_insert(old);
        }
    }
}

impl Blackboard for Variables {
    #[inline]
    fn value(&self, variable: usize) -> Word {
        self.values[variable].into()
    }

    #[inline]
    fn previous(&self, variable: usize) -> Word {
        self.previous[variable].into()
    }

    #[inline]
    fn set(&mut self, variable: usize, value: Word) {
        self.values[variable] = value.constant(self.values[variable].ty());
    }

    #[inline]
    fn cooldown(&self, group: usize) -> u32 {
        self.cooldown_groups[group]
    }

    #[inline]
    fn set_cooldown(&mut self, group: usize, until: u32) {
        self.cooldown_groups[group] = until;
    }
}

impl Deref for Variables {
    type Target = [Constant];

    #[inline]
    fn deref(&self) -> &[Constant] {
        &self.values
    }
}

impl DerefMut for Variables {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Constant] {
        &mut self.values
    }
}

fn sync_words(model: &Model, values: &[Constant]) -> impl Iterator<Item = u32> {
    let synced = model.variables.iter().zip(values).filter(|(variable, _)| variable.sync);
    let words = synced.map(|(_, &value)| match value {
        Constant::Int(value) => [Some(value.cast_unsigned()), None],
        Constant::Float(value) => [Some(value.to_bits()), None],
        Constant::Bool(value) => [Some(value.into()), None],
        Constant::Member(id, member) => [Some(model.enums[id].members[member].value.cast_unsigned()), None],
        Constant::Id(id) => [Some(id as u32), Some((id >> 32) as u32)],
    });
    words.flatten().flatten()
}
