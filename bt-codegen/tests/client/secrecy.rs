//! Nothing of `server` columns or of the AI's rules ships.

use support::dotnet::Dotnet;

use crate::game::Game;

/// Whatever must stay on the server has `secret` in its name, or `number` for its value.
fn game(number: u32, max_hp: u32) -> Game {
    Game::of(&[
        ("bt.toml", "description_row = true"),
        (
            "Enums.csv",
            "enum : string,member : string,value : int\n,,\n\
             Rank,Boss,0\nSecretTier,SecretGold,0\nSecretMood,SecretCalm,0",
        ),
        (
            "Loot.csv",
            &format!(
                "id : int,secret_rate : int : server,secret_tier : Enum<SecretTier> : server,tag : Enum<Tag>,\
                 secret_tag : Enum<Tag> : server\nkey,secret odds,,,\n1,{number},SecretGold,Plain,SecretTag\n"
            ),
        ),
        ("SecretTable.csv", "secret_id : string : server,note : string\nkey,\nsecret key,secret note\n"),
        (
            "Monsters.csv",
            &format!(
                "id,tree,rank : Enum<Rank>,max_hp : int,secret_windup : int : server\n\
                 key,secret,,,\nOgre,SecretTree,Boss,{max_hp},{number}\n"
            ),
        ),
        ("Blackboard.csv", "name,type,default\nkey,,\nsecret_hp,int,max_hp\nsecret_mood,Enum<SecretMood>,\n"),
        ("Conditions.csv", &format!("id,when\nkey,\nSecretLow,secret_hp < {number} and secret_mood = SecretCalm\n")),
        (
            "Actions.csv",
            &format!(
                "id,frames,min_frames : int : server,marks : string : server,until,on_done,\
                 secret_damage : int : server\n\
                 key,,,,secret,,\nSlam,secret_windup,{number},secret_hit@1,SecretLow,secret_hp -= 1,{number}\n"
            ),
        ),
        ("Patterns.csv", &format!("tree,id,steps,cooldown\nkey,,,\nSecretTree,SecretPattern,SecretBranch,{number}\n")),
        ("Trees.csv", "tree,depth,node,arg\nkey,,,\nSecretBranch,0,Action,Slam\n"),
    ])
}

#[test]
fn no_server_name_or_value_is_in_a_shipped_file() {
    let files = game(4_815_162, 900).files();
    for (path, text) in &files {
        let text = format!("{path}\n{text}").to_lowercase();
        for hidden in ["secret", "4815162", "min_frames"] {
            assert!(!text.contains(hidden), "{hidden} is in {text}");
        }
    }
    let everything: String = files.into_values().collect();
    for shipped in ["Ogre", "max_hp", "900", "Slam", "Boss", "Plain"] {
        assert!(everything.contains(shipped), "{shipped} is missing");
    }
}

#[test]
fn only_a_shipped_change_makes_clients_stale() {
    assert_eq!(game(10, 900).files(), game(20, 900).files());
    assert_ne!(game(10, 900).files(), game(10, 901).files());
}

#[test]
fn what_is_left_still_compiles() {
    let Some(dotnet) = Dotnet::find("what_is_left_still_compiles") else { return };
    let loaded = game(10, 900).load(&dotnet);
    let slam = serde_json::json!({"id": "Slam", "trigger": "Slam", "frames": null, "cancel_windows": []});
    assert_eq!(loaded["Bt.Tables.Actions"][0], slam);
    assert_eq!(loaded["GetFrames"], serde_json::json!([[null]]));
}

#[test]
fn a_length_that_the_client_cant_know_gets_a_warning() {
    let messages = game(10, 900).messages();
    assert!(messages.contains("won't know the length of `Slam`: `secret_windup` is `server`"), "{messages}");
    assert!(!messages.contains("minimum frame"), "{messages}");
}

#[test]
fn no_server_constant_ships_through_an_actions_timing() {
    let game = Game::of(&[
        ("bt.toml", "version = 2\ndescription_row = false"),
        ("Constants.csv", "name,type,value\nsecret_time,int : server,4815\nopen_time,int,77\n"),
        ("Monsters.csv", "id,tree\nOgre,Main\n"),
        ("Actions.csv", "id,frames,min_frames,cancel_windows\nSlam,secret_time,open_time,\nKick,9999,,secret_time..\n"),
        ("Patterns.csv", "tree,id,steps\nMain,All,\"Slam, Kick\"\n"),
    ]);
    let data = game.files().into_iter().filter(|(path, _)| !path.ends_with(".meta"));
    let everything: String = data.map(|(_, text)| text).collect();
    assert!(!everything.contains("secret_time") && !everything.contains("4815") && everything.contains("[77]"));
    assert!(game.messages().contains("`secret_time` is `server`"));
}
