//! One kind of monster: its outline, and the numbers that follow from its stats.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Formula, Model, Monster};

use super::outline::Outline;
use super::workbench::Workbench;

pub struct MonsterKind<'a> {
    pub workbench: &'a Workbench<'a>,
    pub model: &'a Model,
    pub index: usize,
    pub monster: &'a Monster,
    pub outline: Outline<'a>,
}

impl<'a> MonsterKind<'a> {
    pub fn new(workbench: &'a Workbench<'a>, index: usize) -> Self {
        let (model, monster) = (&workbench.model, &workbench.model.monsters[index]);
        Self { workbench, model, index, monster, outline: Outline::new(model, monster.tree) }
    }

    /// A count or a duration over stats, unless its cell is empty.
    pub fn count(&self, cell: &Option<Formula>) -> Option<u32> {
        let values = Values { stats: &self.monster.stats, ..Values::default() };
        Some(evaluate(self.model, &cell.as_ref()?.value, values)?.number()? as u32)
    }
}
