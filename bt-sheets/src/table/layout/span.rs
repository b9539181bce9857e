//! The columns of a tab that make one column of its table: `drops[0]` and `drops[1]`, or those under a merged header.

use std::collections::HashMap;

use crate::diagnostic::Problem;
use crate::grid::Cell;
use crate::table::header::Heading;

pub struct Span<'h, 'a> {
    pub name: &'a str,
    /// In the order of their items.
    pub headings: Vec<&'h Heading<'a>>,
    /// Whether each of its cells is one item of a list.
    pub is_list: bool,
}

impl Span<'_, '_> {
    pub fn positions(&self) -> Vec<u32> {
        self.headings.iter().map(|heading| heading.cell.column).collect()
    }
}

/// From left to right. `reads_indices` is off where `drops[0]` is a column's own name.
pub fn spans<'h, 'a>(headings: impl Iterator<Item = &'h Heading<'a>>, reads_indices: bool) -> Vec<Span<'h, 'a>> {
    let (mut spans, mut lists) = (Vec::<Span>::new(), HashMap::new());
    let mut previous = None;
    for heading in headings {
        let (name, is_item) =
            indexed(heading.name).filter(|_| reads_indices).map_or((heading.name, false), |it| (it.0, true));
        let is_merged = heading.cell.repeats_left;
        let known = if is_item { lists.get(name).copied() } else { previous.filter(|_| is_merged) };
        let index = known.unwrap_or_else(|| {
            spans.push(Span { name, headings: Vec::new(), is_list: is_item });
            spans.len() - 1
        });
        if is_item {
            lists.insert(name, index);
        }
        spans[index].is_list |= known.is_some();
        spans[index].headings.push(heading);
        previous = Some(index);
    }
    for span in &mut spans {
        span.headings.sort_by_key(|heading| indexed(heading.name).map(|(_, index)| index));
    }
    spans
}

fn indexed(name: &str) -> Option<(&str, u32)> {
    let (list, index) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((list.trim_end(), index.trim().parse().ok()?)).filter(|(list, _)| !list.is_empty())
}

/// The columns of one list agree about its type.
pub fn check_items<'a>(span: &Span<'_, 'a>, typed: &Heading) -> Result<(), (Problem, &'a Cell)> {
    let differs = |it: &&&Heading| {
        let has_other_options = !it.options.is_empty() && it.options != typed.options;
        has_other_options || !it.ty.is_empty() && !it.ty.eq_ignore_ascii_case(typed.ty)
    };
    if let Some(other) = span.headings.iter().find(differs) {
        let help = format!("give each column of `{}` the same, or leave it out after the first", span.name);
        return Err((Problem::new("the columns of this list have different types or options", help), other.type_cell));
    }
    match span.headings.windows(2).find(|pair| pair[0].name == pair[1].name && !pair[1].cell.repeats_left) {
        Some(pair) => {
            let problem =
                Problem::new(format!("there are two columns called `{}`", pair[1].name), "renumber one of them");
            Err((problem, pair[1].cell))
        }
        None => Ok(()),
    }
}
