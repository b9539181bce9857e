//! The rules of a tree's nodes.

use bt_rules::model::{self, Body, Formula, NodeKind, Step};
use bt_runtime::Named;
use bt_runtime::Status::{self, Failure, Running, Success};

use super::action::Play;
use super::mind::{MODEL, Mind};
use super::patterns::Table;

pub enum Node {
    Play(Play),
    Table(Table),
    Branch(Branch),
}

impl Node {
    pub fn root(mind: &mut Mind) -> Self {
        Self::tree(MODEL.monsters[mind.monster.index()].tree, true, mind)
    }

    /// A `Sequence` of a pattern's steps.
    pub fn steps(steps: &[Step], mind: &mut Mind) -> Self {
        let children = steps.iter().map(|&step| Self::step(step, mind)).collect();
        Self::Branch(Branch { kind: &NodeKind::Sequence, children, timers: 0, memory: None })
    }

    fn step(step: Step, mind: &mut Mind) -> Self {
        match step {
            Step::Action(action) => Self::Play(Play::new(action)),
            Step::Tree(tree) => Self::tree(tree, false, mind),
        }
    }

    fn tree(tree: usize, is_root: bool, mind: &mut Mind) -> Self {
        match &MODEL.trees[tree].body {
            Body::Nodes(root) => Self::new(root, tree, mind),
            _ => Self::Table(Table::new(tree, is_root, mind)),
        }
    }

    fn new(node: &'static model::Node, tree: usize, mind: &mut Mind) -> Self {
        if let Some(step) = node.step() {
            return Self::step(step, mind);
        }
        let children = node.children.iter().map(|child| Self::new(child, tree, mind)).collect();
        Self::Branch(Branch { kind: &node.kind, children, timers: mind.add_timers(tree, None), memory: None })
    }

    /// `replaced` is the branch to halt before an action starts.
    pub fn tick(&mut self, mind: &mut Mind, replaced: Option<&mut Self>) -> Status {
        let status = match self {
            Self::Play(play) => play.tick(mind, replaced),
            Self::Table(table) => table.tick(mind, replaced),
            Self::Branch(branch) => branch.tick(mind, replaced),
        };
        if status != Running {
            self.halt(mind);
        }
        status
    }

    pub fn halt(&mut self, mind: &mut Mind) {
        match self {
            Self::Play(play) => play.halt(mind),
            Self::Table(table) => table.halt(mind),
            Self::Branch(branch) => {
                if branch.memory.take().is_some() {
                    branch.children.iter_mut().for_each(|child| child.halt(mind));
                }
            }
        }
    }

    pub fn is_locked(&self, mind: &Mind) -> bool {
        match self {
            Self::Play(play) => play.is_locked(mind),
            Self::Table(table) => table.is_locked(mind),
            Self::Branch(branch) => branch.memory.is_some() && branch.children.iter().any(|it| it.is_locked(mind)),
        }
    }

    fn is_forced(&self) -> bool {
        matches!(self, Self::Branch(Branch { kind: NodeKind::Forced, .. }))
    }
}

pub struct Branch {
    kind: &'static NodeKind,
    children: Vec<Node>,
    timers: usize,
    /// `None` unless it is running.
    memory: Option<Memory>,
}

#[derive(Default)]
struct Memory {
    child: usize,
    deadline: i64,
    rounds: i64,
    round_began: Option<i64>,
    /// The last answer of each child of a `Parallel`.
    answers: Vec<Option<Status>>,
    verdict: Option<Status>,
}

type Replaced<'a> = Option<&'a mut Node>;

