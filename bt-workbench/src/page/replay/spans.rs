//! The bars of a timeline: each run of a pattern, and each play of an action.

use std::collections::{HashMap, HashSet};

use crate::fight::{Fight, Playing};
use crate::game::Verb;
use crate::page::frames::Play;
use crate::pattern_runs::{PatternRun, PatternRuns};
use crate::why;

/// The node, the first tick and the tick of the end, an index into the plays, and how it was cut short if it was.
pub type Span = (usize, u32, u32, usize, Option<String>);

#[derive(Default)]
pub struct Spans {
    running: PatternRuns,
    patterns: Vec<PatternRun>,
    /// Each with the tick of its end, and how it was cut short.
    actions: Vec<(Playing, u32, Option<String>)>,
}

impl Spans {
    pub fn follow(&mut self, fight: &Fight, with_reasons: bool) {
        self.running.follow(fight, |run| self.patterns.push(run));
        for (index, event) in fight.events.iter().enumerate().filter(|(_, event)| event.verb.is_ending()) {
            let cut = match event.verb {
                Verb::Cancel if with_reasons => Some(why::cancellation(fight, index)),
                Verb::Cancel => Some("cancelled".into()),
                Verb::Fail => Some("failed".into()),
                _ => None,
            };
            let since = fight.tick - event.frame;
            let playing = Playing { action: event.action, node: event.node, since, speed: event.speed };
            self.actions.push((playing, fight.tick, cut));
        }
    }

    pub fn played(&self, fight: &Fight) -> HashSet<usize> {
        self.actions.iter().map(|(playing, ..)| playing).chain(&fight.playing).map(|playing| playing.action).collect()
    }

    /// Those of the patterns and those of the actions, by their starts.
    pub fn finish(mut self, fight: &Fight, plays: &mut Vec<Play>) -> (Vec<Span>, Vec<Span>) {
        self.patterns.extend(self.running.unfinished(fight));
        self.patterns.sort_by_key(|run| (run.since, run.node));
        self.actions.extend(fight.playing.iter().map(|&playing| (playing, fight.tick + 1, None)));
        self.actions.sort_by_key(|(playing, ..)| playing.since);

        let mut add = |play| {
            plays.push(play);
            plays.len() - 1
        };
        let (kind, mut of_rows, mut of_actions) = (fight.kind, HashMap::new(), HashMap::new());
        let patterns = self.patterns.into_iter().filter_map(|PatternRun { node, since, until, cancelled, .. }| {
            let pattern = kind.outline.pattern(node)?;
            let play = *of_rows.entry(node).or_insert_with(|| add(Play::of_pattern(kind, pattern)));
            Some((node, since, until, play, cancelled.then(|| "cancelled".into())))
        });
        let patterns = patterns.collect();
        let actions = self.actions.into_iter().map(|(Playing { action, node, since, speed }, until, cut)| {
            let play = of_actions.entry((action, speed.percent()));
            (node, since, until, *play.or_insert_with(|| add(Play::of_action(kind, action, speed))), cut)
        });
        (patterns, actions.collect())
    }
}
