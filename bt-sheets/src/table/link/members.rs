//! Leaves an undeclared enum with only the members that its cells use, and none from a row of descriptions.

use crate::table::{CellType, Member, Tables, Value};

pub fn keep_used(tables: &mut Tables) {
    // For each enum, the new index of each member, in the order of first use.
    let mut renumbered: Vec<_> = tables.enums.iter().map(|it| vec![None; it.members.len()]).collect();
    let mut kept = vec![Vec::new(); tables.enums.len()];
    let mut keep = |index: usize, member: &mut usize| {
        if !tables.enums[index].declared {
            *member = *renumbered[index][*member].get_or_insert_with(|| {
                let (name, value) = (tables.enums[index].members[*member].name.clone(), kept[index].len() as i32);
                kept[index].push(Member { name, value });
                value as usize
            });
        }
    };
    for table in &mut tables.tables {
        for (index, column) in table.columns.iter().enumerate() {
            if matches!(column.ty.innermost(), CellType::Enum(_) | CellType::Tuple(_)) {
                table.rows.iter_mut().for_each(|row| visit(&column.ty, &mut row.values[index], &mut keep));
            }
        }
    }
    for (definition, members) in tables.enums.iter_mut().zip(kept).filter(|(definition, _)| !definition.declared) {
        definition.members = members;
    }
}

fn visit(ty: &CellType, value: &mut Value, found: &mut impl FnMut(usize, &mut usize)) {
    match (ty, value) {
        (CellType::Enum(index), Value::Member(member)) => found(*index, member),
        (_, Value::List(items)) => items.iter_mut().enumerate().for_each(|(at, item)| visit(ty.item(at), item, found)),
        _ => {}
    }
}
