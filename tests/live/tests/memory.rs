//! A server that never stops frees its patches. The tables are the process's, so this test has one of its own.

#[path = "../../../bench/src/heap.rs"]
mod heap;
#[path = "live/sheets.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod sheets;

use bt_runtime::live::Keep;
use bt_runtime::{Named, World};
use reloads::Weather;
use reloads::before::{Game, Monster};

use self::sheets::Sheets;

#[global_allocator]
static ALLOCATOR: heap::Counting = heap::Counting;

/// How many bytes the heap grows by for each of `patches`.
fn growth(world: &mut World<Game>, patches: &[Vec<u8>], mut after_reload: impl FnMut(&World<Game>)) -> isize {
    let ((), usage) = heap::measure(|| {
        for patch in patches {
            world.reload(patch).unwrap();
            after_reload(world);
            (0..80).for_each(|_| world.tick(&Weather::default()));
            world.drain_events().for_each(drop);
        }
    });
    usage.bytes / patches.len() as isize
}

#[test]
fn only_what_is_handed_out_as_static_stays_and_only_once() {
    let mut world = World::<Game>::new(0);
    world.start_recording(Keep::Seconds(1));
    world.record_all(Monster::Ogre);
    Monster::ALL.iter().for_each(|&monster| _ = world.spawn(monster));
    let edits = |old: &str, new: &str| {
        Vec::from_iter((10..30).map(|it| Sheets::of("before").with(old, &new.replace('#', &it.to_string())).patch()))
    };
    let (rules, numbers) = (edits("distance <= reach", "distance <= reach + #"), edits("Wolf,Hunt,60", "Wolf,Hunt,#"));
    let (file, copy) = (rules[0].len() as isize, |world: &World<Game>| world.ids().for_each(|id| _ = world.agent(id)));

    growth(&mut world, &rules[..10], |_| ());
    assert!(growth(&mut world, &rules[10..], |_| ()) < 200);
    assert!(growth(&mut world, &rules, copy) < file + 400);
    assert!(growth(&mut world, &numbers, |_| ()) < 1500);

    let all = [rules, numbers].concat();
    growth(&mut world, &all, copy);
    assert!(growth(&mut world, &all, copy) < 50);
}
