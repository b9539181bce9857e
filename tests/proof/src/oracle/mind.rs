//! What an agent has outside its nodes: variables, timers and the time.

use std::sync::LazyLock;

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Constant, Effects, Expr, Formula, Model, Pattern, Scope, Statement};
use bt_runtime::{EventKind, Named};

use super::{Write, apply};
use crate::random::{self, Game, Monster, Weather};

/// The condition in Rust reads the weather, which is kept here as one variable more.
pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let mut model = random::MODEL.clone();
    for condition in model.conditions.iter_mut().filter(|condition| condition.when.is_none()) {
        let value = Expr::Variable(model.variables.len());
        condition.when = Some(Formula { value, text: String::new(), at: condition.at.clone() });
    }
    model
});

/// What a pattern or a `Cooldown` node keeps while it isn't running, in one place where its tree is used.
pub struct Timers {
    tree: usize,
    pattern: Option<&'static Pattern>,
    pub cooldown_end: i64,
    pub delay_end: i64,
    pub starts: i64,
}

pub struct Mind {
    pub monster: Monster,
    pub now: i64,
    pub despawning: bool,
    pub timers: Vec<Timers>,
    pub group_ends: Vec<i64>,
    pub events: Vec<EventKind<Game>>,
    pub writes: Vec<Write>,
    variables: Vec<Constant>,
    previous: Vec<Constant>,
    defaults: Vec<Constant>,
}

impl Mind {
    pub fn new(monster: Monster) -> Self {
        let values = Values { stats: &MODEL.monsters[monster.index()].stats, ..Values::default() };
        let defaults = MODEL.variables.iter().map(|it| evaluate(&MODEL, &it.default, values).unwrap());
        let defaults: Vec<_> = defaults.chain([Constant::Bool(false)]).collect();
        Self {
            monster,
            now: 0,
            despawning: false,
            timers: Vec::new(),
            group_ends: vec![0; MODEL.cooldown_groups.len()],
            events: Vec::new(),
            writes: Vec::new(),
            variables: defaults.clone(),
            previous: defaults.clone(),
            defaults,
        }
    }

    pub fn add_timers(&mut self, tree: usize, pattern: Option<&'static Pattern>) -> usize {
        self.timers.push(Timers { tree, pattern, cooldown_end: 0, delay_end: 0, starts: 0 });
        self.timers.len() - 1
    }

    pub fn variables(&mut self) -> &mut [Constant] {
        &mut self.variables[..MODEL.variables.len()]
    }

    pub fn look_at(&mut self, weather: &Weather) {
        self.variables[MODEL.variables.len()] = Constant::Bool(weather.omen);
    }

    pub fn is_ominous(&self) -> bool {
        self.variables[MODEL.variables.len()] == Constant::Bool(true)
    }

    pub fn begin_tick(&mut self, weather: &Weather) {
        self.look_at(weather);
        if self.now == 0 {
            (0..MODEL.trees.len()).for_each(|tree| self.reset(tree));
        }
    }

    pub fn end_tick(&mut self) {
        self.previous.clone_from(&self.variables);
        for (index, _) in MODEL.variables.iter().enumerate().filter(|(_, it)| it.scope == Scope::Signal) {
            self.variables[index] = self.defaults[index];
        }
        self.now += 1;
    }

    fn value(&self, expr: &Expr) -> Constant {
        let stats = &MODEL.monsters[self.monster.index()].stats;
        let values = Values { stats, variables: &self.variables, previous: &self.previous };
        evaluate(&MODEL, expr, values).expect("the monster makes no draws")
    }

    pub fn holds<'a>(&self, formula: impl Into<Option<&'a Formula>>) -> bool {
        formula.into().is_some_and(|formula| self.value(&formula.value) == Constant::Bool(true))
    }

    pub fn number(&self, formula: &Formula) -> f64 {
        self.value(&formula.value).number().unwrap()
    }

    pub fn int<'a>(&self, formula: impl Into<Option<&'a Formula>>) -> Option<i64> {
        formula.into().map(|formula| self.number(formula) as i64)
    }

    /// The tick on which a duration that starts now is over.
    pub fn after<'a>(&self, duration: impl Into<Option<&'a Formula>>) -> i64 {
        self.now + self.int(duration).unwrap_or(0)
    }

    pub fn run<'a>(&mut self, effects: impl Into<Option<&'a Effects>>) {
        for statement in effects.into().iter().flat_map(|effects| &effects.value) {
            match statement {
                Statement::Despawn => self.despawning = true,
                Statement::Reset(tree) => self.reset(*tree),
                Statement::ResetAll => (0..MODEL.trees.len()).for_each(|tree| self.reset(tree)),
                Statement::Assign { variable, how, value } => {
                    let write = (*variable, *how, self.value(value));
                    match MODEL.variables[*variable].scope {
                        Scope::Group => self.writes.push(write),
                        Scope::Agent | Scope::Signal | Scope::Flag | Scope::PackSize => {
                            apply(&mut self.variables, write)
                        }
                    }
                }
            }
        }
    }

    fn reset(&mut self, tree: usize) {
        for group in MODEL.trees[tree].patterns().iter().filter_map(|pattern| pattern.cooldown_group) {
            self.group_ends[group] = 0;
        }
        for index in 0..self.timers.len() {
            if self.timers[index].tree == tree {
                let pattern = self.timers[index].pattern;
                let delay_end = self.after(pattern.and_then(|pattern| pattern.first_delay.as_ref()));
                self.timers[index] = Timers { tree, pattern, cooldown_end: 0, delay_end, starts: 0 };
            }
        }
    }
}
