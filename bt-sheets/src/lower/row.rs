//! Reading the built-in cells of one row, and reporting what is wrong with them.

use bt_rules::model::{Cell, Constant, Effects, Expr, Formula, Type};

use crate::diagnostic::{Diagnostic, Diagnostics, Location, nearest};
use crate::formula::{Checked, Compiler, Expected, Fault, Names};
use crate::table::{Role, Row, Table, Value};

#[derive(Clone, Copy)]
pub(super) struct RowRef<'a> {
    pub table: &'a Table,
    pub row: &'a Row,
}

impl<'a> RowRef<'a> {
    /// The cell of any column.
    pub fn value(self, column: &str) -> &'a Value {
        self.table.column(column).map_or(&Value::Empty, |index| &self.row.values[index])
    }

    /// The text in a built-in column. A game of version 1 may have its own under a name that came later.
    pub fn text(self, column: &str) -> Option<&'a str> {
        let index = self.table.column(column).filter(|&index| self.table.columns[index].built_in)?;
        if let Value::Text(text) = &self.row.values[index] { Some(text) } else { None }
    }

    /// Also true of a cell with an error.
    pub fn has(self, column: &str) -> bool {
        *self.value(column) != Value::Empty
    }

    pub fn base(self) -> Option<Self> {
        Some(Self { row: &self.table.rows[self.row.base?], ..self })
    }

    pub fn cell(self, column: &str) -> Location {
        self.table.location(self.row, self.table.column(column).unwrap_or(0))
    }

    /// The key cell.
    pub fn at(self) -> Location {
        self.table.location(self.row, 0)
    }
}

/// What people write for TRUE and FALSE.
const ANSWERS: [&str; 16] =
    ["yes", "no", "y", "n", "t", "f", "o", "x", "on", "off", "예", "네", "아니오", "아니요", "참", "거짓"];

const LOGIC: [&str; 3] = ["and", "or", "not"];

/// How reading a filled cell went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Sound,
    /// A yes or a no in the wrong spelling, which describes no column.
    Answer,
    /// Wrong, but it looks like an attempt at a name or an expression.
    Slip,
    /// One word that means nothing here.
    Word,
    /// Several words.
    Prose,
}

pub(super) struct Reader<'a, 'd> {
    pub row: RowRef<'a>,
    /// Tells this row from all others, whatever its position and file.
    pub key: String,
    pub diagnostics: &'d mut Diagnostics,
    pub outcomes: Vec<Outcome>,
}

impl<'a, 'd> Reader<'a, 'd> {
    pub fn new(row: RowRef<'a>, diagnostics: &'d mut Diagnostics) -> Self {
        let id = if row.table.role == Some(Role::Blackboard) { "name" } else { "id" };
        let [tree, id] = ["tree", id].map(|column| if let Value::Text(text) = row.value(column) { text } else { "" });
        let tree = if row.table.is_keyed() { "" } else { tree };
        Self { row, key: format!("{}\0{tree}\0{id}", row.table.name), diagnostics, outcomes: Vec::new() }
    }

