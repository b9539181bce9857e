//! `bt watch`: its terminal and its server. `tests/workbench/page` tests the page in a browser.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use bt_live::recording::{Recorder, StepKind};
use bt_rules::interpreter::{Agent, Output, Program};
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;
use serde_json::{Value, json};

use crate::{BAD_ITEMS, Desk, ITEMS, assert_mentions};

/// Takes Cargo's place, and says its arguments.
const CARGO: &str = r#"#!/bin/sh
echo "$*" >&2
case "$*" in
metadata*) cat metadata.json;;
*test) test ! -e sheets/scenarios/failing.csv;;
esac
"#;

struct Watcher {
    child: Child,
    lines: Receiver<String>,
    /// As in `127.0.0.1:4000`.
    host: String,
}

impl Watcher {
    /// Only a desk that has a file `cargo` has a compiler.
    fn start(desk: &Desk, arguments: &[&str]) -> Self {
        _ = fs::set_permissions(desk.path("cargo"), fs::Permissions::from_mode(0o755));
        let mut command = desk.command(&[&["watch"], arguments].concat());
        let mut child = command.env("CARGO", desk.path("cargo")).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let host = said.next().unwrap().split('/').nth(2).unwrap().to_owned();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || said.for_each(|line| _ = sender.send(line)));
        Self { child, lines, host }
    }

    /// The messages up to the end of the next round.
    fn round(&self) -> String {
        let mut messages = String::new();
        while !messages.contains("Watching") {
            messages += &(self.lines.recv_timeout(Duration::from_secs(60)).expect(&messages) + "\n");
        }
        messages
    }

    fn request(&self, line: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        io::read_to_string(stream).unwrap()
    }

    /// The first replay of the monster that the page opens at.
    fn replay(&self) -> Value {
        let response = self.request("GET /game", &format!("Host: {}", self.host));
        let game: Value = serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
        game["monsters"][0]["replays"][0].clone()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn starter() -> Desk {
    let desk = Desk::with(&[]);
    desk.bt(0, &["new", "."]);
    desk
}

#[test]
fn it_follows_saves_and_outlives_errors() {
    let desk = Desk::with(&[("Cargo.toml", ""), ("cargo", CARGO), ("sheets/Items.csv", BAD_ITEMS)]);
    let watcher = Watcher::start(&desk, &["--", "--monster", "Imp"]);
    let first = watcher.round();
    assert_mentions(&first, &["twenty", "The sheets have errors"]);
    assert!(!first.contains("build"));

    desk.write("sheets/~$Items.xlsx", "Excel has it open");
    assert!(watcher.lines.recv_timeout(Duration::from_millis(700)).is_err());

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

#[test]
fn of_two_binaries_it_runs_the_workbench() {
    let sources = [("src/main.rs", "fn main() {}"), ("src/bin/play.rs", "bt_runtime::sim::main::<Game, _>(&())")];
    let desk = Desk::with(&[("Cargo.toml", ""), ("cargo", CARGO), ("sheets/Items.csv", ITEMS), sources[0], sources[1]]);
    let binary = |name, file| json!({ "name": name, "kind": ["bin"], "src_path": desk.path(file) });
    let targets = [binary("server", sources[0].0), binary("play", sources[1].0)];
    let package = json!({ "manifest_path": desk.path("Cargo.toml"), "targets": targets });
    desk.write("metadata.json", &json!({ "packages": [package] }).to_string());
    assert_mentions(&Watcher::start(&desk, &[]).round(), &["run --quiet --bin play -- test\n"]);
}

#[test]
fn it_needs_no_compiler_and_marks_the_first_difference() {
    let desk = starter();
    desk.write("Cargo.toml", "");
    let watcher = Watcher::start(&desk, &["--out", "page.html"]);
    assert_mentions(&watcher.round(), &["The scenarios pass."]);
    assert_mentions(&desk.read("page.html"), &["GolemFight"]);
    assert_eq!(watcher.replay()["difference"], Value::Null);

    desk.write("sheets/Actions.csv", &desk.read("sheets/Actions.csv").replace("Smash,40,25", "Smash,40,15"));
    assert_mentions(&watcher.round(), &["expected `Smash` on tick 36", "A scenario fails."]);
    let replay = watcher.replay();
    assert_eq!(replay["difference"]["tick"], 27);

    desk.write("sheets/Actions.csv", &desk.read("sheets/Actions.csv").replace("Smash,40", "Smash,forty"));
    assert_mentions(&watcher.round(), &["forty", "The sheets have errors."]);
    assert_eq!(watcher.replay(), replay);
}

/// The starter's golem from tick 20, in its first Smash, to tick 199.
fn recording(desk: &Desk) -> Vec<u8> {
    let model = Project::load(&desk.path("sheets"), &mut Diagnostics::default()).model.unwrap();
    let (mut agent, mut recorder) = (Agent::new(&Program::new(&model.into(), 0).into(), 1), Recorder::new(0, None));
    (0..20).for_each(|_| _ = agent.tick(&mut (), &mut Output::default()));
    for _ in 20..200 {
        let mut out = Output::default();
        recorder.begin_step(7, &agent.program, &agent.variables, || agent.clone());
        agent.tick(&mut (), &mut out);
        recorder.end_step(7, &agent.variables, StepKind::Tick, out.events.into_iter());
        recorder.end_tick();
    }
    recorder.save()
}

#[test]
fn it_follows_a_recording_while_that_is_written() {
    let desk = starter();
    let bytes = recording(&desk);
    desk.write("sheets/Actions.csv", &desk.read("sheets/Actions.csv").replace("Smash,40", "Smash,30"));
    for (arguments, difference) in [(&["boss.btr"][..], Value::Null), (&["--recording", "boss.btr"], json!(42))] {
        let mut file = fs::File::create(desk.path("boss.btr")).unwrap();
        let watcher = Watcher::start(&desk, arguments);
        watcher.round();
        let grown = |from: u64| {
            let mut replays = (0..600).map(|_| watcher.replay()).inspect(|_| thread::sleep(Duration::from_millis(100)));
            replays.find(|it| it["recorded"] == true && it["ticks"].as_u64() > Some(from)).unwrap()
        };
        let (most, rest) = bytes.split_at(bytes.len() - 100);
        file.write_all(most).unwrap();
        let ticks = grown(0)["ticks"].as_u64().unwrap();
        assert!(ticks < 200);
        file.write_all(rest).unwrap();
        let whole = grown(ticks);
        assert_eq!(
            [&whole["first"], &whole["ticks"], &whole["difference"]["tick"]],
            [&json!(20), &json!(200), &difference]
        );
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let desk = starter();
    let watcher = Watcher::start(&desk, &[]);
    watcher.round();
    let (host, port) = (&watcher.host, watcher.host.strip_prefix("127.0.0.1:").unwrap());
    let cases = [
        ("GET /game", format!("Host: {host}"), "200"),
        ("GET /game", format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), "200"),
        ("GET /", format!("Host: {host}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: navigate"), "200"),
        ("GET /game", format!("Host: other.example:{port}"), "403"),
        ("GET /status", format!("Host: localhost.other.example:{port}"), "403"),
        ("GET /game", "Accept: */*".into(), "403"),
        ("GET /game", format!("Host: {host}\r\nOrigin: http://other.example"), "403"),
        ("GET /game", format!("Host: {host}\r\nOrigin: null"), "403"),
        ("GET /game", format!("Host: {host}\r\nSec-Fetch-Site: same-site"), "403"),
        ("GET /sheets/Monsters.csv", format!("Host: {host}"), "404"),
        ("POST /game", format!("Host: {host}"), "400"),
    ];
    for (line, headers, status) in cases {
        let response = watcher.request(line, &headers);
        assert_eq!(&response["HTTP/1.1 ".len()..][..3], status, "{line}\n{headers}");
        assert!(status == "200" || !response.contains("Golem"));
    }
}
