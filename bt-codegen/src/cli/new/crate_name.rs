//! A package name for any folder name.

use bt_sheets::ident;

use super::source::CRATES;

/// Names that Cargo, Windows or the command have taken.
const TAKEN: &str = "alloc aux bt build con core deps examples incremental nul prn proc-macro std test";

pub fn from_folder(folder: &str) -> String {
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').map(|word| word.trim_matches('_'));
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_ascii_lowercase();
    // Cargo adds to the name to make file names, which have a limit.
    name.truncate(64);
    while name.contains("__") {
        name = name.replace("__", "_");
    }
    match name.as_str() {
        "" => "game".to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) || is_reserved(name) => format!("game-{name}"),
        _ => name,
    }
}

fn is_reserved(name: &str) -> bool {
    let is_device = matches!(name.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    let is_keyword = ident::snake(name) != name.replace('-', "_");
    is_device || is_keyword || TAKEN.split(' ').chain(CRATES).any(|taken| taken == name.replace('_', "-"))
}

#[test]
fn every_folder_gives_a_valid_name() {
    let cases = [
        ("my_game", "my_game"),
        ("My Game (2)", "my-game-2"),
        ("내 게임", "game"),
        ("보스 raid.v2", "raid-v2"),
        ("__a__b", "a_b"),
        ("3d", "game-3d"),
        ("match", "game-match"),
        ("Self", "game-self"),
        ("test", "game-test"),
        ("COM1", "game-com1"),
        ("bt_runtime", "game-bt_runtime"),
    ];
    for (folder, name) in cases {
        assert_eq!(from_folder(folder), name);
    }
}