    /// `None` if the cell is empty or has an error.
    pub fn read<T>(&mut self, column: &str, read: impl FnOnce(&'a str) -> Checked<T>) -> Option<Cell<T>> {
        let (text, at) = (self.row.text(column)?, self.row.cell(column));
        match read(text) {
            Ok(value) => {
                self.outcomes.push(Outcome::Sound);
                Some(Cell { value, text: text.to_owned(), at })
            }
            Err(faults) => {
                let is_heading = text.eq_ignore_ascii_case(column);
                self.outcomes.push(if is_heading { Outcome::Prose } else { outcome(text, &faults) });
                Fault::report(faults, text, &at, self.diagnostics);
                None
            }
        }
    }

    pub fn compile<T>(
        &mut self,
        names: &Names,
        column: &str,
        read: impl FnOnce(&mut Compiler) -> Checked<T>,
    ) -> Option<Cell<T>> {
        let place = format!("{}\0{column}", self.key);
        self.read(column, |text| read(&mut Compiler::new(names, text, &place)))
    }

    pub fn formula(&mut self, names: &Names, column: &str, expected: Expected) -> Option<Formula> {
        self.compile(names, column, |cell| cell.expression(0..cell.text.len(), expected))
    }

    pub fn condition(&mut self, names: &Names, column: &str) -> Option<Formula> {
        let condition = self.formula(names, column, Expected::any(Type::Bool));
        // `wounded and alone` is a condition, whatever is wrong with its names.
        if self.row.text(column).is_some_and(has_logic)
            && let Some(outcome @ Outcome::Word) = self.outcomes.last_mut()
        {
            *outcome = Outcome::Slip;
        }
        condition
    }

    pub fn effects(&mut self, names: &Names, column: &str) -> Option<Effects> {
        self.compile(names, column, |cell| cell.effects()).filter(|effects| !effects.value.is_empty())
    }

    /// A plain whole number.
    pub fn int(&mut self, names: &Names, column: &str) -> Option<Cell<i32>> {
        self.compile(names, column, |cell| match cell.expression(0..cell.text.len(), Expected::any(Type::Int)) {
            Ok(Expr::Constant(Constant::Int(value))) => Ok(value),
            _ => {
                let fault = Fault::new(0..cell.text.len(), format!("`{column}` must be a plain whole number"));
                Err(fault.help("write a number that fits an int, such as `2`").into())
            }
        })
    }

    pub fn bool(&mut self, column: &str) -> Option<bool> {
        let cell = self.read(column, |text| match text.replace([' ', '_'], "").to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            word => {
                let mut fault = Fault::new(0..text.len(), format!("`{column}` can't be `{text}`"));
                fault.near_miss = nearest(word, ["true", "false"]).is_some();
                Err(fault.help("write TRUE or FALSE").into())
            }
        });
        if self.row.text(column).is_some_and(|text| ANSWERS.contains(&text.to_lowercase().as_str())) {
            self.outcomes.push(Outcome::Answer);
        }
        cell.map(|cell| cell.value)
    }

    /// One of a fixed set of words, whatever its letter case and spacing.
    pub fn choice<T: Copy>(&mut self, column: &str, choices: &[(&str, T)]) -> Option<T> {
        let chosen = self.read(column, |text| {
            let squeezed = text.replace([' ', '_'], "");
            let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&squeezed));
            found.map(|&(_, value)| value).ok_or_else(|| {
                let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
                let fault = Fault::new(0..text.len(), format!("`{column}` can't be `{text}`"));
                vec![fault.help(format!("write one of: {}", words.join(", "))).suggest(text, nearest(text, words))]
            })
        });
        chosen.map(|cell| cell.value)
    }

    /// Reports the cell if it is empty, saying that it should hold `what`.
    pub fn require(&mut self, column: &str, what: &str) {
        if !self.row.has(column) {
            let error = Diagnostic::error(self.row.cell(column), format!("this row has no `{column}`"));
            self.diagnostics.push(error.help(format!("in the `{column}` column, write {what}")));
        }
    }

    pub fn error(&mut self, column: &str, message: impl Into<String>, help: impl Into<String>) {
        let error = Diagnostic::error(self.row.cell(column), message).help(help);
        self.diagnostics.push(match self.row.text(column) {
            Some(text) => error.quote(text),
            None => error,
        });
    }
}

fn has_logic(text: &str) -> bool {
    text.contains(['&', '|', '!', '_']) || text.split_whitespace().any(|word| LOGIC.contains(&&*word.to_lowercase()))
}

fn outcome(text: &str, faults: &[Fault]) -> Outcome {
    let is_word = |word: &str| word.chars().all(char::is_alphabetic) && !LOGIC.contains(&word);
    let words: Vec<_> = text.split_whitespace().map(is_word).collect();
    if words.windows(2).any(|pair| pair == [true, true]) && !faults.iter().any(|fault| fault.near_miss) {
        Outcome::Prose
    } else if faults.is_empty() || faults.iter().any(|fault| fault.near_miss) || text.contains(['<', '>', '=']) {
        Outcome::Slip
    } else {
        Outcome::Word
    }
}
