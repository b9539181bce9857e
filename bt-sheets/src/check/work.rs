//! Upper bounds on what nodes do in one tick, and how they combine.

use super::flow::{FAILURE, SUCCESS};

/// The most that a node can cost in one tick. An action's last event is counted with its start.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    /// If it is entered and ends at once with failure, and with success; `None` if it can't.
    pub ends: [Option<u64>; 2],
    /// If it is entered, whatever comes of that.
    pub entered: u64,
    /// Whether it is entered or resumed.
    pub any: u64,
    /// For the actions that were running already, which may emit marks and end.
    pub running: u64,
}

impl Work {
    pub fn leaf(cost: u64, can_fail: bool, can_succeed: bool) -> Self {
        Self { ends: [can_fail.then_some(cost), can_succeed.then_some(cost)], entered: cost, any: cost, running: 0 }
    }

    /// Children that are tried in turn while they end with `go_on`.
    pub fn series(children: &[Self], go_on: usize) -> Self {
        let passing = |child: &Self| child.ends[go_on].unwrap_or(0);
        let passed = children.iter().map(passing).sum::<u64>();
        let beyond = |cost: &dyn Fn(&Self) -> Option<u64>| {
            children.iter().filter_map(|child| Some(cost(child)?.saturating_sub(passing(child)))).max()
        };
        let entered = passed + beyond(&|child| Some(child.entered)).unwrap_or(0);
        let mut ends = [beyond(&|child| child.ends[1 - go_on]).map(|cost| passed + cost); 2];
        ends[go_on] = children.iter().map(|child| child.ends[go_on]).sum();
        let any = entered + if children.len() > 1 { beyond(&|child| Some(child.any)).unwrap_or(0) } else { 0 };
        let one = Self::one_of(children);
        Self { ends, entered, any: any.max(one.any), running: one.running }
    }

    pub fn one_of(children: &[Self]) -> Self {
        children.iter().fold(Self::default(), |a, b| Self {
            ends: [FAILURE, SUCCESS].map(|end| a.ends[end].max(b.ends[end])),
            entered: a.entered.max(b.entered),
            any: a.any.max(b.any),
            running: a.running.max(b.running),
        })
    }

    pub fn all_of(children: &[Self]) -> Self {
        let sum = |cost: fn(&Self) -> u64| children.iter().map(cost).sum();
        let entered = sum(|child| child.entered);
        let can_end = Self::one_of(children).ends.iter().any(Option::is_some);
        Self { ends: [can_end.then_some(entered); 2], entered, any: sum(|it| it.any), running: sum(|it| it.running) }
    }

    /// With no count, a round that takes no time is the tick's last.
    pub fn looped(self, rounds: Option<u64>, go_on: usize) -> Self {
        let earlier = rounds.unwrap_or(1).saturating_sub(1) * self.ends[go_on].unwrap_or(0);
        let mut ends = self.ends.map(|cost| Some(cost? + earlier));
        if rounds.is_none() {
            ends[go_on] = None;
        }
        Self { ends, entered: self.entered + earlier, any: self.any + self.entered + earlier, ..self }
    }

    pub fn or_ends(mut self, end: usize) -> Self {
        self.ends[end] = self.ends[end].max(Some(0));
        self
    }

    /// With each end turned to the one that `map` has for it.
    pub fn mapped(self, map: [usize; 2]) -> Self {
        let mut ends = [None; 2];
        map.into_iter().zip(self.ends).for_each(|(end, cost)| ends[end] = ends[end].max(cost));
        Self { ends, ..self }
    }

    pub fn plus(self, cost: u64) -> Self {
        Self {
            ends: self.ends.map(|end| Some(end? + cost)),
            entered: self.entered + cost,
            any: self.any + cost,
            ..self
        }
    }
}
