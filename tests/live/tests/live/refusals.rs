//! What needs a build is refused with its cell.

use bt_runtime::World;
use bt_runtime::live::ReloadError;
use reloads::before::Game;

use crate::fight::{assert_same, populate, turns};
use crate::sheets::Sheets;

#[test]
fn what_rust_was_compiled_against_is_refused_and_nothing_changes() {
    let cases = [
        ("steps,int,,,,\n", "steps,int,,,,\nrage,int,,,,\n", "Blackboard.csv!A10: the variable `rage` is new"),
        (
            "\nsteps,int",
            "\nsteps,float",
            "Blackboard.csv!A9: the variable `steps` has another type, scope, `sync` or enum member",
        ),
        (
            "Mood,Angry,5",
            "Mood,Angry,6",
            "Blackboard.csv!A5: the variable `mood` has another type, scope, `sync` or enum member",
        ),
        ("Sentry,Watch", "Bat,Hunt,5,1,1,Calm\nSentry,Watch", "Monsters.csv!A4: the monster `Bat` is new"),
        ("Wolf,Hunt,60,2,4,Angry\n", "", "Monsters.csv!A3: the monster `Wolf` is gone"),
        ("Die,8,8", "Sit,1,,,,,,,,,,,0\nDie,8,8", "Actions.csv!A10: the action `Sit` is new"),
        ("Run,,3,,,,,,,TRUE", "Run,,3,,,,,,,", "Actions.csv!A8: the action `Run` has another `code`"),
        ("impact@5", "whoosh@5", "Actions.csv!I3: the mark `whoosh` is new"),
        ("Sees,,TRUE", "Sees,hit,", "Conditions.csv!A3: the `code` condition `Sees` is gone"),
        ("damage : int", "damage : float", "Actions.csv!M1: the column `damage` has another type or enum member"),
        ("crate::Flee", "crate::Hide", "bt.toml: the Rust tree `Flee` is another type"),
        ("version = 2", "version = 2\ntick_rate = 60", "bt.toml: `tick_rate` is 60, and was 30"),
        (
            "Roar,15,15,,,mood = Angry,,,,,,,0\nFlinch,6,2,,,,,,,,,,0",
            "Flinch,6,2,,,,,,,,,,0\nRoar,15,15,,,mood = Angry,,,,,,,0",
            "Actions.csv!A4: the action `Flinch` has moved ahead of `Roar`",
        ),
    ];
    let (mut world, mut control) = (World::<Game>::new(0), World::<Game>::new(0));
    populate(&mut world, 3);
    populate(&mut control, 3);
    for (old, new, expected) in cases {
        let patch = Sheets::of("before").with("Howl,10,3", "Howl,20,3").with(old, new).patch();
        let message = world.reload(&patch).unwrap_err().to_string();
        assert_eq!(message.lines().nth(1), Some(expected), "{message}");
        assert_same(&turns(&mut world, 20), &turns(&mut control, 20));
    }
    assert!(world.patch().is_none());
}

#[test]
fn a_tree_that_outgrows_a_copied_agent_is_refused() {
    let rows = String::from_iter((0..100).map(|row| format!("Brawl,More{row},2,hit,Howl,,,,9,,9,9,\n")));
    let patch = Sheets::of("before").with("Hunt,Death", &(rows + "Hunt,Death")).patch();
    let Err(ReloadError::NeedsBuild(changes)) = World::<Game>::new(0).reload(&patch) else { panic!() };
    assert!(changes[0].cell.starts_with("Patterns.csv!") && changes[0].reason.starts_with("`Brawl` has grown"));
}
