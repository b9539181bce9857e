//! One kind of monster: its outline, and the numbers that follow from its stats.

use bt_codegen::formula::{Values, evaluate};
use bt_codegen::model::{Formula, Model, Monster};

use super::outline::Outline;
use super::stage::Stage;

pub struct Role<'a> {
    pub stage: &'a Stage<'a>,
    pub model: &'a Model,
    pub index: usize,
    pub monster: &'a Monster,
    pub outline: Outline<'a>,
}

impl<'a> Role<'a> {
    pub fn new(stage: &'a Stage<'a>, index: usize) -> Self {
        let (model, monster) = (&stage.model, &stage.model.monsters[index]);
        Self { stage, model, index, monster, outline: Outline::new(model, monster.tree) }
    }

    /// A count or a duration over stats, unless its cell is empty.
    pub fn count(&self, cell: &Option<Formula>) -> Option<u32> {
        let values = Values { stats: &self.monster.stats, ..Values::default() };
        Some(evaluate(self.model, &cell.as_ref()?.value, values)?.number()? as u32)
    }
}
