//! Seeded random sheets. `PROPTEST_CASES` sets how many.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{assert_errors, dump, load, xlsx};
use crate::table::{IntType, number};

const TYPES: [&str; 18] = [
    "int",
    "ulong",
    "byte",
    "float",
    "double",
    "bool",
    "string",
    "char",
    "duration",
    "Vector2",
    "(int,string)",
    "List<int>",
    "List<List<float>>",
    "List<(Enum<E>,char)>",
    "Enum<E>",
    "Enum<F>",
    "Custom",
    "List<string>",
];
const OPTIONS: [&str; 10] =
    ["", "", "optional", "optional", "server", "client", "ref T optional", "0..", "= 1", "= [1]"];
const PIECES: [&str; 36] = [
    "0",
    "1",
    "2",
    "000",
    "99999999999999999999",
    ",",
    ".",
    "-",
    "e",
    "E+",
    "%",
    "s",
    "ms",
    "[",
    "]",
    "(",
    ")",
    "<",
    ">",
    ":",
    "=",
    "..",
    " ",
    "\u{A0}",
    "\n",
    "\"",
    "#",
    "#N/A",
    "true",
    "A",
    "가",
    "😀",
    "List<",
    "int",
    "ref ",
    "tree",
];

const WORDS: [&str; 28] = [
    "",
    "",
    "id",
    "tree",
    "base",
    "name",
    "type",
    "value",
    "enum",
    "member",
    "x[0]",
    "x[1]",
    "int",
    "int",
    "string",
    "int[]",
    "(list#sep=|),int",
    "s",
    "c",
    "#",
    "-",
    "##var",
    "##type",
    "##",
    "##column",
    "1",
    "2",
    "id:int",
];
const SETTINGS: [&str; 8] = [
    "header = 'names'",
    "header_row = 2",
    "first_row = 3",
    "key = []",
    "types = { id = 'int' }",
    "list_separator = '|'",
    "none = '-'",
    "vertical = true",
];
const CSHARP: [&str; 20] =
    ["1", "31", "A", "<<", "-", "/", "(", ")", ",", "}", "{", "[", "\"", "@\"", "'", "/*", "\\", "\n#", "가", " enum "];

fn junk() -> impl Strategy<Value = String> {
    prop::collection::vec(select(&PIECES[..]), 0..6).prop_map(|pieces| pieces.concat())
}

fn csv(rows: &[Vec<String>]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

/// Whatever the files hold, they give messages, or tables that can be dumped.
fn exercise(files: &[(&str, Vec<u8>)]) {
    let (project, diagnostics) = load(files);
    assert_eq!(diagnostics.to_string().contains("error: "), diagnostics.has_errors());
    if !diagnostics.has_errors() {
        serde_json::from_str::<serde_json::Value>(&crate::dump::dump(&project.tables)).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_cell_is_read_or_refused(ty in select(&TYPES[..]), options in select(&OPTIONS[..]), is_key: bool, cell in junk()) {
        let mut rows = [vec!["id:int".to_owned(), format!("x:{ty}:{options}")], vec!["1".to_owned(), cell]];
        rows.iter_mut().for_each(|row| row.rotate_left(is_key.into()));
        exercise(&[("T.csv", csv(&rows)), ("Enums.csv", "enum,member,value\nE,A,1".into())]);
    }

    #[test]
    fn any_heading_is_read_or_refused(name in junk(), ty in prop_oneof![junk(), select(&TYPES[..]).prop_map(String::from)], options in junk()) {
        exercise(&[("T.csv", csv(&[vec!["id:int".to_owned(), format!("{name}:{ty}:{options}")], vec!["1".to_owned()]]))]);
    }

    #[test]
    fn any_text_is_read_or_refused(
        name in select(&["T.csv", "Enums.csv", "Monsters.A.csv", "Trees.csv"][..]),
        header in select(&["", "id:int,x:string\n", "enum,member,value\n", "id,tree,x\n", "tree,depth,node\n"][..]),
        body in prop::collection::vec(junk(), 0..12),
    ) {
        exercise(&[(name, format!("{header}{}", body.join(",")).into()), ("Monsters.csv", "id,tree".into())]);
    }

    #[test]
    fn any_layout_is_read_or_refused(
        name in select(&["T", "Constants", "Monsters", "Enums"][..]),
        settings in prop::sample::subsequence(&SETTINGS[..], 0..3),
        rows in prop::collection::vec(prop::collection::vec(prop_oneof![9 => select(&WORDS[..]).prop_map(String::from), 1 => junk()], 1..5), 1..6),
    ) {
        let settings = format!("version = 2\n[tables.{name}]\n{}", settings.join("\n"));
        exercise(&[(&format!("{name}.csv"), csv(&rows)), ("bt.toml", settings.into())]);
    }

    #[test]
    fn any_csharp_is_read_or_refused(pieces in prop::collection::vec(select(&CSHARP[..]), 0..16)) {
        let source = format!("enum E {{ A = {}", pieces.concat());
        exercise(&[("T.csv", "id:Enum<E>".into()), ("E.cs", source.into()), ("bt.toml", "enums = 'E.cs'".into())]);
    }

    #[test]
    fn a_json_list_reads_back(items in prop::collection::vec("[a가,\n\"'\\\\\\[\\] ]{0,5}", 0..4)) {
        let rows = [vec!["id:int".to_owned(), "x:List<string>".to_owned()], vec!["1".to_owned(), serde_json::json!(items).to_string()]];
        prop_assert_eq!(&dump(&[("T.csv", csv(&rows))])["T"][0]["x"], &serde_json::json!(items));
    }

    #[test]
    fn a_damaged_workbook_is_read_or_refused(at: prop::sample::Index, byte: u8) {
        static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| xlsx(&["id:int"], |tab| tab.write(1, 0, 1).map(drop)));
        let mut book = SOUND.clone();
        *at.get_mut(&mut book) = byte;
        exercise(&[("G.xlsx", book)]);
    }

    #[test]
    fn text_and_addresses_survive(text in "[a가,;\t\n\" ]{0,8}", blank_lines in 0..4usize, line_end in select(&["\n", "\r\n"][..])) {
        let quoted = text.replace('"', "\"\"");
        let sheet = format!("id:int,x:string\n1,\"{quoted}\"\n{}", "\n".repeat(blank_lines)).replace('\n', line_end);
        prop_assert_eq!(&dump(&[("T.csv", &sheet)])["T"][0]["x"], &text);
        assert_errors(&[("T.csv", sheet + "x")], &[(&format!("!A{}", 3 + blank_lines), "whole number")]);
    }

    #[test]
    fn numbers_read_back(whole: i64, real in prop::num::f64::NORMAL, milliseconds in 0..10_000_000i128, rate in 1..240u32) {
        let digits = whole.unsigned_abs().to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let grouped = format!("{}{}", if whole < 0 { "-" } else { "" }, groups.join(","));
        for text in [format!("{whole}.0"), grouped] {
            prop_assert_eq!(number::int(&text, IntType::I64), Ok(whole.into()));
        }
        prop_assert_eq!(number::double(&format!("{real:e}").replace('.', ",").replace('e', "0000e")).ok(), Some(real));

        let ticks = (milliseconds * i128::from(rate) + 999) / 1000;
        for text in [format!("{milliseconds}ms"), format!("{}.{:03}s", milliseconds / 1000, milliseconds % 1000)] {
            prop_assert_eq!(number::duration(&text, rate), Ok(ticks));
        }
    }
}
