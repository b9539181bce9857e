//! Moving a brain in mid-fight to a program made from edited sheets.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::attachments::{Attachment, Attachments};
use super::brain::Brain;
use super::branch::{Run, State};
use super::code::Inputs;
use super::keys::Key;
use super::program::Program;
use super::variables::Blackboard;
use super::word::Word;
use crate::math::count;
use crate::model::Site;
use crate::random::Draw;

/// What is the same for every brain that moves from one program to another. A list is `None` if nothing in it moves.
#[derive(Debug)]
pub struct Migration {
    /// For each old node, the new one with its key.
    nodes: Option<Vec<Option<usize>>>,
    /// For each new word of memory, the old one with its key.
    words: Option<Vec<Option<usize>>>,
    /// The new rows whose `first_delay` is new.
    delayed: Vec<usize>,
    /// For each old node, whether it is an action that has other frames now.
    retimed: Vec<bool>,
    /// Whether a brain, and its bytes, mean the same in both.
    pub is_idle: bool,
}

impl Migration {
    pub fn new(old: &Program, new: &Program) -> Self {
        let (nodes, words) = (positions(&old.keys.nodes, &new.keys.nodes), positions(&new.keys.words, &old.keys.words));
        let is_new = |word: usize| words.as_ref().is_some_and(|words| words[word].is_none());
        let delayed = (0..new.nodes.len())
            .filter(|&node| new.row(node).and_then(|row| row.first_delay.as_ref()).is_some_and(|it| is_new(it.0)));
        let actions = |node: usize| old.action(node).zip(new.action(nodes.as_ref().map_or(Some(node), |it| it[node])?));
        let retimed = (0..old.nodes.len()).map(|node| actions(node).is_some_and(|(old, new)| old.timing != new.timing));
        let has_same_bytes = |node| actions(node).is_none_or(|(old, new)| old.speed.is_some() == new.speed.is_some());
        let is_idle =
            nodes.is_none() && words.is_none() && new.has_locks_of(old) && (0..old.nodes.len()).all(has_same_bytes);
        Self { delayed: delayed.collect(), retimed: retimed.collect(), is_idle, nodes, words }
    }
}

/// Where each of `keys` is among `others`, unless those are the same.
fn positions(keys: &[Key], others: &[Key]) -> Option<Vec<Option<usize>>> {
    (keys != others).then(|| {
        let positions = BTreeMap::from_iter(others.iter().zip(0..));
        keys.iter().map(|key| positions.get(key).copied()).collect()
    })
}

impl Brain {
    /// False, and nothing changes, unless all that runs has a place in `new`.
    ///
    /// Cooldowns and `uses` are kept by name, and a running action keeps the frames that it started with. `variables`
    /// are asked only for a new `first_delay`.
    pub fn migrate(&mut self, migration: &Migration, [old, new]: [&Program; 2], variables: &impl Blackboard) -> bool {
        let mut places = SmallVec::<[_; 8]>::new();
        if let Some(nodes) = &migration.nodes {
            places.resize(self.runs.len(), 0);
            if self.find_places(nodes, [old, new], &mut places).is_none() {
                return false;
            }
        }
        let mut attached = core::mem::take(&mut self.attachments);
        for (index, run) in self.runs.iter_mut().enumerate() {
            let place = places.get(index).copied().unwrap_or(run.node());
            let before = core::mem::replace(run, Run::new(place, run.state));
            if migration.retimed[before.node()] || !attached.is_unused() {
                run.carry(before, [old, new], &mut attached)
                    .into_iter()
                    .for_each(|it| self.attachments.insert(place, it));
            }
        }
        if let Some(words) = &migration.words {
            let (before, mut memory): (_, SmallVec<_>) = (&self.memory[..], smallvec![0; words.len()]);
            memory.iter_mut().zip(words).for_each(|(word, source)| *word = source.map_or(0, |it| before[it]));
            self.memory = memory;
        }
        // A new `first_delay` counts from the spawn. One that draws at random is taken as over.
        for (word, delay) in migration.delayed.iter().filter_map(|&node| new.row(node)?.first_delay.as_ref()) {
            let mut inputs = AtRest { variables, is_known: true };
            let ticks = count(inputs.value(delay).int());
            self.memory[*word] = if inputs.is_known { ticks } else { 0 };
        }
        true
    }

    /// [`migrate`](Self::migrate), with nothing carried. If anything has no place, all that runs is dropped.
    pub(super) fn migrate_now(
        &mut self,
        migration: &Migration,
        [old, new]: [&Program; 2],
        variables: &impl Blackboard,
    ) {
        if !self.migrate(migration, [old, new], variables) {
            self.runs.clear();
            self.migrate(migration, [old, new], variables);
        }
        for run in &mut self.runs {
            match (new.row(run.node()), &mut run.state) {
                (_, State::Action(play)) => play.is_kept = false,
                (Some(row), State::Row { since, locked_until }) => *locked_until = row.locked_until(*since),
                _ => {}
            }
        }
    }

    /// Fills in the node of `new` for each run.
    fn find_places(&self, nodes: &[Option<usize>], [old, new]: [&Program; 2], places: &mut [usize]) -> Option<()> {
        // From the leaves up: a node that has something running below it goes where that does.
        for (index, run) in self.runs.iter().enumerate().rev() {
            let later = self.runs.iter().map(|run| run.node()).zip(places.iter().copied()).skip(index + 1);
            let mut below =
                later.take_while(|&(node, _)| node < old.nodes[run.node()].end).map(|(mut then, mut now)| {
                    while then != run.node() {
                        (then, now) = (old.nodes[then].parent, new.nodes[now].parent);
                    }
                    now
                });
            places[index] = match below.next() {
                Some(first) => below.all(|it| it == first).then_some(first)?,
                None => nodes[run.node()]?,
            };
        }
        Some(())
    }
}

impl Run {
    /// Gives what is to be attached to it in `new`, having been `before` in `old`.
    fn carry(&mut self, before: Self, [old, new]: [&Program; 2], attached: &mut Attachments) -> Option<Attachment> {
        let place = self.node();
        match &mut self.state {
            State::Action(play) => {
                let timing = before.timing(old.action(before.node())?, attached);
                play.is_kept = *timing != new.action(place)?.timing;
                play.is_kept.then(|| Attachment::Timing(timing.clone()))
            }
            State::Rust { .. } => attached.take_rust(before.node()).map(Attachment::Rust),
            _ => None,
        }
    }
}

/// What code can read between ticks.
struct AtRest<'a, B> {
    variables: &'a B,
    /// Until it draws, or asks Rust.
    is_known: bool,
}

impl<B: Blackboard> Inputs for AtRest<'_, B> {
    fn variable(&self, variable: usize) -> Word {
        self.variables.value(variable)
    }

    fn previous(&self, variable: usize) -> Word {
        self.variables.previous(variable)
    }

    fn draw(&mut self, _: Site) -> Draw {
        self.is_known = false;
        Draw::new(0, 0, 0, 0)
    }

    fn ask_rust(&mut self, _: usize) -> bool {
        self.is_known = false;
        false
    }
}
