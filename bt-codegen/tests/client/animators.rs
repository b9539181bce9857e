//! The controllers that `[animators]` names, checked against the sheets.

use crate::game::Game;

/// Each action has a trigger of its name, with one transition to a state `Ogre_Name`, but for what is edited here.
fn controller(actions: &[(&str, &str, &str)]) -> String {
    let list = |item: &dyn Fn(usize) -> String| (1..=actions.len()).map(item).collect::<String>();
    let (states, transitions) =
        (list(&|id| format!("\n  - m_State: {{fileID: {id}}}")), list(&|id| format!("\n  - {{fileID: -{id}}}")));
    let edited = |id: usize, text: String| text.replace(actions[id - 1].1, actions[id - 1].2);
    let parameters = list(&|id| edited(id, format!("\n  - m_Name: {}\n    m_Type: 9", actions[id - 1].0)));
    let objects = list(&|id| {
        let name = actions[id - 1].0;
        let objects = format!(
            "--- !u!1102 &{id}\nAnimatorState:\n  m_Name: Ogre_{name}\n  m_Speed: 1\n  m_Transitions: []\n  \
             m_SpeedParameterActive: 0\n  m_SpeedParameter: Haste\n  m_Motion: {{fileID: 7400000, guid: ab}}\n\
             --- !u!1101 &-{id}\nAnimatorStateTransition:\n  m_Conditions:\n  - m_ConditionEvent: {name}\n  \
             m_DstStateMachine: {{fileID: 0}}\n  m_DstState: {{fileID: {id}}}\n  m_Mute: 0\n  m_HasExitTime: 0\n  \
             m_TransitionOffset: 0.004\n"
        );
        edited(id, objects)
    });
    let text = format!(
        "%YAML 1.1\n--- !u!91 &9100000\nAnimatorController:\n  m_AnimatorParameters:{parameters}\n  \
         m_AnimatorLayers:\n  - m_Name: Base Layer\n    m_StateMachine: {{fileID: 99}}\n\
         --- !u!1107 &99\nAnimatorStateMachine:\n  m_ChildStates:{states}\n  m_ChildStateMachines: []\n  \
         m_AnyStateTransitions:{transitions}\n  m_EntryTransitions: []\n  m_StateMachineTransitions: {{}}\n  \
         m_DefaultState: {{fileID: 1}}\n\
         --- !u!206 &98\nBlendTree:\n  m_Childs:\n  - m_Motion: {{fileID: 97}}\n    m_TimeScale: 1\n\
         --- !u!206 &97\nBlendTree:\n  m_Childs:\n  - m_Motion: {{fileID: 98}}\n    m_TimeScale: 1.5\n{objects}"
    );
    text.replace('\n', "\r\n")
}

fn game() -> Game {
    let controller = controller(&[
        ("Slam", "?", ""),
        ("Sweap", "?", ""),
        ("Roar", "m_Type: 9", "m_Type: 4"),
        ("Kick", "m_Mute: 0", "m_Mute: 1"),
        ("Bite", "ExitTime: 0", "ExitTime: 1"),
        ("Jab", "m_Speed: 1", "m_Speed: 2"),
        ("Hook", "m_Speed: 1", "m_Speed: 2"),
        ("Walk", "m_Speed: 1", "m_Speed: 3"),
        ("Spin", "Active: 0", "Active: 1"),
        ("Stab", "7400000, guid: ab", "98"),
        ("Dash", "0.004", "0.25"),
    ]);
    Game::of(&[
        ("bt.toml", "version = 2\ndescription_row = false\n[animators]\nOgre = '.\\Ogre.controller'"),
        ("Ogre.controller", &controller),
        ("Monsters.csv", "id,base,tree\nOgre,,Rest\nElite,Ogre,Fight\nImp,,Hop\n"),
        (
            "Actions.csv",
            "id,frames,speed\nSlam,9,\nSweep,9,\nRoar,9,\nKick,9,\nBite,9,\nJab,9,\n\
             Hook,9,2\nWalk,,\nSpin,9,\nNote,0,\nJump,9,\nStab,9,\nDash,9,\n",
        ),
        (
            "Patterns.csv",
            "tree,id,steps\nRest,A,Walk\nHop,A,Jump\n\
             Fight,A,\"Slam, Sweep, Roar, Kick, Bite, Jab, Hook, Spin, Note, Stab, Dash\"\n",
        ),
    ])
}

#[test]
fn each_action_that_would_not_play_in_time_gets_a_warning() {
    let game = game();
    let messages = game.messages();
    let expected = [
        "did you mean `Sweap`?",
        "`Roar` is a Bool",
        "has the condition `Kick`",
        "on `Bite` in",
        "`Base Layer.Ogre_Jab` has a Speed of 2",
        "`Haste` multiplies",
        "plays a clip at a speed of 1.5",
        "skips 0.25 of `Base Layer.Ogre_Dash`",
    ];
    assert!(expected.iter().all(|it| messages.contains(it)) && messages.contains("Actions.csv!A3"), "{messages}");
    assert_eq!(messages.matches("help:").count(), expected.len(), "{messages}");
    assert!(game.files()["Runtime/AnimatorStates.cs"].contains(r#"(0, "Slam") => "Base Layer.Ogre_Slam""#));
}

#[test]
fn the_same_controller_gives_the_same_files() {
    assert_eq!(game().files(), game().files());
}

#[test]
fn exits_and_empty_states_do_not_hide_the_state_of_a_trigger() {
    let game = game();
    let others = controller(&[
        ("Leave", "State: {fileID: 1}", "State: {fileID: 0}"),
        ("Slam", "?", ""),
        ("Clear", "7400000, guid: ab", "0"),
    ]);
    game.edit("Ogre.controller", &others.replace("Event: Leave", "Event: Slam").replace("Event: Clear", "Event: Slam"));
    let states = &game.files()["Runtime/AnimatorStates.cs"];
    assert!(states.contains(r#""Slam") => "Base Layer.Ogre_Slam""#) && !states.contains("Jab"), "{states}");
}

#[test]
fn a_wrong_setting_or_file_is_an_error() {
    let game = game();
    let faults = [
        ("Ogre.controller", "--- !u!221 &1\nAnimatorOverrideController:\n", "the controller that it overrides"),
        ("Ogre.controller", "version https://git-lfs.github.com/spec/v1\n", "has no `m_AnimatorLayers`"),
        ("bt.toml", "version = 2\n[animators]\n'*' = 'Gone.controller'", "`Gone.controller` can't be read"),
        ("bt.toml", "version = 2\n[animators]\nOrge = 'Ogre.controller'", "did you mean `Ogre`?"),
    ];
    for (file, text, expected) in faults {
        let (messages, changed) = game.edit(file, text);
        assert!(messages.contains(expected) && changed.is_empty(), "{messages}");
    }
}
