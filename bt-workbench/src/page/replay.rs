//! A fight as the page replays it. It holds changes only, so a quiet tick costs nothing.

use std::collections::HashMap;
use std::mem;

use bt_rules::model::Constant;
use serde::Serialize;

use crate::fight::Fight;
use crate::game::{Decision, Verb};
use crate::pattern_runs::{PatternRun, PatternRuns};
use crate::why::{self, Verdict, Why};

#[derive(Default, Serialize)]
pub struct Replay {
    name: String,
    ticks: u32,
    despawns: bool,
    patterns: Vec<Span>,
    actions: Vec<Span>,
    /// For each variable. A bool is 0 or 1, and an enum member its position.
    values: Vec<Track<f64>>,
    /// For each node, 0 for no verdict or 1 more than its index in `verdicts`.
    nodes: Vec<Track<usize>>,
    verdicts: Vec<Verdict>,
    misses: Vec<(u32, String, String)>,
}

/// The node, the first tick and the tick of the end, the action if it is one, and how it was cut short if it was.
type Span = (usize, u32, u32, Option<usize>, Option<String>);

/// A value that changes now and then.
#[derive(Clone, Default, Serialize)]
struct Track<T> {
    ticks: Vec<u32>,
    values: Vec<T>,
}

impl<T: PartialEq> Track<T> {
    fn set(&mut self, tick: u32, value: T) {
        if self.values.last() != Some(&value) {
            self.ticks.push(tick);
            self.values.push(value);
        }
    }
}

#[derive(Default)]
struct Recorder {
    replay: Replay,
    pattern_runs: PatternRuns,
    numbers: HashMap<Verdict, usize>,
    /// The nodes that have a verdict, ascending.
    judged: Vec<usize>,
    last: (Vec<Decision>, Vec<Constant>),
    was_quiet: bool,
}

impl Replay {
    pub(super) fn actions(&self) -> impl Iterator<Item = usize> {
        self.actions.iter().filter_map(|&(_, _, _, action, _)| action)
    }

    pub fn record(mut fight: Fight, name: &str) -> Self {
        let values = vec![Track::default(); fight.kind.model.variables.len()];
        let nodes = vec![Track::default(); fight.kind.outline.nodes.len()];
        let mut recorder =
            Recorder { replay: Self { name: name.into(), values, nodes, ..Self::default() }, ..Recorder::default() };
        while fight.advance() {
            recorder.follow(&fight);
        }
        let Recorder { mut replay, pattern_runs, .. } = recorder;
        (replay.ticks, replay.despawns) = (fight.tick + 1, fight.despawned);
        replay.patterns.extend(pattern_runs.unfinished(&fight).map(span));
        replay
            .actions
            .extend(fight.playing.iter().map(|it| (it.node, it.since, fight.tick + 1, Some(it.action), None)));
        replay.patterns.sort_by_key(|&(node, since, ..)| (since, node));
        replay.actions.sort_by_key(|&(_, since, ..)| since);
        replay
    }
}

impl Recorder {
    fn follow(&mut self, fight: &Fight) {
        let (replay, tick) = (&mut self.replay, fight.tick);
        self.pattern_runs.follow(fight, |run| replay.patterns.push(span(run)));
        for (index, event) in fight.events.iter().enumerate().filter(|(_, event)| event.verb.is_ending()) {
            let cut = match event.verb {
                Verb::Cancel => Some(why::cancellation(fight, index)),
                Verb::Fail => Some("failed".into()),
                _ => None,
            };
            replay.actions.push((event.node, tick - event.frame, tick, Some(event.action), cut));
        }
        replay.misses.extend(fight.misses().map(|miss| (tick, miss.problem.message, miss.at.to_string())));

        // After two quiet ticks, not even `prev` has anything new to say.
        let values = fight.outcome();
        let is_quiet = fight.rows.is_empty()
            && fight.events.is_empty()
            && !fight.despawned
            && self.last.0 == fight.decisions
            && self.last.1 == values;
        if mem::replace(&mut self.was_quiet, is_quiet) && is_quiet {
            return;
        }
        replay.values.iter_mut().zip(&values).for_each(|(track, &value)| track.set(tick, plotted(value)));
        self.last = (fight.decisions.clone(), values);
        self.judge(fight);
    }

    fn judge(&mut self, fight: &Fight) {
        let (replay, before) = (&mut self.replay, mem::take(&mut self.judged));
        for (node, verdict) in Why::new(fight).verdicts() {
            self.judged.push(node);
            let track = &mut replay.nodes[node];
            if track.values.last().is_some_and(|&number| number > 0 && replay.verdicts[number - 1] == verdict) {
                continue;
            }
            let number = self.numbers.entry(verdict).or_insert_with_key(|verdict| {
                replay.verdicts.push(verdict.clone());
                replay.verdicts.len()
            });
            track.set(fight.tick, *number);
        }
        for node in before.into_iter().filter(|node| self.judged.binary_search(node).is_err()) {
            replay.nodes[node].set(fight.tick, 0);
        }
    }
}

fn span(PatternRun { node, since, until, cancelled, .. }: PatternRun) -> Span {
    (node, since, until, None, cancelled.then(|| "cancelled".into()))
}

fn plotted(value: Constant) -> f64 {
    match value {
        Constant::Int(value) => value.into(),
        Constant::Float(value) => value.into(),
        Constant::Bool(value) => u8::from(value).into(),
        Constant::Member(_, member) => member as f64,
        Constant::Id(id) => id as f64,
    }
}
