//! Rows of `Patterns`.

use std::collections::BTreeMap;

use bt_rules::model::{Cell, Interrupt, Pattern, Step, Type};

use super::Shared;
use super::row::{Reader, RowRef};
use crate::diagnostic::Diagnostics;
use crate::formula::{Checked, Expected, Fault, Names, split};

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
    let ids = ids(rows);
    rows.iter().map(|&row| read(&mut Reader::new(row, diagnostics), &ids, shared)).collect()
}

pub(super) fn read(reader: &mut Reader, ids: &Ids, shared: &mut Shared) -> Pattern {
    let (names, row) = (shared.names, reader.row);
    reader.require("id", "a name for the pattern");
    reader.require("steps", "the actions or trees to run, separated by commas");
    let no_steps = || Cell { value: Vec::new(), text: String::new(), at: row.cell("steps") };
    let group = row.text("cooldown_group");
    let steps = reader.read("steps", |text| steps(text, names)).unwrap_or_else(no_steps);
    Pattern {
        name: row.text("id").unwrap_or_default().to_owned(),
        at: row.cell("id"),
        priority: reader.int(names, "priority").map_or(0, |cell| cell.value),
        when: reader.condition(names, "when"),
        weight: reader.formula(names, "weight", Expected::any(Type::Float)),
        step_conditions: vec![None; steps.value.len()],
        steps,
        no_repeat: None,
        interrupt: reader.choice("interrupt", &INTERRUPTS).unwrap_or(Interrupt::Yes),
        min_frames: reader.formula(names, "min_frames", Expected::over_stats(Type::Int)),
        cancel_when: reader.condition(names, "cancel_when"),
        cancel_to: reader.read("cancel_to", |text| sibling(text, ids, names)).map(|cell| cell.value),
        cooldown: reader.formula(names, "cooldown", Expected::any(Type::Int)),
        cooldown_group: group.map(|name| shared.cooldown_groups.index(name, &row.cell("cooldown_group"))),
        first_delay: reader.formula(names, "first_delay", Expected::any(Type::Int)),
        uses: reader.formula(names, "uses", Expected::over_stats(Type::Int)),
    }
}

fn steps(text: &str, names: &Names) -> Checked<Vec<Step>> {
    let items = split(text, |c| matches!(c, ',' | ';' | '\n'));
    // A name may have a comma or brackets in it, and a cell of commas alone is no list.
    if items.is_empty() || names.behaviors.contains_key(text) {
        return Ok(vec![names.step(text, 0..text.len())?]);
    }
    Fault::gather(items.into_iter().map(|span| {
        names.step(text, span.clone()).map_err(|fault| {
            let words: Vec<_> = text[span].split([' ', '>', '-', '→']).filter(|word| !word.is_empty()).collect();
            let lacks_commas = words.len() > 1 && words.iter().all(|&word| names.behaviors.contains_key(word));
            if lacks_commas { fault.help(format!("separate steps with commas: `{}`", words.join(", "))) } else { fault }
                .into()
        })
    }))
}

fn sibling(text: &str, ids: &Ids, names: &Names) -> Checked<usize> {
    ids.get(text)
        .copied()
        .ok_or_else(|| names.unknown("pattern of this tree", text, 0..text.len(), ids.keys().copied()).into())
}
