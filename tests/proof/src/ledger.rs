//! Holds a stream of events to the promise, knowing nothing of the trees' state.

use std::collections::BTreeMap;

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::Formula;
use bt_rules::timing::Speed;
use bt_runtime::{AgentId, EventKind, Named, World};

use crate::fight::{Fight, Order, PACES, Turn};
use crate::random::{Action, Game, MODEL, Monster, Weather, has_parallel};

pub struct Ledger {
    accounts: BTreeMap<AgentId, Account>,
    rules: Vec<Rules>,
    pub counts: Counts,
}

/// How often each case came up, to show that the checks had something to check.
#[derive(Debug, Default)]
pub struct Counts {
    pub starts: u64,
    pub despawns: u64,
    cancels_as_the_lock_ends: u64,
    broken_locks: u64,
}

/// What the sheets say of one monster.
struct Rules {
    /// The `frames` and `min_frames` of each action.
    lengths: Vec<(Option<u32>, u32)>,
    has_parallel: bool,
}

struct Account {
    monster: Monster,
    /// Each action, the tick on which it started, and its speed.
    playing: Vec<(Action, u64, Speed)>,
    /// The speed of the next start.
    speed: Option<Speed>,
}

impl Ledger {
    pub fn new() -> Self {
        let rules = MODEL.monsters.iter().map(|monster| {
            let ticks = |formula: &Option<Formula>| {
                let values = Values { stats: &monster.stats, ..Values::default() };
                Some(evaluate(&MODEL, &formula.as_ref()?.value, values).unwrap().number().unwrap() as u32)
            };
            let lengths = MODEL.actions.iter().map(|it| (ticks(&it.frames), ticks(&it.min_frames).unwrap_or(0)));
            Rules { lengths: lengths.collect(), has_parallel: has_parallel(&MODEL.trees[monster.tree]) }
        });
        Self { accounts: BTreeMap::new(), rules: rules.collect(), counts: Counts::default() }
    }

    /// `world` is as the turn left it.
    pub fn check(&mut self, turn: &Turn, world: &World<Game>) {
        for order in &turn.orders {
            if let Order::Spawn(agent) = order {
                self.accounts
                    .insert(agent.id(), Account { monster: agent.monster(), playing: Vec::new(), speed: None });
            }
        }
        for event in &turn.events {
            let account = self.accounts.get_mut(&event.agent).expect("nothing follows a despawn");
            let may_break_locks = || world.blackboard(event.agent).is_none_or(|blackboard| blackboard.urgent);
            let rules = &self.rules[account.monster.index()];
            if let Err(rule) = account.book(event.kind, turn.tick, rules, may_break_locks, &mut self.counts) {
                panic!("tick {}, {:?} playing {:?}, {event:?}: {rule}", turn.tick, account.monster, account.playing);
            }
            if event.kind == EventKind::Despawn {
                self.accounts.remove(&event.agent);
            }
        }
        assert_eq!(self.accounts.len(), world.len());
    }

    /// Checks that what has started and not ended is what the agents say they are playing.
    pub fn audit(&self, world: &World<Game>) {
        for (&id, account) in &self.accounts {
            let frame = |started| (world.now() - 1 - started) as u32;
            let mut booked: Vec<_> =
                account.playing.iter().map(|&(action, started, _)| (action, frame(started))).collect();
            let mut playing = world.agent(id).unwrap().playing(&Weather::default());
            booked.sort();
            playing.sort();
            assert_eq!(booked, playing, "{:?}", account.monster);
        }
    }
}

impl Account {
    fn book(
        &mut self,
        kind: EventKind<Game>,
        tick: u64,
        rules: &Rules,
        may_break_locks: impl Fn() -> bool,
        counts: &mut Counts,
    ) -> Result<(), &'static str> {
        let ensure = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };
        let find = |action, frame| {
            let position = self.playing.iter().position(|it| (it.0, it.1) == (action, tick - u64::from(frame)));
            position.ok_or("an event belongs to an action that started `frame` ticks ago and has not ended")
        };
        let lengths = |action: Action, speed: Speed| {
            let (frames, min_frames) = rules.lengths[action.index()];
            (frames.map(|frames| speed.length(frames)), speed.length(min_frames))
        };
        ensure(self.speed.is_none() || matches!(kind, EventKind::Start { .. }), "a speed is followed by its start")?;
        match kind {
            EventKind::Sync { .. } => {}
            EventKind::Speed { percent, .. } => self.speed = Speed::from_percent(percent),
            EventKind::Start { action } => {
                let may_overlap = rules.has_parallel || rules.lengths[action.index()].0 == Some(0);
                ensure(may_overlap || self.playing.is_empty(), "a cancel comes before the start that replaces it")?;
                self.playing.push((action, tick, self.speed.take().unwrap_or(Speed::NORMAL)));
                counts.starts += 1;
            }
            EventKind::Mark { action, frame, mark } => {
                let (.., speed) = self.playing[find(action, frame)?];
                let mut marks = MODEL.actions[action.index()].marks.iter();
                ensure(
                    marks.any(|it| (it.name, speed.moment(it.frame)) == (mark.index(), frame)),
                    "a mark comes on its frame",
                )?;
            }
            EventKind::Done { action, frame } | EventKind::Fail { action, frame } => {
                let (frames, min_frames) = lengths(action, self.playing.swap_remove(find(action, frame)?).2);
                ensure(frame >= min_frames, "no action ends before its min_frames")?;
                ensure(frames.is_none_or(|frames| frame <= frames), "no action outlasts its frames")?;
            }
            EventKind::Cancel { action, frame } => {
                let (.., speed) = self.playing.swap_remove(find(action, frame)?);
                let (frames, min_frames) = lengths(action, speed);
                let mut windows = MODEL.actions[action.index()].cancel_windows.iter();
                let is_open = windows.len() == 0 || windows.any(|it| speed.window(it.frames()).contains(&frame));
                let is_locked = frame < min_frames || !is_open;
                ensure(!is_locked || may_break_locks(), "only a forced interrupt or a despawn breaks a lock")?;
                ensure(frames.is_none_or(|frames| frame < frames), "an action that has played out is done")?;
                counts.broken_locks += u64::from(is_locked);
                counts.cancels_as_the_lock_ends += u64::from(frame == min_frames && frame > 1);
            }
            EventKind::Despawn => {
                ensure(self.playing.is_empty(), "every start has an end")?;
                counts.despawns += 1;
            }
            _ => return Err("the ledger knows every kind of event"),
        }
        Ok(())
    }
}

#[test]
fn every_start_has_one_end_and_none_comes_early() {
    let mut fight = Fight::new(500, PACES[0]);
    for _ in 0..400 {
        fight.turn();
    }
    fight.ledger.audit(&fight.world);
    let counts = &fight.ledger.counts;
    assert!(counts.despawns.min(counts.cancels_as_the_lock_ends).min(counts.broken_locks) > 0, "{counts:?}");
}
