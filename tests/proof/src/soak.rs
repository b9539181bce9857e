//! A long run, in which agents come and go and memory must stay flat.

use bt_runtime::Path;

use crate::fight::{self, Fight, PACES};

const AGENTS: usize = 5_000;
const TICKS_PER_ROUND: usize = 700;
const ROUNDS: usize = 30;

#[test]
#[ignore = "takes minutes without --release"]
fn a_hundred_million_agent_ticks() {
    let (mut fight, mut world) = (Fight::new(AGENTS, PACES[1]), fight::world(Path::Vector));
    let mut held = Vec::new();
    for round in 0..ROUNDS {
        fight.pace = PACES[round % PACES.len()];
        let memory = allocation_counter::measure(|| (0..TICKS_PER_ROUND).for_each(|_| fight.turn().replay(&mut world)));
        fight.ledger.audit(&world);
        held.push(held.last().unwrap_or(&0) + memory.bytes_current);
    }
    println!("{} agent-ticks on each path; {:?}", AGENTS * TICKS_PER_ROUND * ROUNDS, fight.ledger.counts);
    println!("bytes held after each round: {held:?}");
    // Each pool keeps room for the most agents that it has had, so that takes some rounds to settle.
    let (early, late) = held.split_at(ROUNDS / 3);
    let settled = early.iter().max().unwrap();
    assert!(late.iter().all(|&bytes| bytes <= settled + settled / 10));
}
