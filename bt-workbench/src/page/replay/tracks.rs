//! What each variable holds and each node says, on each tick of a fight.

use std::collections::HashMap;
use std::mem;

use bt_rules::model::Constant;
use serde::Serialize;

use crate::fight::Fight;
use crate::game::Decision;
use crate::kind::MonsterKind;
use crate::why::{Verdict, Why};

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

#[derive(Serialize)]
pub struct Tracks {
    /// For each variable. A bool is 0 or 1, an enum member its position, and an id its index in `ids`.
    values: Vec<Track<f64>>,
    /// As text, since JavaScript has no 64-bit numbers.
    ids: Vec<String>,
    /// For each node, 0 for no verdict or 1 more than its index in `verdicts`.
    nodes: Vec<Track<usize>>,
    verdicts: Vec<Verdict>,
    #[serde(skip)]
    memory: Memory,
}

#[derive(Default)]
struct Memory {
    ids: HashMap<u64, usize>,
    verdicts: HashMap<Verdict, usize>,
    /// The nodes that have a verdict, ascending.
    judged: Vec<usize>,
    decisions: Vec<Decision>,
    values: Vec<Constant>,
    was_quiet: bool,
}

impl Tracks {
    pub fn new(kind: &MonsterKind) -> Self {
        Self {
            values: vec![Track::default(); kind.model.variables.len()],
            ids: vec!["none".into()],
            nodes: vec![Track::default(); kind.outline.nodes.len()],
            verdicts: Vec::new(),
            memory: Memory { ids: HashMap::from([(0, 0)]), ..Memory::default() },
        }
    }

    pub fn follow(&mut self, fight: &Fight) {
        // After two quiet ticks, not even `prev` has anything new to say.
        let (values, last) = (fight.outcome(), &mut self.memory);
        let is_quiet = fight.writes.is_empty()
            && fight.events.is_empty()
            && !fight.despawned
            && last.decisions == fight.decisions
            && last.values == values;
        if mem::replace(&mut last.was_quiet, is_quiet) && is_quiet {
            return;
        }
        for (variable, &value) in values.iter().enumerate() {
            let plotted = self.plotted(value);
            self.values[variable].set(fight.tick, plotted);
        }
        self.memory.decisions.clone_from(&fight.decisions);
        self.memory.values = values;
        self.judge(fight);
    }

    fn judge(&mut self, fight: &Fight) {
        let before = mem::take(&mut self.memory.judged);
        for (node, verdict) in Why::new(fight).verdicts() {
            self.memory.judged.push(node);
            let track = &mut self.nodes[node];
            if track.values.last().is_some_and(|&number| number > 0 && self.verdicts[number - 1] == verdict) {
                continue;
            }
            let number = self.memory.verdicts.entry(verdict).or_insert_with_key(|verdict| {
                self.verdicts.push(verdict.clone());
                self.verdicts.len()
            });
            track.set(fight.tick, *number);
        }
        for node in before.into_iter().filter(|node| self.memory.judged.binary_search(node).is_err()) {
            self.nodes[node].set(fight.tick, 0);
        }
    }

    fn plotted(&mut self, value: Constant) -> f64 {
        match value {
            Constant::Int(value) => value.into(),
            Constant::Float(value) => value.into(),
            Constant::Bool(value) => u8::from(value).into(),
            Constant::Member(_, member) => member as f64,
            Constant::Id(id) => *self.memory.ids.entry(id).or_insert_with(|| {
                self.ids.push(id.to_string());
                self.ids.len() - 1
            }) as f64,
        }
    }
}
