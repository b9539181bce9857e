//! A take with edited sheets in place of its own. Everything goes by name, and what has lost its name is left out.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_rules::interpreter::{Agent, Event, Program, Variables, Write};
use bt_rules::model::{Constant, Model, Scope, Type};

use super::{Answer, Effect, Question, Step, Take};

impl Take {
    /// The same start, writes and answers under `edited`, step for step. `None` if that lacks the monster.
    ///
    /// Each step's `events` are still what happened, so a replay that gives others has gone differently. One that
    /// `edited` has no name for is left out.
    pub fn against(&self, edited: &Arc<Model>) -> Option<Self> {
        let key = &self.model.monsters[self.monster].key;
        let monster = edited.monsters.iter().position(|it| it.key == *key)?;
        let names = Names::new(&self.model, edited);
        let start = names.agent(&self.start, &Program::new(edited, monster).into());
        let steps = self.steps.iter().map(|step| names.step(step)).collect();
        Some(Self { monster, model: edited.clone(), start, steps, ..*self })
    }
}

/// For each list of the old model, where its items are in the new.
struct Names<'a> {
    old: &'a Model,
    new: &'a Model,
    variables: Vec<Option<usize>>,
    conditions: Vec<Option<usize>>,
    actions: Vec<Option<usize>>,
    marks: Vec<Option<usize>>,
    groups: Vec<Option<usize>>,
    trees: Vec<Option<usize>>,
}

fn positions<T>(old: &[T], new: &[T], name: impl Fn(&T) -> &str) -> Vec<Option<usize>> {
    let known: BTreeMap<_, _> = new.iter().map(&name).zip(0..).collect();
    old.iter().map(|item| known.get(name(item)).copied()).collect()
}

impl<'a> Names<'a> {
    fn new(old: &'a Model, new: &'a Model) -> Self {
        Self {
            old,
            new,
            variables: positions(&old.variables, &new.variables, |it| &it.name),
            conditions: positions(&old.conditions, &new.conditions, |it| &it.name),
            actions: positions(&old.actions, &new.actions, |it| &it.name),
            marks: positions(&old.marks, &new.marks, |it| it),
            groups: positions(&old.cooldown_groups, &new.cooldown_groups, |it| it),
            trees: positions(&old.trees, &new.trees, |it| &it.name),
        }
    }

    fn agent(&self, old: &Agent, program: &Arc<Program>) -> Agent {
        let (fresh, unwritten) = (Variables::new(program), Variables::new(&old.program));
        let mut agent = old.clone();
        agent.move_to(program);
        let (ours, theirs) = (&mut agent.variables, &old.variables);
        (ours.values, ours.previous) = (fresh.values, fresh.previous);
        // Before its first tick an agent has the new defaults, apart from what the game wrote.
        let is_kept = |&(index, value): &(usize, &Constant)| old.now > 0 || *value != unwritten[index];
        for (values, before) in [(&mut ours.values, &theirs.values), (&mut ours.previous, &theirs.previous)] {
            let kept = before.iter().enumerate().filter(is_kept).filter_map(|(index, &it)| self.write((index, it)));
            kept.for_each(|(variable, value)| values[variable] = value);
        }
        if old.now == 0 || !self.has_same_sync() {
            ours.synced = fresh.synced;
        }
        agent
    }

    fn has_same_sync(&self) -> bool {
        let synced =
            |model: &'a Model| model.variables.iter().filter(|it| it.sync).map(|it| (&it.name, it.ty == Type::Id));
        synced(self.old).eq(synced(self.new))
    }

    fn step(&self, step: &Step) -> Step {
        Step {
            kind: step.kind,
            writes: step.writes.iter().filter_map(|&write| self.write(write)).collect(),
            answers: step.answers.iter().filter_map(|answer| self.answer(answer)).collect(),
            events: step.events.iter().filter_map(|&event| self.event(event)).collect(),
        }
    }

    fn write(&self, (variable, value): (usize, Constant)) -> Option<(usize, Constant)> {
        let (old, variable) = (&self.old.variables[variable], self.variables[variable]?);
        let new = &self.new.variables[variable];
        let value = match (value, new.ty) {
            (Constant::Member(then, member), Type::Enum(now)) => {
                let name = &self.old.enums[then].members[member].name;
                Constant::Member(now, self.new.enums[now].members.iter().position(|it| it.name == *name)?)
            }
            (Constant::Int(value), Type::Float) => Constant::Float(value as f32),
            _ => value,
        };
        (value.ty() == new.ty && (old.scope == Scope::Flag) == (new.scope == Scope::Flag)).then_some((variable, value))
    }

    fn answer(&self, answer: &Answer) -> Option<Answer> {
        let indices = match answer.question {
            Question::Condition => &self.conditions,
            Question::StartAction | Question::TickAction | Question::HaltAction => &self.actions,
            _ => &self.trees,
        };
        let effects = answer.effects.iter().filter_map(|&effect| self.effect(effect)).collect();
        Some(Answer { index: indices[answer.index]?, effects, ..*answer })
    }

    fn effect(&self, effect: Effect) -> Option<Effect> {
        Some(match effect {
            Effect::Set(variable, value) => self.write((variable, value)).map(|(it, value)| Effect::Set(it, value))?,
            Effect::Share(Write { variable, how, value }) => {
                self.write((variable, value)).map(|(variable, value)| Effect::Share(Write { variable, how, value }))?
            }
            Effect::Event(event) => Effect::Event(self.event(event)?),
            Effect::CooldownGroup { group, until } => Effect::CooldownGroup { group: self.groups[group]?, until },
            Effect::Despawn | Effect::LockedUntil(_) | Effect::Flags(_) => effect,
        })
    }

    fn event(&self, mut event: Event) -> Option<Event> {
        use Event::*;
        if let Mark { mark, .. } = &mut event {
            *mark = self.marks[*mark]?;
        }
        match &mut event {
            Start { action } | Speed { action, .. } | Mark { action, .. } => *action = self.actions[*action]?,
            Done { action, .. } | Fail { action, .. } | Cancel { action, .. } => *action = self.actions[*action]?,
            Despawn | Sync { .. } => {}
        }
        Some(event)
    }
}
