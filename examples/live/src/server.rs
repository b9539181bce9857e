//! A golem against a scripted player, with one client and a recording.

use std::fs::File;
use std::io::Write;
use std::net::TcpStream;

use bt_runtime::live::Keep;
use bt_runtime::wire::{self, Record};
use bt_runtime::{EventKind, World};

use crate::connection::{receive, send};
use crate::{Context, Game, Leaves, Monster, Result};

pub struct Server {
    world: World<Game>,
    room: Room,
    client: TcpStream,
    recording: File,
    /// What the client is told with the next tick.
    news: Vec<Record<Game>>,
}

/// What the golem's Rust sees. A recording keeps its answers, so a replay needs none of it.
struct Room {
    is_gate_open: bool,
}

impl Leaves for Room {
    fn path_is_clear(&self, _: &Context<Self>) -> bool {
        self.is_gate_open
    }
}

impl Server {
    pub fn new(mut client: TcpStream, recording: File) -> Result<Self> {
        let mut world = World::new(7);
        world.start_recording(Keep::UntilSaved);
        world.record_all(Monster::Golem);
        client.set_nodelay(true)?;
        send(&mut client, &wire::hello_with::<Game>(world.client_hash()))?;
        wire::check_hello_with::<Game>(&receive(&mut client)?, world.client_hash())?;
        Ok(Self { world, room: Room { is_gate_open: false }, client, recording, news: Vec::new() })
    }

    pub fn reload(&mut self, patch: &[u8]) -> Result {
        let report = self.world.reload(patch)?;
        self.news.extend(report.client_changed.then(|| Record::Numbers { hash: self.world.client_hash() }));
        println!("{report}");
        Ok(())
    }

    pub fn why(&self) -> String {
        self.world.ids().filter_map(|id| self.world.why(id, &self.room)).collect()
    }

    pub fn tick(&mut self) -> Result {
        let tick = self.world.now();
        if self.world.is_empty() {
            let golem = self.world.spawn(Monster::Golem);
            self.news.extend(self.world.agent(golem).iter().flat_map(|golem| wire::enter(golem, &self.room)));
        }
        self.play_the_player(tick);
        self.world.tick(&self.room);
        for event in self.world.drain_events() {
            match event.kind {
                EventKind::Start { action } => println!("{tick} start {action} 0"),
                EventKind::Done { action, frame } => println!("{tick} done {action} {frame}"),
                EventKind::Cancel { action, frame } => println!("{tick} cancel {action} {frame}"),
                _ => {}
            }
            self.news.push(event.into());
        }
        let mut message = Vec::new();
        wire::write_tick(tick, self.news.drain(..), &mut message);
        send(&mut self.client, &message)?;
        Ok(self.recording.write_all(&self.world.save_recording())?)
    }

    /// Opens the gate, comes closer, and strikes every two seconds.
    fn play_the_player(&mut self, tick: u64) {
        self.room.is_gate_open = tick >= 10;
        self.world.pool(Monster::Golem).update(|_, golem| {
            golem.distance = (golem.distance - 0.25).max(2.0);
            if tick % 60 == 29 {
                (golem.hit, golem.hp) = (true, golem.hp - 25);
            }
        });
    }
}
