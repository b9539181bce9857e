//! Which rows of a scenario apply before each tick of a fight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use bt_rules::model::Expr;

use super::row::Row;
use super::trigger::Trigger;
use crate::game::Verb;

pub struct Schedule<'a> {
    rows: &'a [Row],
    /// A tick and a row. So rows of the same tick come in sheet order.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// The rows that react, each with whether its `when` held on the last tick.
    reacting: Vec<(usize, bool)>,
}

impl<'a> Schedule<'a> {
    pub fn new(rows: &'a [Row], first_tick: u32) -> Self {
        let (mut queue, mut reacting) = (Vec::new(), Vec::new());
        for (index, row) in rows.iter().enumerate() {
            match row.trigger {
                Trigger::Ticks { first, last, step } => {
                    let due = first.checked_add(first_tick.saturating_sub(first).div_ceil(step).saturating_mul(step));
                    queue.extend(
                        due.filter(|&due| last.is_none_or(|last| due <= last)).map(|due| Reverse((due, index))),
                    );
                }
                _ => reacting.push((index, false)),
            }
        }
        Self { rows, queue: queue.into(), reacting }
    }

    /// Takes the next row that applies before `tick`.
    pub fn next(&mut self, tick: u32) -> Option<&'a Row> {
        let Reverse((due, index)) = PeekMut::pop(self.queue.peek_mut().filter(|next| next.0.0 <= tick)?);
        if let Trigger::Ticks { last, step, .. } = self.rows[index].trigger {
            let again = due.checked_add(step).filter(|&next| last.is_none_or(|last| next <= last));
            self.queue.extend(again.map(|next| Reverse((next, index))));
        }
        Some(&self.rows[index])
    }

    /// Schedules the rows that react to `tick`. Each event is a verb and an action.
    pub fn react(
        &mut self,
        tick: u32,
        events: impl Iterator<Item = (Verb, usize)> + Clone,
        mut holds: impl FnMut(&Expr) -> bool,
    ) {
        for (index, held) in &mut self.reacting {
            let times = match &self.rows[*index].trigger {
                Trigger::Mark(mark) => events.clone().filter(|&(verb, _)| verb == Verb::Mark(*mark)).count(),
                Trigger::Action(verb, action) => {
                    events.clone().filter(|it| (it.0, Some(it.1)) == (*verb, *action)).count()
                }
                Trigger::When(condition) => {
                    let held_before = std::mem::replace(held, holds(condition));
                    usize::from(*held && !held_before)
                }
                Trigger::Ticks { .. } => 0,
            };
            self.queue.extend(std::iter::repeat_n(Reverse((tick + 1, *index)), times));
        }
    }
}