impl Branch {
    fn tick(&mut self, mind: &mut Mind, replaced: Replaced) -> Status {
        let entering = self.memory.is_none();
        let (memory, children) = (self.memory.get_or_insert_default(), &mut self.children[..]);
        match self.kind {
            NodeKind::Condition(condition) if mind.holds(condition) => Success,
            NodeKind::Condition(_) => Failure,
            NodeKind::Set(effects) => {
                mind.run(effects);
                Success
            }
            NodeKind::Wait(duration) => match memory.is_over(entering, duration, mind) {
                true => Success,
                false => Running,
            },
            NodeKind::Sequence => memory.resume(Success, children, mind, replaced),
            NodeKind::Selector => memory.resume(Failure, children, mind, replaced),
            NodeKind::ReactiveSequence => memory.react(Success, children, mind, replaced),
            NodeKind::ReactiveSelector => memory.react(Failure, children, mind, replaced),
            NodeKind::Dynamic(condition) => {
                if !children[memory.child].is_locked(mind) {
                    memory.child = mind.holds(condition).into();
                    children[1 - memory.child].halt(mind);
                }
                children[memory.child].tick(mind, replaced)
            }
            NodeKind::Parallel { success, failure } => {
                let thresholds = [mind.int(success).unwrap_or(1), mind.int(failure).unwrap_or(children.len() as i64)];
                memory.parallel(thresholds.map(|it| it as usize), children, mind, replaced)
            }
            NodeKind::Repeat(count) => memory.repeat(Success, mind.int(count), &mut children[0], mind, replaced),
            NodeKind::Retry(count) => memory.repeat(Failure, mind.int(count), &mut children[0], mind, replaced),
            NodeKind::Timeout(limit) if memory.is_over(entering, limit, mind) && !children[0].is_locked(mind) => {
                Failure
            }
            NodeKind::Cooldown(_) if entering && mind.now < mind.timers[self.timers].cooldown_end => Failure,
            decorator => match (decorator, children[0].tick(mind, replaced)) {
                (NodeKind::Cooldown(duration), status @ (Success | Running)) if entering => {
                    mind.timers[self.timers].cooldown_end = mind.after(duration);
                    status
                }
                (NodeKind::Invert | NodeKind::ForceFailure, Success) => Failure,
                (NodeKind::Invert | NodeKind::ForceSuccess, Failure) => Success,
                (NodeKind::RandomSelector(_), _) => unreachable!("the monster makes no draws"),
                (_, status) => status,
            },
        }
    }
}

impl Memory {
    fn is_over(&mut self, entering: bool, duration: &Formula, mind: &Mind) -> bool {
        if entering {
            self.deadline = mind.after(duration);
        }
        mind.now >= self.deadline
    }

    fn resume(&mut self, go_on: Status, children: &mut [Node], mind: &mut Mind, mut replaced: Replaced) -> Status {
        while let Some(child) = children.get_mut(self.child) {
            match child.tick(mind, replaced.as_deref_mut()) {
                status if status == go_on => self.child += 1,
                status => return status,
            }
        }
        go_on
    }

    fn react(&mut self, go_on: Status, children: &mut [Node], mind: &mut Mind, replaced: Replaced) -> Status {
        let (earlier, rest) = children.split_at_mut(self.child);
        for (index, child) in earlier.iter_mut().enumerate() {
            if child.is_forced() || !rest[0].is_locked(mind) {
                let status = child.tick(mind, Some(&mut rest[0]));
                if status != go_on {
                    rest[0].halt(mind);
                    self.child = index;
                    return status;
                }
            }
        }
        self.resume(go_on, children, mind, replaced)
    }

    fn repeat(
        &mut self,
        go_on: Status,
        count: Option<i64>,
        child: &mut Node,
        mind: &mut Mind,
        mut replaced: Replaced,
    ) -> Status {
        while count.is_none_or(|count| self.rounds < count) {
            self.round_began.get_or_insert(mind.now);
            let status = child.tick(mind, replaced.as_deref_mut());
            if status != go_on {
                return status;
            }
            self.rounds += 1;
            if self.round_began.take() == Some(mind.now) && count.is_none() {
                return Running;
            }
        }
        go_on
    }

    fn parallel(
        &mut self,
        [success, failure]: [usize; 2],
        children: &mut [Node],
        mind: &mut Mind,
        mut replaced: Replaced,
    ) -> Status {
        self.answers.resize(children.len(), None);
        let mut first_unticked = 0;
        while self.verdict.is_none() {
            let Some(answer) = self.answers.get_mut(first_unticked) else { return Running };
            if matches!(answer, None | Some(Running)) {
                *answer = Some(children[first_unticked].tick(mind, replaced.as_deref_mut()));
            }
            first_unticked += 1;
            let count = |status| self.answers.iter().filter(|&&answer| answer == Some(status)).count();
            if count(Success) >= success {
                self.verdict = Some(Success);
            } else if count(Failure) >= failure || children.len() - count(Failure) < success {
                self.verdict = Some(Failure);
            }
        }
        let running = children.iter_mut().zip(&mut self.answers).enumerate();
        for (index, (child, answer)) in running.filter(|(_, (_, answer))| **answer == Some(Running)) {
            if !child.is_locked(mind) {
                child.halt(mind);
                *answer = None;
            } else if index >= first_unticked {
                *answer = Some(child.tick(mind, replaced.as_deref_mut()));
            }
        }
        self.verdict.filter(|_| !self.answers.contains(&Some(Running))).unwrap_or(Running)
    }
}
