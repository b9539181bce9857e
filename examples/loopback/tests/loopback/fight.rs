//! The Rust server and C# clients, as processes on loopback.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use bt_runtime::wire;
use generated::Game;
use serde_json::Value;
use support::dotnet::Dotnet;
use support::output;

struct Server {
    process: Child,
    log: BufReader<ChildStdout>,
    port: u16,
}

impl Server {
    fn waiting_at(tick: u64) -> Self {
        let mut server = Command::new(env!("CARGO_BIN_EXE_loopback"));
        let mut process = server.args(["0", &tick.to_string()]).stdout(Stdio::piped()).spawn().unwrap();
        let (mut log, mut greeting) = (BufReader::new(process.stdout.take().unwrap()), String::new());
        log.read_line(&mut greeting).unwrap();
        Self { process, log, port: greeting.split_whitespace().last().unwrap().parse().unwrap() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// What a client that joins before tick `join` must print: what was playing and from which frame, then every event.
fn expected(log: &str, join: u64) -> (BTreeSet<String>, Vec<&str>) {
    let (mut playing, mut later) = (BTreeSet::new(), Vec::new());
    for line in log.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let tick: u64 = words[0].parse().unwrap();
        match words[1..] {
            _ if tick >= join => later.push(line),
            [agent, "start", action, _] => assert!(playing.insert((agent, action, tick))),
            [agent, "done" | "fail" | "cancel", action, frame] => {
                assert!(playing.remove(&(agent, action, tick - frame.parse::<u64>().unwrap())));
            }
            _ => {}
        }
    }
    let resumed = |(agent, action, start)| format!("{} {agent} start {action} {}", join - 1, join - 1 - start);
    (playing.into_iter().map(resumed).collect(), later)
}

#[test]
fn clients_follow_the_fight_frame_for_frame() {
    let Some(dotnet) = Dotnet::find("clients_follow_the_fight_frame_for_frame") else { return };
    let example = Path::new(env!("CARGO_MANIFEST_DIR"));
    let client = dotnet.build(&example.join("client/Client.csproj"));
    let actions = std::fs::read(example.join("../../generated/client/Resources/BtTables/Actions.json")).unwrap();
    let actions: Value = serde_json::from_slice(&actions).unwrap();

    for join in [0, 20, 200] {
        let mut server = Server::waiting_at(join);
        let seen = output(dotnet.run(&client).arg(server.port.to_string()));
        let log = std::io::read_to_string(&mut server.log).unwrap();
        for kind in ["start", "mark", "done", "cancel", "despawn"] {
            assert!(log.contains(kind), "the fight has no {kind}");
        }

        let (playing, later) = expected(&log, join);
        let events: Vec<_> = seen.lines().map(|line| line.split(" | ").next().unwrap()).collect();
        assert!(join == 0 || playing.len() >= 3, "too little plays on tick {join}: {playing:?}");
        assert_eq!(events[..playing.len()].iter().map(|&it| it.to_owned()).collect::<BTreeSet<_>>(), playing);
        assert_eq!(events[playing.len()..], later);

        for (event, animation) in seen.lines().filter_map(|line| line.split_once(" | ")) {
            let id = event.split(' ').nth(3).unwrap();
            let row = actions["rows"].as_array().unwrap().iter().find(|row| row[0] == id).unwrap();
            let length = row[2].as_u64().map(|frames| frames.to_string()).unwrap_or_default();
            assert_eq!(animation, format!("trigger {}, length {length}", row[1].as_str().unwrap()));
        }
    }
}

#[test]
fn a_stale_client_gets_the_servers_hello_and_nothing_more() {
    let server = Server::waiting_at(0);
    let framed = |message: Vec<u8>| [vec![message.len() as u8, 0], message].concat();
    let mut stale = wire::hello::<Game>();
    stale[2] ^= 1;
    let (mut client, mut answer) = (TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap(), Vec::new());
    client.write_all(&framed(stale)).unwrap();
    client.read_to_end(&mut answer).unwrap();
    assert_eq!(answer, framed(wire::hello::<Game>()));
}
