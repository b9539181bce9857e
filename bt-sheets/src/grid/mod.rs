//! The first stage: files become grids of addressed cells. Each format has a file.

mod archive;
mod cell;
mod collector;
mod encoding;
mod format;
mod ods;
mod separator;
mod text;
mod ugs;
mod xls;
mod xlsx;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

pub use self::cell::Cell;
pub(crate) use self::cell::Origin;
use self::collector::Collector;
pub(crate) use self::encoding::decode;
use crate::diagnostic::{Diagnostic, Diagnostics, Location, Problem};
use crate::limits;

/// One tab or text file.
#[derive(Debug)]
pub struct Grid {
    /// The workbook's name.
    pub book: Option<String>,
    /// The table's name.
    pub name: String,
    /// The file and tab.
    pub at: Location,
    /// The filled cells, row by row.
    pub cells: Vec<Cell>,
    /// What stood between the cells, if it is a text file.
    pub(crate) separator: Option<u8>,
    /// Whether its rows have different numbers of separators, which no spreadsheet would save.
    pub(crate) is_ragged: bool,
    /// Whether its rows are the spreadsheet's columns.
    pub(crate) is_transposed: bool,
}

impl Grid {
    /// The filled cells of each row that has any.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }

    /// Where a cell is.
    pub fn location(&self, cell: &Cell) -> Location {
        self.location_of(cell.row, cell.column)
    }

    pub(crate) fn location_of(&self, row: u32, column: u32) -> Location {
        if self.is_transposed { self.at.with_cell(column, row) } else { self.at.with_cell(row, column) }
    }

    /// Swaps rows and columns, so that a vertical table reads as any other.
    pub(crate) fn transpose(&mut self) {
        for cell in &mut self.cells {
            (cell.row, cell.column) = (cell.column, cell.row);
            (cell.repeats_above, cell.repeats_left) = (cell.repeats_left, cell.repeats_above);
        }
        self.cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
        self.is_transposed = !self.is_transposed;
    }
}

/// The cell of a row that is in a column.
pub(crate) fn cell_at(row: &[Cell], column: u32) -> Option<&Cell> {
    let guess = row.get(column as usize).filter(|cell| cell.column == column);
    guess.or_else(|| row.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &row[index]))
}

/// How much a cell looks like a header's, with 0 for not at all. It finds the separator of a text file.
pub type HeadingLikeness = fn(&str) -> u32;

/// A file as its format's reader sees it.
struct Input<'a> {
    bytes: &'a [u8],
    stem: &'a str,
    encoding: &'static Encoding,
    likeness: HeadingLikeness,
}

type Format = fn(&Input, &mut Collector) -> Result<(), Problem>;

const FORMATS: [(&str, Format); 8] = [
    ("csv", text::read_csv),
    ("json", ugs::read),
    ("ods", ods::read),
    ("tsv", text::read_tsv),
    ("txt", text::read_tsv),
    ("xls", xls::read),
    ("xlsm", xlsx::read),
    ("xlsx", xlsx::read),
];

pub(crate) const FORMATS_HELP: &str = "save sheets as .xlsx, .xlsm, .xls, .ods, .csv, .tsv or a UGS .json export";

/// The folder of scenarios, directly inside a sheets folder. It holds no tables.
pub const SCENARIOS: &str = "scenarios";

/// The sheet files at or under `path`, in the order of their names.
pub fn files(path: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> {
    walk(path).filter(|found| found.as_deref().map_or(true, is_sheet))
}

/// Whether a file's name alone makes it a sheet. A `.txt` file may be anything.
pub(crate) fn is_sheet(path: &Path) -> bool {
    format(path).is_some() && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"))
}

/// Every file that isn't hidden, a lock or a scenario.
pub(crate) fn walk(path: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> {
    let skipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with("~$") || name.starts_with('.') || (entry.depth() == 1 && name.eq_ignore_ascii_case(SCENARIOS))
    };
    // Links are followed before entries are filtered, and an editor's lock file is often a dangling one.
    let is_lock = |error: &walkdir::Error| {
        error.depth() > 0
            && error.path().and_then(Path::file_name).is_some_and(|it| it.to_string_lossy().starts_with('.'))
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |entry| entry.depth() == 0 || !skipped(entry)).filter_map(move |entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        Err(error) => (!is_lock(&error)).then_some(Err(error)),
    })
}

/// The tabs of one file, without those that are empty or skipped. Locations are relative to `folder`.
pub fn read(
    path: &Path,
    folder: &Path,
    encoding: &'static Encoding,
    likeness: HeadingLikeness,
    diagnostics: &mut Diagnostics,
) -> Vec<Grid> {
    let stem = &stem(path);

    let mut collector = Collector::new(location(path, folder), stem);
    let outcome = format(path)
        .ok_or_else(|| Problem::new("this is not a sheet", FORMATS_HELP))
        .and_then(|read| read(&Input { bytes: &contents(path)?, stem, encoding, likeness }, &mut collector));
    match outcome {
        Ok(()) if path.metadata().is_ok_and(|file| file.len() == 0) => {
            let warning = Diagnostic::warning(collector.position(), "this file is empty, and gives no table");
            diagnostics.push(warning.help("save or export it again"));
            Vec::new()
        }
        Ok(()) => collector.into_grids(diagnostics),
        Err(problem) => {
            diagnostics.push(problem.at(collector.position()));
            Vec::new()
        }
    }
}

/// A file as messages name it.
pub(crate) fn location(path: &Path, folder: &Path) -> Location {
    Location::file(&composed(path.strip_prefix(folder).unwrap_or(path)).replace(std::path::MAIN_SEPARATOR, "/"))
}

/// A file's name without its extension, the same on every system and after every download.
pub fn stem(path: &Path) -> String {
    without_download_count(&composed(path.file_stem().unwrap_or_default().as_ref())).to_owned()
}

/// macOS stores Korean file names letter by letter, and other systems syllable by syllable.
fn composed(name: &Path) -> String {
    name.to_string_lossy().nfc().collect()
}

fn format(path: &Path) -> Option<Format> {
    let extension = path.extension()?;
    FORMATS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|&(_, format)| format)
}

/// A browser saves a second `Game.xlsx` as `Game (1).xlsx`.
fn without_download_count(stem: &str) -> &str {
    match stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((name, count)) if name.ends_with(' ') && count.parse::<u32>().is_ok() => name.trim(),
        _ => stem.trim(),
    }
}

/// A file's bytes, unless there are too many.
pub(crate) fn contents(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable =
        |error| Problem::new(format!("can't read this file: {error}"), "check that it exists and may be read");
    let mut file = fs::File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limits::FILE_BYTES {
        let message = format!("this file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
        return Err(Problem::new(message, "split it into several files, or take pictures out of it"));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// A workbook that its library can't open.
fn damaged(error: impl std::fmt::Display) -> Problem {
    let help = "open it in a spreadsheet, and save it again without a password in the format that its name says";
    Problem::new(format!("can't read this workbook: {error}"), help)
}
