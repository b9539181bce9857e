//! Random edits are reloaded at random ticks. `RELOAD_SEEDS` sets how many fights there are.

use std::collections::BTreeMap;
use std::sync::Arc;

use bt_live::recording::Recording;
use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Formula, Model};
use bt_rules::timing::Speed;
use bt_runtime::live::Keep;
use bt_runtime::{AgentId, Named, OnChange, World};
use fastrand::Rng;
use reloads::before::{Game, Monster};

use crate::edits::edit;
use crate::fight::{Line, assert_same, by_agent, populate, replay, turn, turns, weather};
use crate::sheets::{Sheets, model};

#[test]
fn locks_hold_every_start_ends_once_and_recordings_replay() {
    let mut ends_across_a_reload = 0;
    for seed in 0..std::env::var("RELOAD_SEEDS").map_or(8, |it| it.parse().unwrap()) {
        println!("seed {seed}");
        let (mut rng, mut sheets) = (Rng::with_seed(seed), Sheets::of("before"));
        let mut ledger = Ledger { models: vec![model(&sheets.patch())], ..Ledger::default() };
        // Neither recording nor a snapshot is to change anything, so one world has each.
        let mut worlds = [World::<Game>::new(seed), World::new(seed)];
        worlds[seed as usize % 2].force_columns();
        worlds[0].start_recording(Keep::UntilSaved);
        Monster::ALL.iter().for_each(|&monster| worlds[0].record_all(monster));
        worlds.iter_mut().for_each(|world| populate(world, 4));
        let mut lines = Vec::new();
        for _ in 0..300 {
            if rng.u8(..15) == 0 {
                let patch = if rng.u8(..6) == 0 { Sheets::of("before").patch() } else { edit(&mut sheets, &mut rng) };
                worlds.iter_mut().for_each(|world| _ = world.reload(&patch).unwrap());
                ledger.models.push(model(&patch));
            }
            if rng.u8(..25) == 0 {
                let monster = *rng.choice(Monster::ALL).unwrap();
                worlds.iter_mut().for_each(|world| _ = world.spawn(monster));
            }
            if let Some(patch) = worlds[1].patch().filter(|_| rng.u8(..6) == 0) {
                worlds[1] = World::restore_with(&patch, &worlds[1].snapshot(), OnChange::Refuse).unwrap();
                if seed % 2 == 1 {
                    worlds[1].force_columns();
                }
            }
            ledger.monsters.extend(worlds[1].ids().map(|id| (id.to_bits(), worlds[1].monster(id).unwrap())));
            if let Some(id) = rng.choice(Vec::from_iter(worlds[1].ids())).filter(|_| rng.u8(..40) == 0) {
                worlds.iter_mut().for_each(|world| assert!(world.despawn(id, &weather(0))));
            }
            let [recorded, plain] = worlds.each_mut().map(turn);
            assert_eq!(recorded, plain);
            plain.iter().for_each(|line| ledger.book(line, &worlds[1]));
            ledger.audit(&worlds[1]);
            lines.extend(plain);
        }
        assert_same(&replay(&Recording::read(&worlds[0].save_recording()).unwrap()), &by_agent(lines));
        turns(&mut worlds[1], 150);
        assert!(!worlds[1].ids().any(|id| is_on_earlier_sheets(&worlds[1], id)));
        ends_across_a_reload += ledger.ends_across_a_reload;
    }
    assert!(ends_across_a_reload > 100, "{ends_across_a_reload}");
}

fn is_on_earlier_sheets(world: &World<Game>, id: AgentId) -> bool {
    world.why(id, &weather(0)).is_none_or(|why| why.contains("the sheets from before the reload"))
}

/// Knows the events and the sheets, and nothing of the agents' state.
#[derive(Default)]
struct Ledger {
    /// Each that the worlds have had.
    models: Vec<Arc<Model>>,
    monsters: BTreeMap<u64, Monster>,
    playing: Vec<Play>,
    speed: Option<Speed>,
    ends_across_a_reload: usize,
}

struct Play {
    agent: u64,
    action: String,
    since: u64,
    speed: Speed,
    /// The number of the latest sheets at its start. An agent that waits for a lock may still have had earlier ones.
    sheets: usize,
    on_earlier_sheets: bool,
}

impl Ledger {
    fn book(&mut self, line: &Line, world: &World<Game>) {
        let words = Vec::from_iter(line.text.split(' '));
        let (id, latest) = (AgentId::from_bits(line.agent), self.models.len() - 1);
        match words[..] {
            ["speed", _, percent] => self.speed = Speed::from_percent(percent.parse().unwrap()),
            ["start", action, _] => self.playing.push(Play {
                agent: line.agent,
                action: action.into(),
                since: line.tick,
                speed: self.speed.take().unwrap_or(Speed::NORMAL),
                sheets: latest,
                on_earlier_sheets: is_on_earlier_sheets(world, id),
            }),
            [verb @ ("done" | "fail" | "cancel"), action, frame] => {
                let frame: u32 = frame.parse().unwrap();
                let is_it =
                    |it: &Play| (it.agent, &*it.action, it.since + u64::from(frame)) == (line.agent, action, line.tick);
                let play = self
                    .playing
                    .remove(self.playing.iter().position(is_it).unwrap_or_else(|| panic!("{line:?} has no start")));
                let mut candidates = if play.on_earlier_sheets { 0 } else { play.sheets }..=play.sheets;
                let may_end = candidates.any(|sheets| self.may_end(&self.models[sheets], &play, verb, frame));
                assert!(may_end || !world.contains(id), "{line:?} breaks a lock");
                self.ends_across_a_reload += usize::from(play.sheets < latest);
            }
            _ => {}
        }
    }

    fn may_end(&self, model: &Model, play: &Play, verb: &str, frame: u32) -> bool {
        let action = model.actions.iter().find(|it| it.name == play.action).unwrap();
        let values = Values { stats: &model.monsters[self.monsters[&play.agent].index()].stats, ..Values::default() };
        let ticks = |cell: &Option<Formula>| {
            Some(play.speed.length(evaluate(model, &cell.as_ref()?.value, values)?.number()? as u32))
        };
        let mut windows = action.cancel_windows.iter().map(|it| play.speed.window(it.frames()));
        frame >= ticks(&action.min_frames).unwrap_or(0)
            && frame <= ticks(&action.frames).unwrap_or(u32::MAX)
            && (verb != "cancel" || windows.len() == 0 || windows.any(|it| it.contains(&frame)))
    }

    /// What has started and not ended is what the agents tell a client that joins now.
    fn audit(&self, world: &World<Game>) {
        let mut booked =
            Vec::from_iter(self.playing.iter().map(|it| (it.agent, &*it.action, world.now() - 1 - it.since)));
        let mut told = Vec::from_iter(world.ids().flat_map(|id| {
            let playing = world.agent(id).unwrap().playing(&weather(0));
            playing.into_iter().map(move |(action, frame)| (id.to_bits(), action.name(), frame.into()))
        }));
        booked.sort();
        told.sort();
        assert_eq!(booked, told);
    }
}
