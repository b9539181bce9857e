//! One column of a shipped table.

use bt_sheets::table::{CellType, IntType, Table, Value};

pub struct Field<'a> {
    pub name: &'a str,
    pub ty: CellType,
    pub optional: bool,
    pub description: Option<&'a str>,
    /// Whether it is there only for the package's own code.
    pub internal: bool,
    cells: Cells<'a>,
}

enum Cells<'a> {
    Column(&'a Table, usize),
    Computed(Vec<Value>),
}

pub const INT: CellType = CellType::Int(IntType::I32);

impl<'a> Field<'a> {
    pub fn column(table: &'a Table, index: usize) -> Self {
        let column = &table.columns[index];
        Self {
            name: &column.name,
            ty: column.ty.clone(),
            optional: column.optional && index >= table.keys,
            description: column.description.as_deref(),
            internal: false,
            cells: Cells::Column(table, index),
        }
    }

    pub fn described(self, description: &'a str) -> Self {
        Self { description: Some(description), ..self }
    }

    pub fn internal(self) -> Self {
        Self { internal: true, ..self }
    }

    pub fn computed(name: &'a str, ty: CellType, values: Vec<Value>) -> Self {
        Self { name, ty, optional: false, description: None, internal: false, cells: Cells::Computed(values) }
    }

    pub fn rows(&self) -> usize {
        match &self.cells {
            Cells::Column(table, _) => table.rows.len(),
            Cells::Computed(values) => values.len(),
        }
    }

    pub fn value(&self, row: usize) -> &Value {
        match &self.cells {
            Cells::Column(table, column) => &table.rows[row].values[*column],
            Cells::Computed(values) => &values[row],
        }
    }

    /// Calls `visit` with each cell or, where cells have parts, each part.
    pub fn each_scalar(&self, visit: &mut impl FnMut(&CellType, &Value)) {
        fn walk(ty: &CellType, value: &Value, visit: &mut impl FnMut(&CellType, &Value)) {
            match value {
                Value::List(items) => items.iter().enumerate().for_each(|(at, item)| walk(ty.item(at), item, visit)),
                _ => visit(ty, value),
            }
        }
        for row in 0..self.rows() {
            walk(&self.ty, self.value(row), visit);
        }
    }
}
