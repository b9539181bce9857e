//! The whole page as one file.

use bt_sheets::diagnostic::Diagnostics;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::figures::Figures;
use super::game::{Game, Monster};
use super::html;
use super::options::Options;
use super::replay::Replay;
use super::source::{Scenarios, Source};
use super::status::{Status, problems};
use crate::balance::FIGHTS;
use crate::compare::Old;
use crate::kind::MonsterKind;
use crate::workbench::Workbench;

/// About how many ticks the balance charts of one file may take.
const BALANCE_TICKS: u64 = 8_000_000;
/// Each scenario gets at least this many fights, however large the game.
const FEWEST_FIGHTS: u64 = 4;

/// The page, and the errors of the scenarios, which it shows too.
pub fn render(
    workbench: &Workbench,
    options: &Options,
    against: Option<&Old>,
    progress: &ProgressBar,
) -> (String, Diagnostics) {
    #[derive(Serialize)]
    struct Data<'a> {
        game: Game<'a>,
        status: Status,
    }

    let scenarios = &Scenarios::new(workbench, options);
    let source = Source { workbench, scenarios, options, against, earlier: None };
    let kind = |monster| MonsterKind::new(workbench, monster);
    let all = (0..workbench.model.monsters.len()).into_par_iter().map(kind);
    let (mut monsters, (costs, badges)): (Vec<_>, (Vec<_>, Vec<_>)) = all
        .map(|kind| {
            let monster = Monster::new(source, &kind);
            let badge = source.badge(&kind).map(|badge| (kind.monster.key.clone(), badge));
            let cost = cost(source, &kind, &monster.replays);
            (monster, (cost, badge))
        })
        .unzip();

    let share = share(costs.iter().map(|cost| cost * u64::from(FIGHTS)).collect());
    let limit = |monster: &Monster, cost: u64| {
        let fights = share.checked_div(cost).unwrap_or(u64::MAX).max(FEWEST_FIGHTS * monster.replays.len() as u64);
        fights.min(FIGHTS.into()) as u32
    };
    let played = monsters.iter().zip(&costs).filter(|(monster, _)| !monster.replays.is_empty());
    progress.set_length(played.map(|(it, &cost)| u64::from(options.fights.unwrap_or(limit(it, cost)))).sum());
    monsters.par_iter_mut().zip(costs).enumerate().for_each(|(index, (monster, cost))| {
        monster.figures = Figures::new(source, &kind(index), limit(monster, cost), progress);
    });

    let mut faults = scenarios.library.strays.clone();
    let badges = badges.into_iter().flatten().collect();
    let status = Status { problems: problems(&source.notices()), badges, ..Status::default() };
    for fault in (0..monsters.len()).flat_map(|monster| source.scenarios(&kind(monster)).1.iter()) {
        // Ranks that play their base's scenario repeat its errors.
        if !faults.iter().any(|known| known == fault) {
            faults.push(fault.clone());
        }
    }
    (html::render(Some(&Data { game: Game::new(source, monsters), status })), faults)
}

/// The mean ticks that one more fight takes. A scenario with no random draw is played only once, and the monster that
/// was asked for gets all its fights.
fn cost(source: Source, kind: &MonsterKind, replays: &[Replay]) -> u64 {
    let varying = source.scenarios(kind).0.iter().zip(replays).filter(|(scenario, _)| scenario.varies(kind));
    let ticks: u64 = varying.map(|(_, replay)| u64::from(replay.length())).sum();
    if source.scenarios.chosen == Some(kind.index) { 0 } else { ticks.div_ceil(replays.len().max(1) as u64) }
}

/// The most ticks that any monster may have. What the cheaper ones don't need goes to the others.
fn share(mut needs: Vec<u64>) -> u64 {
    needs.sort_unstable();
    let mut left = BALANCE_TICKS;
    for (index, &need) in needs.iter().enumerate() {
        let even = left / (needs.len() - index) as u64;
        if need > even {
            return even;
        }
        left -= need;
    }
    u64::MAX
}

#[test]
fn costly_monsters_take_no_fights_from_cheap_ones() {
    assert_eq!(share(vec![0, BALANCE_TICKS]), u64::MAX);
    assert_eq!(share(vec![BALANCE_TICKS, 1000, BALANCE_TICKS * 9, 0]), (BALANCE_TICKS - 1000) / 2);
}
