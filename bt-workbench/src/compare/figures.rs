//! The figures of one monster that moved between two versions of the sheets, and where its fights first part.

use std::collections::BTreeMap;

use indicatif::ProgressBar;
use serde::Serialize;

use crate::balance::{Balance, LENGTH, Sample, Series, Tally, Totals, sum_name};
use crate::fight::Difference;
use crate::kind::MonsterKind;
use crate::scenario::{Library, Scenario};
use crate::workbench::Workbench;

#[derive(Serialize)]
pub struct Comparison {
    /// Of the new sheets, and of the old.
    pub balance: Balance,
    pub old: Balance,
    pub moved: Vec<Moved>,
    /// In the first fight that differs.
    pub first: Option<FirstDifference>,
    /// How many fights differ.
    pub differing: u32,
}

/// A figure whose mean over the fights changed by more than chance would change it.
#[derive(Serialize)]
pub struct Moved {
    pub figure: String,
    pub was: f64,
    pub now: f64,
}

#[derive(Serialize)]
pub struct FirstDifference {
    pub scenario: String,
    /// As text, since JavaScript has no 64-bit numbers.
    pub seed: String,
    #[serde(flatten)]
    pub difference: Difference,
}

/// Its place in the list, and its name.
type Figure = (u8, String);

/// The same scenario for the old sheets. If they can't read it, their own of that name stands in.
pub fn counterpart(scenario: &Scenario, old: &MonsterKind) -> Option<Scenario> {
    let own = || Library::new(old.workbench).scenarios(old).0.into_iter().find(|it| it.name == scenario.name);
    scenario.for_other(old).ok().or_else(own)
}

/// The error says why the monster can't be compared.
pub fn monster(new: &Series, old: &Workbench, progress: &ProgressBar) -> Result<Comparison, String> {
    let kind = &MonsterKind::new(old, old.find_monster(&new.kind.monster.key).ok_or("the old sheets don't have it")?);
    let unreadable = |scenario: &Scenario| format!("the old sheets can't play {}", scenario.name);
    let scenarios = new.scenarios.iter().map(|it| counterpart(it, kind).ok_or_else(|| unreadable(it)));
    let scenarios = &scenarios.collect::<Result<Vec<_>, _>>()?;
    let old = &Series { kind, scenarios, fights: new.fights, first_seed: new.first_seed, ticks: new.ticks };

    let varying = Vec::from_iter(old.varying().into_iter().zip(new.varying()).map(|(old, new)| old || new));
    let play = |number| {
        let fight = new.fight(number);
        let (scenario, seed) = (fight.scenario.name.clone(), fight.seed.to_string());
        let difference = Difference::first(old.fight(number), fight);
        (
            [old.tally(number), new.tally(number)],
            difference.map(|difference| FirstDifference { scenario, seed, difference }),
        )
    };
    let (mut totals, mut first, mut differing, mut fights) = (<[Totals; 2]>::default(), None, 0, 0);
    // The old value, the new, and the change. Fights with the same seed are compared, which cancels most chance.
    let mut samples = BTreeMap::<Figure, [Sample; 3]>::new();
    new.for_each((&varying, progress), play, |([before, after], difference), times| {
        totals[0].add(old.kind, &before, times);
        totals[1].add(new.kind, &after, times);
        differing += if difference.is_some() { times } else { 0 };
        first = first.take().or(difference);
        let figures = [figures(old.kind, &before), figures(new.kind, &after)];
        for figure in figures.iter().flat_map(BTreeMap::keys) {
            samples.entry(figure.clone()).or_insert([Sample::zeros(fights); 3]);
        }
        for (figure, samples) in &mut samples {
            let [was, now] = figures.each_ref().map(|it| it.get(figure).copied().unwrap_or(0.0));
            samples.iter_mut().zip([was, now, now - was]).for_each(|(sample, value)| sample.add(value, times));
        }
        fights += times;
    });
    let is_exact = !varying.contains(&true);
    let has_moved = |change: &Sample| if is_exact { change.spread().mean != 0.0 } else { change.is_clear_of_zero() };
    let moved = samples.into_iter().filter(|(_, [.., change])| has_moved(change));
    let moved =
        moved.map(|((_, figure), [was, now, _])| Moved { figure, was: was.spread().mean, now: now.spread().mean });
    let [before, after] = totals;
    Ok(Comparison {
        balance: after.into_balance(new),
        old: before.into_balance(old),
        moved: moved.collect(),
        first,
        differing,
    })
}

/// One that is left out is 0.
fn figures(kind: &MonsterKind, tally: &Tally) -> BTreeMap<Figure, f64> {
    let model = kind.model;
    let mut figures = BTreeMap::from([((0, LENGTH.into()), tally.seconds(model))]);
    let mut add = |figure: Figure, value: f64| *figures.entry(figure).or_default() += value;
    for ((mark, column), sum) in tally.sums(model) {
        let name = sum_name(&model.marks[mark], column.map(|column| &*model.action_columns[column]));
        add((1, format!("{name} per second")), tally.per_second(model, sum));
        add((1, name), sum);
    }
    let patterns =
        tally.patterns.iter().map(|(&row, it)| (2, format!("pattern {}", kind.outline.pattern_path(row)), it));
    let actions = tally.actions.iter().map(|(&action, it)| (3, format!("action {}", model.actions[action].name), it));
    for (place, name, usage) in patterns.chain(actions) {
        add((place, format!("{name}: starts")), usage.starts as f64);
        add((place, format!("{name}: % of time")), usage.ticks as f64 * 100.0 / f64::from(tally.ticks.max(1)));
        add((place, format!("{name}: cancels")), usage.cancels.values().sum::<u64>() as f64);
    }
    figures
}
