//! The game in `sheets/tokens`, whose guards do as the variable `order` says, and take turns at striking.

use bt_runtime::{AgentId, EventKind, PackId, World};

game!("tokens");

/// Leaves that count their halts. While `threat` is given, `Channel` writes it.
#[derive(Default)]
pub struct Spells {
    pub threat: Option<f32>,
    pub panics: bool,
}

/// Implements the leaves for one variant of the game.
macro_rules! spells {
    () => {
        impl Leaves for crate::rules::tokens::Spells {
            fn channel_tick(&self, cx: &mut Context<Self>, _: u32) -> bt_runtime::Status {
                assert!(!self.panics, "the spell misfires");
                cx.blackboard.threat = self.threat.unwrap_or(cx.blackboard.threat);
                bt_runtime::Status::Running
            }

            fn channel_halt(&self, cx: &mut Context<Self>) {
                cx.blackboard.halts += 1;
            }
        }
    };
}

pub(crate) use spells;

spells!();

/// A world with one pack, on the vector path or not, whose members have these orders.
pub fn pack<const N: usize>(columns: bool, orders: [i32; N]) -> (World<Game>, [AgentId; N]) {
    let mut world = World::new(1);
    if columns {
        world.force_columns();
    }
    let ids = orders.map(|order| {
        let id = world.spawn(Monster::Guard);
        world.set_pack(id, Some(PackId(1)));
        world.set(id, variables::order, order);
        id
    });
    (world, ids)
}

pub fn play<G: bt_runtime::Playable<Spells>>(world: &mut World<G>, ticks: u32) -> Vec<EventKind<G>> {
    (0..ticks).for_each(|_| world.tick(&Spells::default()));
    world.drain_events().map(|event| event.kind).collect()
}

#[test]
fn an_agent_that_is_taken_gives_its_token_back() {
    for columns in [false, true] {
        let (mut world, [striker, next]) = pack(columns, [1, 0]);
        play(&mut world, 4);
        world.set(next, variables::order, 1);
        assert_eq!(play(&mut world, 2), []);

        let agent = world.take(striker).unwrap();
        assert_eq!(play(&mut world, 0), [EventKind::Cancel { action: Action::Strike, frame: 6 }]);
        let own = agent.blackboard();
        assert_eq!((own.tokens, own.cancels, own.armored, agent.playing(&Spells::default())), (0, 1, false, vec![]));
        assert!(play(&mut world, 1).contains(&EventKind::Start { action: Action::Strike }));
    }
}

#[test]
fn one_that_holds_no_token_of_a_pack_is_taken_in_mid_action() {
    let (mut world, [caster, loner]) = pack(false, [2, 1]);
    world.set_pack(loner, None);
    play(&mut world, 4);
    let playing = [caster, loner].map(|id| world.take(id).unwrap().playing(&Spells::default()));
    assert_eq!(playing, [[(Action::Channel, 3)], [(Action::Strike, 3)]]);
    assert_eq!(play(&mut world, 0), []);
}

#[test]
fn a_write_after_a_nan_in_a_group_variable_is_not_swallowed() {
    for columns in [false, true] {
        let (mut world, [_, bystander]) = pack(columns, [2, 0]);
        world.set(bystander, variables::threat, f32::NAN);
        world.tick(&Spells { threat: Some(3.0), panics: false });
        assert_eq!(world.get(bystander, variables::threat), Some(3.0));
    }
}
