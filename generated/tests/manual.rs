//! The timelines in the docs, in which `...` stands for anything.

use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn page(path: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/{path}")).unwrap()
}

/// `shown` runs to the end of its code block.
fn assert_prints(arguments: &str, shown: &str) {
    let mut game = Command::new(env!("CARGO_BIN_EXE_generated"));
    let printed = game.args(arguments.split_whitespace()).current_dir(ROOT).output().unwrap().stdout;
    let printed = String::from_utf8(printed).unwrap();
    for part in shown.split_once("```").unwrap().0.split("...") {
        assert!(printed.contains(part.trim()), "no\n{part}\nin what `{arguments}` prints:\n{printed}");
    }
}

#[test]
fn each_command_prints_what_the_reference_shows() {
    let page = page("docs/workbench.md");
    // A game's binary has the commands of `bt`. One with `--against` needs an edit to compare.
    let examples: Vec<_> = page.split("```sh\nbt ").skip(1).filter(|it| !it.starts_with("balance --against")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (arguments, shown) = example.split_once("\n```\n\n```text\n").unwrap();
        assert_prints(arguments.split('#').next().unwrap(), shown);
    }
}

#[test]
fn the_boss_fights_as_the_readme_shows() {
    assert_prints("", page("README.md").split_once("```text\n").unwrap().1);
}
