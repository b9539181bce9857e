//! Plays the sample boss fight to C# clients on this machine, and prints its events.
//!
//! `loopback PORT TICK...` waits for one more client before each TICK. Port 0 takes any free one.

use std::error::Error;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use bt_runtime::wire::{self, Record};
use bt_runtime::{AgentId, Event, EventKind, Named, World};
use generated::{Game, Monster};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<u16> = std::env::args().skip(1).map(|it| it.parse()).collect::<Result<_, _>>()?;
    let (&port, joins) = arguments.split_first().ok_or("usage: loopback PORT TICK...")?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    println!("listening on port {}", listener.local_addr()?.port());

    let mut world = World::<Game>::new(7);
    world.spawn(Monster::Ogre);
    world.spawn(Monster::Sentry);
    let mut clients = Vec::new();
    while !world.is_empty() {
        let tick = world.now();
        for _ in joins.iter().filter(|&&join| u64::from(join) == tick) {
            match welcome(listener.accept()?.0, &world) {
                Ok(client) => clients.push(client),
                Err(why) => eprintln!("turned a client away: {why}"),
            }
        }

        let mut records = Vec::new();
        if tick == 120 {
            let grunt = world.spawn(Monster::Grunt);
            records.extend(introduce(&world, grunt));
        }
        fight(&mut world);
        world.tick(&());
        records.extend(world.drain_events().inspect(|event| print(tick, event)).map(Record::from));

        if !records.is_empty() {
            let message = message(tick, records);
            clients.retain_mut(|client| send(client, &message).is_ok());
        }
    }
    Ok(())
}

/// Shakes hands, and tells a new client what the last tick left everyone playing.
fn welcome(mut client: TcpStream, world: &World<Game>) -> Result<TcpStream, Box<dyn Error>> {
    client.set_nodelay(true)?;
    send(&mut client, &wire::hello::<Game>())?;
    wire::check_hello::<Game>(&receive(&mut client)?)?;
    let everyone = world.ids().flat_map(|id| introduce(world, id));
    send(&mut client, &message(world.now().saturating_sub(1), everyone))?;
    Ok(client)
}

fn introduce(world: &World<Game>, id: AgentId) -> impl Iterator<Item = Record<Game>> {
    world.agent(id).into_iter().flat_map(|agent| wire::enter(&agent, &()))
}

fn message(tick: u64, records: impl IntoIterator<Item = Record<Game>>) -> Vec<u8> {
    let mut message = Vec::new();
    wire::write_tick(tick, records, &mut message);
    message
}

/// The player walks up to the monsters, and hits each of them now and then.
fn fight(world: &mut World<Game>) {
    let swings = world.now() % 25 == 24;
    for id in world.ids().collect::<Vec<_>>() {
        let damage = if world.monster(id) == Some(Monster::Ogre) { 130 } else { 15 };
        world.update(id, |blackboard| {
            blackboard.distance = (blackboard.distance - 0.25).clamp(2.0, 26.0);
            if swings {
                blackboard.hit = true;
                blackboard.hp -= damage;
            }
        });
    }
}

fn print(tick: u64, event: &Event<Game>) {
    let what = match event.kind {
        EventKind::Start { action } => format!("start {} 0", action.name()),
        EventKind::Mark { action, frame, mark } => format!("mark {} {frame} {}", action.name(), mark.name()),
        EventKind::Done { action, frame } => format!("done {} {frame}", action.name()),
        EventKind::Fail { action, frame } => format!("fail {} {frame}", action.name()),
        EventKind::Cancel { action, frame } => format!("cancel {} {frame}", action.name()),
        EventKind::Despawn => "despawn".to_owned(),
        _ => return,
    };
    println!("{tick} {:x} {what}", event.agent.to_bits());
}

/// TCP has no messages, so each goes after its length.
fn send(stream: &mut TcpStream, message: &[u8]) -> io::Result<()> {
    let length = u16::try_from(message.len()).map_err(io::Error::other)?;
    stream.write_all(&[&length.to_le_bytes(), message].concat())
}

fn receive(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let mut message = vec![0; u16::from_le_bytes(length).into()];
    stream.read_exact(&mut message)?;
    Ok(message)
}
