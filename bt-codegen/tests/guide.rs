//! Follows the designer's guide: saves its sheets, runs its commands, and compares what they print.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[derive(Debug, PartialEq)]
enum Step {
    /// A table under a line that is its path in bold.
    Save { path: String, rows: Vec<Vec<String>> },
    /// A line of an `sh` block, and the `text` block after it, in which `...` stands for anything.
    Run { command: String, prints: String },
}

fn steps(page: &str) -> Vec<Step> {
    let text = fs::read_to_string(Path::new(CHECKOUT).join("docs").join(page)).unwrap();
    let (mut lines, mut steps) = (text.lines(), Vec::new());
    while let Some(line) = lines.next() {
        let block = lines.by_ref().take_while(|line| *line != "```");
        if line == "```sh" {
            steps.extend(block.map(|command| Step::Run { command: command.into(), prints: String::new() }));
        } else if line == "```text" {
            let Some(Step::Run { prints, .. }) = steps.last_mut() else { panic!("{page} has output with no command") };
            *prints = Vec::from_iter(block).join("\n");
        } else if let Some(path) = line.strip_prefix("**`").and_then(|line| line.strip_suffix("`**")) {
            let table = block.skip(1).map_while(|row| row.strip_prefix('|')?.strip_suffix('|'));
            let cells = |row: &str| row.split('|').map(|cell| cell.trim().into()).collect();
            let rows = table.filter(|row| !row.starts_with("---")).map(cells).collect();
            steps.push(Step::Save { path: path.into(), rows });
        }
    }
    steps
}

#[test]
fn both_languages_have_the_same_examples() {
    assert_eq!(steps("guide.ko.md"), steps("guide.md"));
}

#[test]
fn the_guide_leads_where_it_says() {
    let desk = tempfile::TempDir::with_prefix("내 작업 ").unwrap();
    let mut folder = desk.path().to_owned();
    for step in steps("guide.md") {
        match step {
            Step::Save { path, rows } => save_as_excel_does(&folder.join(path), &rows),
            Step::Run { command, prints } => match Vec::from_iter(command.split(' '))[..] {
                ["cd", name] => folder.push(name),
                ["bt", "watch", "--open"] => assert_shows(&first_round_of_watch(&folder), &prints),
                ref words => run(words, &folder, &prints),
            },
        }
    }
    run(&["bt", "test"], &folder, "3 passed, 0 failed");
}

fn save_as_excel_does(path: &Path, rows: &[Vec<String>]) {
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    rows.iter().for_each(|row| csv.write_record(row).unwrap());
    fs::write(path, csv.into_inner().unwrap()).unwrap();
}

fn command(words: &[&str], folder: &Path) -> Command {
    assert_eq!(words[0], "bt", "a designer has no other program");
    let mut command = Command::new(env!("CARGO_BIN_EXE_bt"));
    command.args(&words[1..]).current_dir(folder);
    command
}

fn run(words: &[&str], folder: &Path, prints: &str) {
    let output = command(words, folder).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.success(), !prints.starts_with("error"), "{words:?}:\n{said}");
    assert!(!said.contains("warning"), "{words:?}:\n{said}");
    assert_shows(&said, prints);
}

fn first_round_of_watch(folder: &Path) -> String {
    let mut watch = command(&["bt", "watch"], folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stderr.take().unwrap()).lines().map_while(Result::ok);
    let summary = lines.find(|line| line.contains("Watching"));
    watch.kill().and_then(|()| watch.wait()).unwrap();
    summary.unwrap()
}

fn assert_shows(said: &str, excerpt: &str) {
    let mut rest = said;
    for part in excerpt.split("...").map(str::trim) {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("the guide shows\n{part}\nbut this came:\n{said}")).1;
    }
}
