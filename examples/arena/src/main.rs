//! A small server loop, in which players and monsters hurt each other: `cargo run -p arena`.
//!
//! Read `sheets/` for what the monsters decide, `arena.rs` for one tick of the server, and `leaves.rs` for the action
//! and the condition that the sheets leave to Rust.

mod arena;
mod field;
mod leaves;
#[cfg(test)]
mod tests;

mod sheets {
    bt_runtime::include_sheets!();
}

use self::arena::Arena;
use self::field::{Field, Player, Point};
use self::sheets::Monster;

fn main() {
    let mut arena = skirmish();
    // A live server would sleep between ticks, and send the events to its clients, as `examples/loopback` does.
    while !arena.is_over() {
        let tick = arena.monsters.now();
        for event in arena.tick() {
            println!("{tick:>4}  monster {}  {:?}", event.agent, event.kind);
        }
    }
    for Player { name, hp, .. } in &arena.field.players {
        println!("{name} has {hp} hp left");
    }
}

fn skirmish() -> Arena {
    let players = vec![Player::new("Ada", Point::new(0.0, 0.0)), Player::new("Minjun", Point::new(3.0, 0.0))];
    let mut arena = Arena::new(Field { players, pillars: vec![Point::new(-3.0, -3.0)] }, 7);
    arena.spawn(Monster::Goblin, Point::new(-8.0, 1.0));
    arena.spawn(Monster::Goblin, Point::new(9.0, -2.0));
    arena.spawn(Monster::Troll, Point::new(4.0, 10.0));
    arena
}
