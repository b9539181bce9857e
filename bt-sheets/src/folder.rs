//! Which files of a sheets folder are read, and a warning for each that someone may expect to be.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostics, Location, Problem, suggest};
use crate::grid::Grid;
use crate::settings::{self, Settings};
use crate::{copies, grid, table};

/// Spreadsheets that we have no reader for.
const FOREIGN: [&str; 12] =
    ["xlsb", "xlt", "xltx", "xltm", "fods", "ots", "numbers", "gsheet", "cell", "et", "dif", "slk"];

/// The tabs of the sheets at or under `path`. The files that hold them are added to `inputs`.
pub fn grids(
    path: &Path,
    folder: &Path,
    settings: &Settings,
    inputs: &mut Vec<PathBuf>,
    diagnostics: &mut Diagnostics,
) -> Vec<Grid> {
    let (mut grids, mut sections) = (Vec::new(), BTreeSet::new());
    for file in sheet_files(path, folder, settings, &mut sections, diagnostics) {
        grids.extend(grid::read(&file, folder, settings.encoding, table::heading_likeness, diagnostics));
        inputs.push(file);
    }
    // Otherwise the table may be in a file that wasn't read.
    if path.is_dir() && !diagnostics.has_errors() {
        sections.extend(grids.iter().flat_map(|grid| table::section_names(grid.book.as_deref(), &grid.name)));
        for name in settings.tables.keys().filter(|name| !sections.contains(*name)) {
            let help =
                suggest(name, sections.iter().map(String::as_str), "name a tab, or a file without its extension");
            let problem = Problem::new(format!("`[tables.{name}]` is about a table that isn't there"), help);
            diagnostics.push(problem.at(Location::file(settings::FILE)));
        }
    }
    grids
}

/// The names of those that `bt.toml` skips are added to `skipped`.
fn sheet_files(
    path: &Path,
    folder: &Path,
    settings: &Settings,
    skipped: &mut BTreeSet<String>,
    diagnostics: &mut Diagnostics,
) -> Vec<PathBuf> {
    let at_path = |problem: Problem| problem.at(Location::file(&path.to_string_lossy()));
    let (mut found, mut is_whole) = (Vec::new(), true);
    for entry in grid::walk(path) {
        match entry {
            Ok(file) => found.push(file),
            Err(error) => {
                diagnostics.push(at_path(Problem::new(error.to_string(), "check the path, and that it may be read")));
                is_whole = false;
            }
        }
    }
    found.retain(|file| {
        // A workbook may have a tab of its own name, which is then all that is skipped.
        let is_workbook = grid::is_sheet(file)
            && !file.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv") || it.eq_ignore_ascii_case("tsv"));
        if !is_workbook && settings.tables.get(&grid::stem(file)).is_some_and(|it| it.skip == Some(true)) {
            skipped.insert(grid::stem(file));
            return false;
        }
        let verdict = is_sheet(file, settings);
        verdict.map_err(|problem| diagnostics.push(problem.warning_at(grid::location(file, folder)))).unwrap_or(false)
    });
    if found.is_empty() && is_whole {
        diagnostics.push(at_path(Problem::new("there are no sheets here", grid::FORMATS_HELP)));
    }

    let names: HashSet<_> = found.iter().map(|file| grid::stem(file)).collect();
    found.retain(|file| {
        let name = grid::stem(file);
        let mut originals = std::iter::successors(copies::original(&name), |name| copies::original(name));
        let copy = originals.find(|&original| names.contains(original)).map(|it| copies::skipped(&name, it));
        copy.map(|problem| diagnostics.push(problem.warning_at(grid::location(file, folder)))).is_none()
    });
    found
}

fn is_sheet(file: &Path, settings: &Settings) -> Result<bool, Problem> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = grid::stem(file);
    let section = settings.tables.get(&name);
    match extension.as_str() {
        _ if grid::is_sheet(file) => Ok(true),
        _ if name.starts_with('#') => Ok(false),
        "txt" if section.is_some() => Ok(true),
        "txt" if !has_columns(file, settings) => Ok(false),
        "txt" if settings.version >= 2 => Ok(true),
        "txt" => Err(Problem::new(
            "this file looks like a table, but version 1 reads no .txt files",
            format!(
                "save it as .csv, or write `version = 2` in {}; to skip it, start its name with `#`",
                settings::FILE
            ),
        )),
        other if FOREIGN.contains(&other) => {
            Err(Problem::new(format!("a .{other} file can't be read, and is skipped"), grid::FORMATS_HELP))
        }
        _ => Ok(false),
    }
}

/// Whether text starts as Excel's "Text" and "Unicode Text" do, and a read-me doesn't.
fn has_columns(file: &Path, settings: &Settings) -> bool {
    let mut start = Vec::new();
    let is_read = File::open(file).and_then(|file| file.take(1 << 14).read_to_end(&mut start)).is_ok();
    let text = settings.encoding.decode(&start).0;
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(5).collect();
    let tabbed = lines.iter().filter(|line| line.trim_start().contains('\t')).count();
    let is_typed = |line: &&str| line.split([',', ';', '\t']).all(table::is_typed_heading);
    is_read && (2 * tabbed > lines.len() || lines.first().is_some_and(is_typed))
}
