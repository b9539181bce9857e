//! A search of a workbook's raw bytes, which is many times quicker than parsing them. It refuses what calamine
//! would be slow to get through or would hold whole, and finds what calamine doesn't tell.

use std::io::Read;

use memchr::memmem;

use crate::diagnostic::Problem;
use crate::grid::{archive, damaged};
use crate::limits;

#[derive(Default)]
pub struct Survey {
    /// calamine parses a tab all over again to find its merged ranges, and most workbooks have none.
    pub has_merges: bool,
    /// Libraries that write formulas ask the spreadsheet to calculate them, and some store 0 until it has.
    pub awaits_calculation: bool,
}

pub fn take(bytes: &[u8]) -> Result<Survey, Problem> {
    let mut archive = archive::open(bytes)?;
    let (mut survey, mut cells) = (Survey::default(), 0);
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?;
        let name = entry.name_raw().to_ascii_lowercase();
        if !name.ends_with(b".xml") {
            continue;
        }
        let mut part = Vec::with_capacity(entry.size() as usize);
        entry.read_to_end(&mut part).map_err(damaged)?;
        let count = |word: &str| memmem::find_iter(&part, word).count() as u64;

        if name.ends_with(b"workbook.xml") {
            survey.awaits_calculation |= count(r#"fullCalcOnLoad="1""#) + count(r#"fullCalcOnLoad="true""#) > 0;
        } else if name.ends_with(b"styles.xml") {
            within(count("<"), limits::STYLE_TAGS, "tags of formatting", "copy its tabs' values to a new workbook")?;
        } else if name.ends_with(b"sharedstrings.xml") {
            within(count("/si>") + count("si/>"), limits::CELLS, "cells", SPLIT)?;
        } else {
            survey.has_merges |= count("mergeCell") > 0;
            cells += count("</v>") + count("</is>");
            within(cells, limits::CELLS, "cells", SPLIT)?;
        }
    }
    Ok(survey)
}

const SPLIT: &str = "split it into several workbooks; tabs that are skipped count too";

fn within(count: u64, limit: u64, what: &str, help: &str) -> Result<(), Problem> {
    if count > limit {
        return Err(Problem::new(format!("this workbook is past the limit of {limit} {what}"), help));
    }
    Ok(())
}
