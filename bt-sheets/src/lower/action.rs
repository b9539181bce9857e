//! Rows of `Actions`.

use bt_rules::model::{Action, Cell, Constant, Expr, Flag, Formula, Mark, Model, Scope, Type, Window};

use super::row::{Reader, RowRef};
use super::scale::Time;
use super::shared::{NameList, Shared};
use super::timing::{self, Timing, TypedWindow};
use crate::formula::{Expected, Names, Symbol};
use crate::table::{Audience, CellType, Column, Value};

/// The cells whose text the model would otherwise lose.
const KEPT_AS_TYPED: [&str; 5] = ["cancel_windows", "marks", "flags", "fps", "clip"];

pub(super) fn read(reader: &mut Reader, shared: &mut Shared) -> (Action, Timing) {
    let (names, row) = (shared.names, reader.row);
    let timing = timing::read(reader, shared);
    let name = row.text("id").unwrap_or_default();
    let clip = timing.clip.clone().map(|clip| clip.map(|time| time.with(Expr::Constant(Constant::Int(time.count)))));
    let action = Action {
        name: name.to_owned(),
        at: row.cell("id"),
        frames: clip.as_ref().or(timing.frames.as_ref()).map(in_ticks),
        min_frames: timing.min_frames.as_ref().map(in_ticks),
        cancel_windows: timing.windows.as_ref().map_or_else(Vec::new, |typed| windows(&typed.value)),
        speed: reader.formula(names, "speed", Expected::any(Type::Float)),
        flags: flags(&timing, names),
        until: reader.condition(names, "until"),
        tests_until_on_entry: true,
        fail_when: reader.condition(names, "fail_when"),
        on_start: reader.effects(names, "on_start"),
        on_tick: reader.effects(names, "on_tick"),
        on_done: reader.effects(names, "on_done"),
        on_cancel: reader.effects(names, "on_cancel"),
        marks: marks(&timing, &mut shared.marks),
        trigger: row.text("trigger").unwrap_or(name).to_owned(),
        code: reader.bool("code").unwrap_or(false),
        columns: amounts(row),
        typed: KEPT_AS_TYPED.into_iter().filter_map(|column| as_typed(row, column)).collect(),
    };
    (action, timing)
}

fn as_typed(row: RowRef, column: &str) -> Option<Cell<String>> {
    Some(Cell { value: column.to_owned(), text: row.text(column)?.to_owned(), at: row.cell(column) })
}

/// Whether a column holds the game's own numbers, such as damage, which a fight can add up.
pub(super) fn is_amount(column: &Column) -> bool {
    matches!(column.ty, CellType::Int(_) | CellType::Float | CellType::Double | CellType::Duration)
        && column.reference.is_none()
        && column.audience != Audience::Client
}

fn amounts(row: RowRef) -> Vec<Option<f64>> {
    let cells = row.table.columns.iter().zip(&row.row.values).filter(|(column, _)| is_amount(column));
    let amount = |value: &Value| match *value {
        Value::Int(value) => Some(value as f64),
        Value::Float(value) => Some(value),
        _ => None,
    };
    cells.map(|(_, value)| amount(value)).collect()
}

/// Without the ranges that fall between two ticks.
fn flags(timing: &Timing, names: &Names) -> Vec<Flag> {
    let typed = timing.flags.iter().flat_map(|cell| &cell.value);
    typed
        .filter_map(|flag| match names.symbols.get(&flag.name)? {
            &Symbol::Variable { index, scope: Scope::Flag, .. } => {
                Some(Flag { variable: index, window: flag.window.in_ticks()? })
            }
            _ => None,
        })
        .collect()
}

fn in_ticks(length: &Cell<Time<Expr>>) -> Formula {
    length.clone().map(|time| time.ticks())
}

/// Ascending and apart, without those that fall between two ticks.
fn windows(typed: &[TypedWindow]) -> Vec<Window> {
    let mut open: Vec<_> = typed.iter().filter_map(TypedWindow::in_ticks).collect();
    if open.is_empty() && !typed.is_empty() {
        // No windows at all would leave the action unlocked.
        return vec![Window { first: i32::MAX as u32, last: None }];
    }
    open.sort_by_key(|window| window.first);
    open.dedup_by(|next, kept| {
        let overlaps = kept.last.is_none_or(|last| next.first <= last);
        if overlaps {
            kept.last = kept.last.zip(next.last).map(|(a, b)| a.max(b));
        }
        overlaps
    });
    open
}

impl TypedWindow {
    /// `None` if no tick falls inside it.
    pub fn in_ticks(&self) -> Option<Window> {
        let (first, last) = (self.first.ticks_up() as u32, self.last.map(|last| last.ticks_down() as u32));
        last.is_none_or(|last| first <= last).then_some(Window { first, last })
    }
}

/// The clip's marks, and those of the cell that the clip has no event for.
fn marks(timing: &Timing, list: &mut NameList) -> Vec<Mark> {
    let mut mark = |name, frame: Time, at| Mark { name: list.index(name, at), frame: frame.ticks_down() as u32 };
    let mut marks = Vec::new();
    if let Some(clip) = &timing.clip {
        marks.extend(timing.clip_marks.iter().map(|(name, frame)| mark(name, *frame, &clip.at)));
        // The end of a clip is the action's last tick, which may be later than the start of its last frame.
        let last = (clip.value.ticks_up() as u32).saturating_sub(1);
        marks.iter_mut().rev().take(timing.clip_marks_at_end).for_each(|mark| mark.frame = last);
    }
    if let Some(cell) = &timing.marks {
        let extra = cell.value.iter().filter(|typed| timing.clip_marks.iter().all(|(name, _)| *name != typed.name));
        marks.extend(extra.map(|typed| mark(&typed.name, typed.frame, &cell.at)));
    }
    marks.sort_by_key(|mark| mark.frame);
    marks
}

/// Fills in `tests_until_on_entry`, which needs every named condition.
pub(super) fn note_entry_tests(model: &mut Model) {
    for index in 0..model.actions.len() {
        let Action { until: Some(until), on_start, .. } = &model.actions[index] else { continue };
        let is_written = |variable| on_start.iter().flat_map(|effects| effects.targets()).any(|it| it == variable);
        let is_stale = |term: &Expr| model.is_signal(term) || matches!(*term, Expr::Variable(it) if is_written(it));
        let is_tested = !model.terms(&until.value).any(is_stale);
        model.actions[index].tests_until_on_entry = is_tested;
    }
}
