//! A compiled blackboard, which the interpreter reads and writes in place.

use bt_rules::Value;
use bt_rules::interpreter::{Blackboard, Program, Variables, Word};

use super::fields::{Fields, Home};
use crate::Roster;

pub struct Board<'a, G: Roster> {
    pub fields: &'a Fields,
    pub blackboard: &'a mut G::Blackboard,
    pub extras: &'a mut [Value],
    /// The build's blackboard has it only if its sheets ask for it.
    pub pack_size: i32,
}

impl<G: Roster> Board<'_, G> {
    #[inline]
    pub fn read(&self, home: Home) -> Value {
        match home {
            Home::Blackboard(number) => G::get(self.blackboard, number).expect("the blackboard has it"),
            Home::Extra(number) => self.extras[number],
        }
    }

    /// `None` if the value doesn't fit there.
    pub fn write(&mut self, home: Home, value: Value) -> Option<()> {
        match home {
            Home::Blackboard(number) => G::set(self.blackboard, number, value),
            Home::Extra(number) => {
                let fits = |variable| G::set(&mut { *self.blackboard }, variable, value).is_some();
                let fits = self.fields.extras[number].variable.map_or(matches!(value, Value::Int(_)), fits);
                fits.then(|| self.extras[number] = value)
            }
        }
    }

    /// What [`Game::settle`](crate::Game::settle) does for the blackboard's own `prev`.
    #[inline(never)]
    pub fn settle_extras(&mut self) {
        for (value, extra) in self.extras.iter_mut().zip(&self.fields.extras).filter(|it| it.1.variable.is_some()) {
            *value = extra.fresh::<G>(self.blackboard);
        }
    }

    pub fn to_variables(&self, program: &Program) -> Variables {
        let mut variables = Variables::new(program);
        for (variable, declared) in program.model.variables.iter().enumerate() {
            variables.values[variable] = self.value(variable).constant(declared.ty);
            variables.previous[variable] = self.previous(variable).constant(declared.ty);
        }
        variables.cooldown_groups.iter_mut().enumerate().for_each(|(group, until)| *until = self.cooldown(group));
        variables.synced.copy_from_slice(G::synced(self.blackboard));
        variables
    }
}

impl<G: Roster> Blackboard for Board<'_, G> {
    // One copy of the match on every variable, and not one for each place that reads.
    #[inline(never)]
    fn value(&self, variable: usize) -> Word {
        let value = (variable < self.fields.types.len()).then(|| G::get(self.blackboard, variable)).flatten();
        value.map_or(self.pack_size.into(), Word::from)
    }

    #[inline(never)]
    fn previous(&self, variable: usize) -> Word {
        match self.fields.previous.get(variable) {
            Some(&Some(home)) => self.read(home).into(),
            _ => self.value(variable),
        }
    }

    #[inline(never)]
    fn set(&mut self, variable: usize, value: Word) {
        G::set(self.blackboard, variable, value.constant(self.fields.types[variable]).into());
    }

    #[inline(never)]
    fn cooldown(&self, group: usize) -> u32 {
        Word::from(self.read(self.fields.cooldown_groups[group])).int().cast_unsigned()
    }

    fn set_cooldown(&mut self, group: usize, until: u32) {
        self.write(self.fields.cooldown_groups[group], Value::Int(until.cast_signed()));
    }
}
