//! Draws have the shares that their weights say, and don't depend on each other.

use bt_runtime::{AgentId, EventKind, Named, World};

use super::{Action, Game, Monster};
use crate::fight::seed;

const AGENTS: usize = 200;
const TICKS: usize = 200;

/// `observe` gives each agent's outcome of a tick. The outcomes are returned tick by tick.
fn sample(monster: Monster, observe: impl Fn(&mut World<Game>) -> Vec<usize>) -> Vec<usize> {
    let mut world = World::new(seed());
    (0..AGENTS).for_each(|_| _ = world.spawn(monster));
    let tick = |_| {
        world.tick(&());
        observe(&mut world)
    };
    let outcomes: Vec<_> = (0..TICKS).flat_map(tick).collect();
    assert_eq!(outcomes.len(), AGENTS * TICKS);
    outcomes
}

fn starts(world: &mut World<Game>) -> Vec<usize> {
    let started =
        |kind| if let EventKind::<Game>::Start { action } = kind { Some(Action::index(action)) } else { None };
    world.drain_events().filter_map(|event| started(event.kind)).collect()
}

fn values(world: &World<Game>, read: impl Fn(super::Blackboard) -> i32) -> Vec<usize> {
    world.ids().map(|id: AgentId| read(world.blackboard(id).unwrap()) as usize).collect()
}

/// Each share is within five standard deviations, alone and in pairs: with the next agent's, and the next tick's.
fn assert_shares(outcomes: &[usize], shares: &[f64]) {
    let assert_share = |count: usize, of: usize, share: f64, what: String| {
        let (mean, deviation) = (of as f64 * share, (of as f64 * share * (1.0 - share)).sqrt());
        assert!((count as f64 - mean).abs() <= 5.0 * deviation, "{what} came {count} times, not about {mean}");
    };
    assert!(outcomes.iter().all(|&outcome| outcome < shares.len()));
    for (a, &share) in shares.iter().enumerate() {
        assert_share(outcomes.iter().filter(|&&it| it == a).count(), outcomes.len(), share, format!("{a}"));
        for ((b, &other), apart) in shares.iter().enumerate().flat_map(|it| [(it, 1), (it, AGENTS)]) {
            let pairs = outcomes.chunks(2 * apart).flat_map(|both| both[..apart].iter().zip(&both[apart..]));
            let count = pairs.filter(|&pair| pair == (&a, &b)).count();
            assert_share(count, outcomes.len() / 2, share * other, format!("{a} with {b}, {apart} apart"));
        }
    }
}

#[test]
fn tied_patterns_are_drawn_by_weight() {
    assert_shares(&sample(Monster::Gambler, starts), &[0.1, 0.25, 0.65]);
}

#[test]
fn a_random_selector_draws_by_weight_among_the_children_that_dont_fail() {
    assert_shares(&sample(Monster::Picker, starts), &[0.1, 0.25, 0.65]);
}

#[test]
fn random_includes_both_ends() {
    assert_shares(&sample(Monster::Roller, |world| values(world, |it| it.roll)), &[0.0, 0.25, 0.25, 0.25, 0.25]);
}

#[test]
fn chance_is_rolled_anew_in_each_round_of_a_loop() {
    // Each of the two rounds leaves a bit in `seen`.
    assert_shares(&sample(Monster::Roller, |world| values(world, |it| it.seen)), &[0.49, 0.21, 0.21, 0.09]);
}
