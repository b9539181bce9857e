//! A server that is changed while it runs: `live PORT RECORDING [--paused]`. Port 0 takes any free one.
//!
//! It waits for a client, and prints the fight. Each line of its input is a command:
//!
//! - `reload FILE` takes a file from `bt patch`.
//! - `why` explains the golem.
//! - `step TICKS` plays so many ticks at once, which with `--paused` is all that it plays.

mod connection;
mod server;

use std::error::Error;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use bt_runtime::Roster;

use self::server::Server;

bt_runtime::include_sheets!();

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [port, recording, options @ ..] = &arguments[..] else {
        return Err("usage: live PORT RECORDING [--paused]".into());
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port.parse()?))?;
    println!("listening on port {}", listener.local_addr()?.port());
    let mut server = Server::new(listener.accept()?.0, fs::File::create(recording)?)?;

    let (console, commands) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().map_while(io::Result::ok).try_for_each(|line| console.send(line)));
    let (is_paused, mut next_tick) = (options == ["--paused"], Instant::now());
    loop {
        let patience = if is_paused { Duration::MAX } else { next_tick.saturating_duration_since(Instant::now()) };
        match commands.recv_timeout(patience) {
            Ok(command) => obey(&mut server, &command).unwrap_or_else(|error| println!("{error}")),
            Err(RecvTimeoutError::Timeout) => {
                server.tick()?;
                next_tick += Duration::from_secs(1) / Game::TICK_RATE;
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn obey(server: &mut Server, command: &str) -> Result {
    match command.trim().split_once(' ').unwrap_or((command.trim(), "")) {
        ("reload", file) => server.reload(&fs::read(file)?),
        ("step", ticks) => (0..ticks.parse()?).try_for_each(|_: u32| server.tick()),
        ("why", "") => {
            print!("{}", server.why());
            Ok(())
        }
        _ => Err("the commands are `reload FILE`, `why` and `step TICKS`".into()),
    }
}
