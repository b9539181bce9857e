//! A clip's events as the client gets them.

use serde_json::{Value, json};

use crate::game::Game;

/// The marks of a clip of 9 frames at 8 fps, and the messages. An event is a time, a function, an Int and a Float.
fn marks(version: u32, events: &[(f32, &str, i32, f32)]) -> (Value, String) {
    let event = |(time, name, int, float): &(f32, &str, i32, f32)| {
        format!(
            "  - time: {time}\n    functionName: {name}\n    data: \n    \
             floatParameter: {float}\n    intParameter: {int}\n"
        )
    };
    let events: String = events.iter().map(event).collect();
    let game = Game::of(&[
        ("bt.toml", &format!("version = {version}\ndescription_row = false")),
        ("Monsters.csv", "id,tree\nOgre,Fight\n"),
        ("Actions.csv", "id,clip\nSlam,Slam.anim\n"),
        ("Patterns.csv", "tree,id,steps\nFight,Attack,Slam\n"),
        (
            "Slam.anim",
            &format!("Clip:\n  m_SampleRate: 8\n  m_StartTime: 0\n  m_StopTime: 1.125\n  m_Events:\n{events}"),
        ),
    ]);
    let mut table: Value = serde_json::from_str(&game.files()["Resources/BtTables/Actions.json"]).unwrap();
    let column = table["columns"].as_array().unwrap().iter().position(|it| it == "marks").unwrap();
    (table["rows"][0][column].take(), game.messages())
}

#[test]
fn an_event_on_the_very_end_comes_on_the_last_tick() {
    assert_eq!(marks(1, &[(1.125, "End", 0, 0.0), (1.0, "Last", 0, 0.0)]).0, json!([["Last", 30], ["End", 33]]));
}

#[test]
fn arguments_tell_events_apart_or_get_a_warning() {
    let events = [(0.0, "Hit", 1, 0.0), (0.0, "Hit", -1, 0.0), (0.0, "Shake", 0, 0.5), (0.0, "Step", 0, 0.0)];
    let (named, messages) = marks(2, &events);
    assert_eq!(named, json!([["Hit.1", 0], ["Hit.minus1", 0], ["Shake.0.5", 0], ["Step", 0]]));
    assert!(!messages.contains("warning"), "{messages}");

    let (named, messages) = marks(1, &events);
    assert_eq!(named, json!([["Hit", 0], ["Hit", 0], ["Shake", 0], ["Step", 0]]));
    assert!(messages.contains("`Hit` have different arguments") && !messages.contains("Shake"), "{messages}");
}
