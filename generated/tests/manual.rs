//! The examples in the workbench's reference, in which `...` stands for anything.

use std::process::Command;

#[test]
fn each_command_prints_what_the_reference_shows() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let page = std::fs::read_to_string(format!("{root}/docs/workbench.md")).unwrap();
    let examples: Vec<_> = page.split("```sh\ncargo run -- ").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (arguments, rest) = example.split_once("\n```\n\n```text\n").unwrap();
        let mut game = Command::new(env!("CARGO_BIN_EXE_generated"));
        let printed =
            String::from_utf8(game.args(arguments.split(' ')).current_dir(root).output().unwrap().stdout).unwrap();
        for part in rest.split_once("```").unwrap().0.split("...") {
            assert!(printed.contains(part.trim()), "no\n{part}\nin what `{arguments}` prints:\n{printed}");
        }
    }
}
