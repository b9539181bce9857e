//! Fights that go the same way in either build, as text.

use bt_live::recording::{Recording, Replay};
use bt_rules::Value;
use bt_rules::interpreter::{Event, Output};
use bt_rules::model::Model;
use bt_rules::random::mix;
use bt_runtime::{AgentId, EventKind, Named, PackId, Playable, Roster, World};
use reloads::Weather;

/// An event, and the tick of its world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub tick: u64,
    pub agent: u64,
    /// Such as `cancel Slam 8`.
    pub text: String,
}

/// `count` of each monster. Every three in a row are a pack.
pub fn populate<G: Roster>(world: &mut World<G>, count: usize) {
    for number in 0..count * G::Monster::ALL.len() {
        let id = world.spawn(G::Monster::ALL[number % G::Monster::ALL.len()]);
        world.set_pack(id, Some(PackId(number as u64 / 3)));
    }
}

/// The players move and strike, by a hash of the tick and the agent. Then the world ticks.
pub fn turn<G: Playable<Weather>>(world: &mut World<G>) -> Vec<Line> {
    let (tick, number) = (world.now(), |name| G::VARIABLES.iter().position(|it| it.name == name).unwrap());
    for id in Vec::from_iter(world.ids()) {
        let luck = mix(mix(1, tick), id.to_bits());
        world.update(id, |blackboard| {
            if luck.is_multiple_of(11) {
                G::set(blackboard, number("distance"), Value::Float((luck >> 8 & 15) as f32 * 0.7));
            }
            if let (0, Some(Value::Int(hp))) = ((luck >> 16) % 13, G::get(blackboard, number("hp"))) {
                G::set(blackboard, number("hp"), Value::Int(hp - (luck >> 32 & 7) as i32));
                G::set(blackboard, number("hit"), Value::Bool(true));
            }
        });
    }
    self::tick(world)
}

pub fn turns<G: Playable<Weather>>(world: &mut World<G>, count: usize) -> Vec<Line> {
    (0..count).flat_map(|_| turn(world)).collect()
}

/// A tick with no players.
pub fn tick<G: Playable<Weather>>(world: &mut World<G>) -> Vec<Line> {
    let tick = world.now();
    world.tick(&weather(tick));
    world.drain_events().map(|event| Line { tick, agent: event.agent.to_bits(), text: describe(event.kind) }).collect()
}

pub fn weather(tick: u64) -> Weather {
    Weather { is_clear: !mix(2, tick / 5).is_multiple_of(3) }
}

pub fn of(lines: &[Line], id: AgentId) -> Vec<Line> {
    lines.iter().filter(|line| line.agent == id.to_bits()).cloned().collect()
}

pub fn describe<G: Roster>(kind: EventKind<G>) -> String {
    match kind {
        EventKind::Start { action } => format!("start {} 0", action.name()),
        EventKind::Mark { action, frame, mark } => format!("mark {} {frame} {}", action.name(), mark.name()),
        EventKind::Done { action, frame } => format!("done {} {frame}", action.name()),
        EventKind::Fail { action, frame } => format!("fail {} {frame}", action.name()),
        EventKind::Cancel { action, frame } => format!("cancel {} {frame}", action.name()),
        EventKind::Speed { action, percent } => format!("speed {} {percent}", action.name()),
        EventKind::Sync { word, bits } => format!("sync {word} {bits}"),
        _ => "despawn".into(),
    }
}

fn describe_replayed(model: &Model, event: Event) -> String {
    let name = |action: usize| &model.actions[action].name;
    match event {
        Event::Start { action } => format!("start {} 0", name(action)),
        Event::Mark { action, frame, mark } => format!("mark {} {frame} {}", name(action), model.marks[mark]),
        Event::Done { action, frame } => format!("done {} {frame}", name(action)),
        Event::Fail { action, frame } => format!("fail {} {frame}", name(action)),
        Event::Cancel { action, frame } => format!("cancel {} {frame}", name(action)),
        Event::Speed { action, percent } => format!("speed {} {percent}", name(action)),
        Event::Sync { word, bits } => format!("sync {word} {bits}"),
        Event::Despawn => "despawn".into(),
    }
}

/// What the interpreter makes of a recording, take by take, without looking at its events.
pub fn replay(recording: &Recording) -> Vec<Line> {
    let mut lines = Vec::new();
    for take in &recording.takes {
        let (mut replay, mut tick) = (Replay::new(take), take.world_tick);
        for step in &take.steps {
            let mut out = Output::default();
            replay.step(step, &mut out, |_| ());
            let line = |&event| Line { tick, agent: take.agent, text: describe_replayed(&take.model, event) };
            lines.extend(out.events.iter().map(line));
            tick += u64::from(step.kind.is_tick());
        }
    }
    by_agent(lines)
}

pub fn by_agent(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort_by_key(|line| line.agent);
    lines
}

/// Like `assert_eq`, but shows only the first difference.
#[track_caller]
pub fn assert_same(left: &[Line], right: &[Line]) {
    assert!(!left.is_empty());
    let first = (0..left.len().max(right.len())).find(|&index| left.get(index) != right.get(index));
    if let Some(index) = first {
        panic!(
            "after {:#?}\ncome {:?}\nand {:?}",
            &left[index.saturating_sub(3)..index],
            left.get(index),
            right.get(index)
        );
    }
}
