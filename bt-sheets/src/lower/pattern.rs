//! Rows of `Patterns`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bt_rules::model::{Interrupt, Pattern, Type};

use super::row::{Reader, RowRef};
use super::shared::Shared;
use super::steps;
use crate::diagnostic::Diagnostics;
use crate::formula::{Checked, Expected, Names};

const INTERRUPTS: [(&str, Interrupt); 4] = [
    ("yes", Interrupt::Yes),
    ("buffered", Interrupt::Buffered),
    ("forced", Interrupt::Forced),
    ("never", Interrupt::Never),
];

/// The index of each pattern of one tree.
pub(super) type Ids<'a> = BTreeMap<&'a str, usize>;

pub(super) fn ids<'a>(rows: &[RowRef<'a>]) -> Ids<'a> {
    rows.iter().enumerate().filter_map(|(index, row)| Some((row.text("id")?, index))).collect()
}

/// The patterns of one tree.
pub(super) fn table(rows: &[RowRef], shared: &mut Shared, diagnostics: &mut Diagnostics) -> Vec<Pattern> {
    let mut rows = rows.to_vec();
    if shared.names.version >= 2 {
        // A draw among rows depends on their positions, which sorting a sheet must not change.
        rows.sort_by_cached_key(|&row| {
            (Reverse(priority(&mut Reader::new(row, &mut Diagnostics::default()), shared.names)), row.text("id"))
        });
    }
    let ids = ids(&rows);
    rows.iter().map(|&row| read(&mut Reader::new(row, diagnostics), &ids, shared)).collect()
}

pub(super) fn read(reader: &mut Reader, ids: &Ids, shared: &mut Shared) -> Pattern {
    let (names, row) = (shared.names, reader.row);
    reader.require("id", "a name for the pattern");
    let group = row.text("cooldown_group");
    let (steps, step_conditions) = steps::read(reader, names);
    Pattern {
        name: row.text("id").unwrap_or_default().to_owned(),
        at: row.cell("id"),
        priority: priority(reader, names),
        when: reader.condition(names, "when"),
        weight: reader.formula(names, "weight", Expected::any(Type::Float)),
        steps,
        step_conditions,
        interrupt: reader.choice("interrupt", &INTERRUPTS).unwrap_or(Interrupt::Yes),
        min_frames: reader.formula(names, "min_frames", Expected::over_stats(Type::Int)),
        cancel_when: reader.condition(names, "cancel_when"),
        cancel_to: reader.read("cancel_to", |text| sibling(text, ids, names)).map(|cell| cell.value),
        cooldown: reader.formula(names, "cooldown", Expected::any(Type::Int)),
        cooldown_group: group.map(|name| shared.cooldown_groups.index(name, &row.cell("cooldown_group"))),
        first_delay: reader.formula(names, "first_delay", Expected::any(Type::Int)),
        uses: reader.formula(names, "uses", Expected::over_stats(Type::Int)),
        no_repeat: reader.formula(names, "no_repeat", Expected::over_stats(Type::Int)),
    }
}

fn priority(reader: &mut Reader, names: &Names) -> i32 {
    reader.int(names, "priority").map_or(0, |cell| cell.value)
}

fn sibling(text: &str, ids: &Ids, names: &Names) -> Checked<usize> {
    ids.get(text)
        .copied()
        .ok_or_else(|| names.unknown("pattern of this tree", text, 0..text.len(), ids.keys().copied()).into())
}
