//! The timing of actions as the client gets it: numbers of ticks, never expressions.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Action, Constant, Formula, Model, Monster};
use bt_sheets::client::{server_constant, ships};
use bt_sheets::table::{CellType, Role, Row, Table, Tables, Value};

use super::field::{Field, INT};

/// The fields that stand for the built-in columns of `Actions`, its key aside.
pub fn fields<'a>(model: &Model, tables: &Tables, actions: &Table) -> Vec<Field<'a>> {
    let monsters = tables.with_role(Role::Monsters).expect("a model has monsters");
    let pairs = |first, second| CellType::List(Box::new(CellType::Tuple(vec![first, second])));
    let lengths = Lengths::new(model, tables, monsters);
    // A list is left empty where a frame in it is a `server` constant.
    let list = |column: &'a str, ty, description, items: &dyn Fn(&Action) -> Vec<Value>| {
        let is_secret = |row: &Row| match actions.column(column).map(|column| &row.values[column]) {
            Some(Value::Text(text)) => server_constant(tables, text).is_some(),
            _ => false,
        };
        let lists = model.actions.iter().zip(&actions.rows);
        let lists = lists.map(|(action, row)| Value::List(if is_secret(row) { Vec::new() } else { items(action) }));
        Field::computed(column, ty, lists.collect()).described(description)
    };
    let mut fields = Vec::new();

    // The state machine needs these two, so where they are the server's they are there but say nothing.
    let (has_trigger, has_frames) = (ships(actions, "trigger"), ships(actions, "frames"));
    let triggers = model.actions.iter().map(|it| Value::Text(if has_trigger { &it.trigger } else { &it.name }.clone()));
    fields.push(Field::computed("trigger", CellType::Text, triggers.collect()).described("The animation trigger."));
    let description = "Its length in ticks. Null if it is endless or depends on stats: see GetFrames.";
    fields.extend(lengths.fields(["frames", "BtFrames"], description, Value::Empty, |action| {
        action.frames.as_ref().filter(|_| has_frames)
    }));

    if ships(actions, "min_frames") {
        let description = "For how many ticks it can't be cancelled. Null if that depends on stats: see GetMinFrames.";
        fields.extend(lengths.fields(["min_frames", "BtMinFrames"], description, int(0), |it| it.min_frames.as_ref()));
    }
    if ships(actions, "cancel_windows") {
        let description = "The first and last tick of each window. An open one ends at int.MaxValue.";
        fields.push(list("cancel_windows", pairs(INT, INT), description, &|action| {
            let windows = action.cancel_windows.iter();
            windows.map(|it| Value::List(vec![int(it.first), int(it.last.unwrap_or(u32::MAX))])).collect()
        }));
    }
    if ships(actions, "marks") {
        fields.push(list("marks", pairs(CellType::Text, INT), "The name and tick of each mark.", &|action| {
            let marks = action.marks.iter().map(|it| vec![Value::Text(model.marks[it.name].clone()), int(it.frame)]);
            marks.map(Value::List).collect()
        }));
    }
    fields
}

fn int(ticks: u32) -> Value {
    Value::Int(i128::from(ticks).min(i32::MAX.into()))
}

struct Lengths<'m> {
    model: &'m Model,
    tables: &'m Tables,
    /// Each monster's stats without the `server` ones, whose values a length would give away.
    stats: Vec<Vec<Option<Constant>>>,
}

impl<'m> Lengths<'m> {
    fn new(model: &'m Model, tables: &'m Tables, monsters: &Table) -> Self {
        let shipped: Vec<bool> = model.stats.iter().map(|stat| ships(monsters, &stat.name)).collect();
        let stats = |it: &Monster| it.stats.iter().zip(&shipped).map(|(stat, &ships)| stat.filter(|_| ships)).collect();
        Self { model, tables, stats: model.monsters.iter().map(stats).collect() }
    }

    /// A field for the lengths that are the same for every monster, and an internal one that lists the others by
    /// monster, with -1 for a monster that has no such length.
    fn fields<'a>(
        &self,
        names: [&'a str; 2],
        description: &'a str,
        when_empty: Value,
        cell: impl Fn(&Action) -> Option<&Formula>,
    ) -> [Field<'a>; 2] {
        let split = |action| cell(action).map_or((when_empty.clone(), Value::Empty), |it| self.split(it));
        let (common, by_monster) = self.model.actions.iter().map(split).unzip();
        let mut fields = [
            Field::computed(names[0], INT, common),
            Field::computed(names[1], CellType::List(Box::new(INT)), by_monster),
        ];
        (fields[0].optional, fields[0].description) = (true, Some(description));
        (fields[1].optional, fields[1].internal) = (true, true);
        fields
    }

    fn split(&self, length: &Formula) -> (Value, Value) {
        if server_constant(self.tables, &length.text).is_some() {
            return (Value::Empty, Value::Empty);
        }
        let ticks = |stats| match evaluate(self.model, &length.value, Values { stats, ..Values::default() }) {
            Some(Constant::Int(ticks)) => Some(i128::from(ticks.max(0))),
            _ => None,
        };
        match ticks(&[]) {
            Some(common) => (Value::Int(common), Value::Empty),
            None => {
                (Value::Empty, Value::List(self.stats.iter().map(|it| Value::Int(ticks(it).unwrap_or(-1))).collect()))
            }
        }
    }
}
