//! Sheets as people save them, and the tables or messages that they give.

mod bases;
mod behavior;
mod cells;
mod files;
mod headers;
mod limits;
mod lists;
mod properties;
mod settings;
mod styles;
mod workbooks;

use std::fs;
use std::io::{Cursor, Write, read_to_string};

use serde_json::Value as Json;

use crate::diagnostic::{Diagnostics, Severity};
use crate::project::Project;

const V2: (&str, &str) = ("bt.toml", "version = 2");

/// Loads a folder of these files.
fn load(files: &[(&str, impl AsRef<[u8]>)]) -> (Project, Diagnostics) {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let mut diagnostics = Diagnostics::default();
    (Project::load(folder.path(), &mut diagnostics), diagnostics)
}

/// The dump of a folder that has no errors.
#[track_caller]
fn dump(files: &[(&str, impl AsRef<[u8]>)]) -> Json {
    let (project, diagnostics) = load(files);
    assert!(!diagnostics.has_errors(), "{diagnostics}");
    serde_json::from_str(&crate::dump::dump(&project.tables)).unwrap()
}

/// Asserts that a folder gives just these diagnostics of a severity: each a place, and words of its text.
#[track_caller]
fn assert_reports(severity: Severity, files: &[(&str, impl AsRef<[u8]>)], expected: &[(&str, &str)]) {
    let diagnostics = load(files).1;
    let mut found: Vec<_> = diagnostics.iter().filter(|it| it.severity == severity).collect();
    found.sort_by_key(|it| &it.at);
    assert_eq!(found.len(), expected.len(), "{diagnostics}");
    for (diagnostic, (place, words)) in found.iter().zip(expected) {
        let is_expected = diagnostic.at.to_string().ends_with(place) && diagnostic.to_string().contains(words);
        assert!(is_expected, "expected `{words}` at {place}:\n{diagnostics}");
    }
}

#[track_caller]
fn assert_errors(files: &[(&str, impl AsRef<[u8]>)], expected: &[(&str, &str)]) {
    assert_reports(Severity::Error, files, expected);
}

#[track_caller]
fn assert_warnings(files: &[(&str, impl AsRef<[u8]>)], expected: &[(&str, &str)]) {
    assert_reports(Severity::Warning, files, expected);
}

/// An `.ods` file with one tab, `Mobs`, of these rows.
fn ods(rows: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, r#"<office:spreadsheet><table:table table:name="Mobs">{rows}</table:table></office:spreadsheet>"#)
        .unwrap();
    archive.finish().unwrap().into_inner()
}

/// An `.xlsx` file with one tab, `Mobs`, that has this header.
fn xlsx(
    header: &[&str],
    fill: impl FnOnce(&mut rust_xlsxwriter::Worksheet) -> Result<(), rust_xlsxwriter::XlsxError>,
) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    fill(workbook.add_worksheet().set_name("Mobs").unwrap().write_row(0, 0, header.iter().copied()).unwrap()).unwrap();
    workbook.save_to_buffer().unwrap()
}

/// An `.xlsx` file with one of its parts edited.
fn repacked(book: &[u8], part: &str, edit: impl Fn(String) -> String) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for index in 0..old.len() {
        let entry = old.by_index(index).unwrap();
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let xml = read_to_string(entry).unwrap();
        new.start_file(&name, stored).unwrap();
        new.write_all(if name.ends_with(part) { edit(xml) } else { xml }.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}
