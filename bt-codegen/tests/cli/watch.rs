//! `bt watch`, with a script in Cargo's place that records its arguments.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crate::{BAD_ITEMS, Desk, ITEMS, assert_mentions};

const CARGO: &str = "#!/bin/sh\necho \"$*\" >&2\ncase \"$*\" in *test) test ! -e sheets/scenarios/failing.csv;; esac\n";

struct Watcher(Child, Receiver<String>);

impl Watcher {
    fn start(desk: &Desk) -> Self {
        let mut command = desk.command(&["watch", "--", "--monster", "Imp"]);
        let mut child = command.env("CARGO", desk.path("cargo")).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || lines.for_each(|line| _ = sender.send(line)));
        Self(child, receiver)
    }

    /// The messages up to the end of the next round.
    fn round(&self) -> String {
        let mut messages = String::new();
        while !messages.contains("Watching") {
            messages += &(self.1.recv_timeout(Duration::from_secs(60)).expect(&messages) + "\n");
        }
        messages
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn it_follows_saves_and_outlives_errors() {
    let desk = Desk::with(&[("Cargo.toml", ""), ("cargo", CARGO), ("sheets/Items.csv", BAD_ITEMS)]);
    fs::set_permissions(desk.path("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let watcher = Watcher::start(&desk);
    let first = watcher.round();
    assert_mentions(&first, &["twenty", "The sheets have errors"]);
    assert!(!first.contains("build"));

    desk.write("sheets/~$Items.xlsx", "Excel has it open");
    assert!(watcher.1.recv_timeout(Duration::from_millis(700)).is_err());

    // Excel writes a temporary file, and swaps it for the old one.
    desk.write("sheets/8F3A1C00", ITEMS);
    fs::rename(desk.path("sheets/Items.csv"), desk.path("sheets/5D2E.tmp")).unwrap();
    fs::rename(desk.path("sheets/8F3A1C00"), desk.path("sheets/Items.csv")).unwrap();
    fs::remove_file(desk.path("sheets/5D2E.tmp")).unwrap();
    let commands = "build\nrun --quiet -- test\nrun --quiet -- view --out view.html --monster Imp\n";
    assert_mentions(&watcher.round(), &[commands, "The scenarios pass"]);

    desk.write("sheets/scenarios/failing.csv", "tick\n");
    assert_mentions(&watcher.round(), &[commands, "A scenario fails, and view.html is up to date"]);
}
