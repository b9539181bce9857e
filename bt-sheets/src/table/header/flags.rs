//! Export flags, which say whether the server or the client gets a column.

use super::{Header, Style, distinct, filled, is_value};
use crate::diagnostic::{Problem, is_typo_of};
use crate::grid::Cell;
use crate::table::{Audience, spelling};

const SERVER: [&str; 8] = ["s", "server", "serveronly", "서버", "服务器", "服务端", "后端", "サーバー"];
const CLIENT: [&str; 8] = ["c", "client", "clientonly", "클라", "클라이언트", "客户端", "前端", "クライアント"];
const BOTH: [&str; 10] = ["cs", "sc", "both", "all", "common", "clientserver", "serverclient", "공용", "공통", "通用"];

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    For(Audience),
    Skip,
}

impl Flag {
    /// Reads `s`, `client`, `c,s` or `#`.
    pub fn parse(text: &str) -> Option<Self> {
        if text.trim() == "#" {
            return Some(Self::Skip);
        }
        let text = Some(text).filter(|text| text.len() <= 40)?.to_lowercase().replace([' ', '_', '-'], "");
        // Luban's group `e` is for its editor.
        let words = text.split([',', '/', '|', '&', '+', ';']).filter(|word| !matches!(*word, "" | "e"));
        let audience = |word| {
            let known = [(&SERVER[..], Audience::Server), (&CLIENT, Audience::Client), (&BOTH, Audience::Both)];
            known.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, audience)| Self::For(audience))
        };
        words.map(audience).reduce(|a, b| Some(a?.and(b?)))?
    }

    /// A column with two flags goes to both.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::For(a), Self::For(b)) => Self::For(if a == b { a } else { Audience::Both }),
            _ => Self::Skip,
        }
    }
}

/// Whether it is a flag, or was surely meant as one.
pub fn resembles_flag(cell: &Cell) -> bool {
    let text = cell.text.trim();
    Flag::parse(text).is_some()
        || ["server", "client"].iter().any(|word| is_typo_of(text, word))
        || ["srv", "svr", "serv", "cli", "clt"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

pub fn is_only_flags(row: &[Cell]) -> bool {
    distinct(row).all(resembles_flag)
}

/// Gives the headings the flags of the rows around them. With `is_all_header`, none of `top` is data.
pub fn attach<'a>(header: &mut Header<'a>, top: &[&'a [Cell]], is_all_header: bool) {
    let (margin, start) = (header.margin(), header.body.start);
    let (inside, below) = top.split_at(top.partition_point(|row| is_all_header || row[0].row < start));
    let below =
        below.iter().take(if header.style == Style::Rows { 2 } else { 1 }).take_while(|row| !row.iter().any(is_value));
    let is_type_row = |row: &[Cell]| header.headings.iter().any(|it| it.type_cell.row == row[0].row);
    let rows: Vec<_> = inside.iter().chain(below).filter(|row| row[0].row != header.row && !is_type_row(row)).collect();

    let mut last = None;
    for &row in rows {
        let may_be_data = !is_all_header && row[0].row >= start;
        let label = distinct(row).next().filter(|cell| cell.column < margin && !cell.is_comment());
        let label = label.filter(|cell| !may_be_data && Flag::parse(&cell.text).is_some());
        let is_for_table = distinct(row).count() == 1 || (row[0].row, row[0].column) == (0, 0);
        header.flag = header.flag.or(label.filter(|_| is_for_table));
        if label.is_some() && !is_for_table || is_flags(header, row, may_be_data) {
            header.headings.iter_mut().for_each(|it| it.flags.extend(filled(row, it.cell.column)));
            header.body.start = header.body.start.max(row[0].row + 1);
            // Descriptions that were passed over on the way here are part of the header.
            header.describe(last.take());
            continue;
        }
        header.warning = header.warning.take().or(unknown_flag(header, row));
        last = may_be_data.then_some(row);
    }
}

/// A lone word over a column may be a team's own flag, and the column would ship.
fn unknown_flag<'a>(header: &Header, row: &'a [Cell]) -> Option<(&'a Cell, Problem)> {
    let is_word = |cell: &Cell| cell.text.len() <= 10 && cell.text.bytes().all(|it| it.is_ascii_lowercase());
    let is_sparse = filled(row, header.margin()).is_none() && 2 * distinct(row).count() <= header.headings.len();
    let cell = distinct(row).find(|cell| header.heading(cell.column).is_some())?;
    let help = "to keep the column from the client, write `s`; to say that it may ship, write `cs`";
    (header.style == Style::Rows && is_sparse && distinct(row).all(is_word))
        .then(|| (cell, Problem::new("this is no export flag that is known, so its column ships to the client", help)))
}

fn is_flags(header: &Header, row: &[Cell], may_be_data: bool) -> bool {
    let cells: Vec<_> = distinct(row).filter_map(|cell| Some((cell, header.heading(cell.column)?))).collect();
    // A column called `server` is described as "Server".
    let is_flag = |cell: &Cell, name: &str| resembles_flag(cell) && !cell.text.trim().eq_ignore_ascii_case(name);
    let (flags, others): (Vec<_>, Vec<_>) =
        cells.iter().map(|&(cell, it)| (cell, it.name)).partition(|it| is_flag(it.0, it.1));
    let has_word = flags.iter().any(|(cell, _)| !cell.is_comment());
    let first = filled(row, header.margin());
    let is_remark = first.is_some_and(Cell::is_comment);
    if !has_word {
        return !flags.is_empty() && others.is_empty() && !is_remark && header.style != Style::Typed;
    }
    // Grades are written `S` and `C` too, so a row that may be data needs something else to speak for it.
    let is_under_number =
        |(cell, _): &(&Cell, &str)| header.heading(cell.column).is_some_and(|it| spelling::is_numeric_type(it.ty));
    if is_remark || (may_be_data && !flags.iter().any(is_under_number)) {
        let is_next = row[0].row <= header.body.start;
        return others.is_empty() && (first.is_none() || flags.len() > 1 && is_next);
    }
    let is_short = |&(cell, name): &(&Cell, &str)| {
        cell.text.trim().len() <= 3 && cell.text.is_ascii() && !cell.text.trim().eq_ignore_ascii_case(name)
    };
    flags.len() >= others.len() || others.iter().all(is_short)
}
