//! The data files: a changed number changes only them, and those of every version load.

use std::fs;
use std::path::Path;

use support::dotnet::Dotnet;

use crate::game::Game;

/// What the first release made of `stored/sheets`.
const VERSION_1_HASH: u64 = 0x9a3b7fe3bdd72500;

fn stored(folder: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new("tests/client/stored").join(folder)).unwrap().map(Result::unwrap);
    let text = |path| fs::read_to_string(path).unwrap().replace('\r', "");
    files.map(|file| (file.file_name().into_string().unwrap(), text(file.path()))).collect()
}

fn game(version: u32) -> Game {
    let mut files = stored("sheets");
    files.push(("bt.toml".into(), format!("version = {version}\ndescription_row = false")));
    Game::of(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
}

fn install(game: &Game, file: &str, json: &str) {
    fs::write(game.package().join("Resources/BtTables").join(file), json).unwrap();
}

#[test]
fn each_version_is_written_as_it_was_and_loads() {
    for version in [1, 2] {
        let files = game(version).files();
        for (name, json) in stored(&format!("v{version}")) {
            assert_eq!(files[&format!("Resources/BtTables/{name}")], json);
        }
    }
    let Some(dotnet) = Dotnet::find("each_version_is_written_as_it_was_and_loads") else { return };
    let game = game(2);
    let loaded = game.load(&dotnet);
    stored("v1").iter().for_each(|(name, json)| install(&game, name, json));
    assert_eq!(game.inspect(&dotnet), loaded);
}

#[test]
fn version_1_has_the_hello_of_the_first_release() {
    let Some(dotnet) = Dotnet::find("version_1_has_the_hello_of_the_first_release") else { return };
    let hello = game(1).run(&dotnet, "System.Console.Write(string.Join(\", \", Bt.AnimationStateMachine.Hello()));");
    assert_eq!(format!("[{hello}]"), format!("{:?}", [&[1, 0][..], &VERSION_1_HASH.to_le_bytes()].concat()));
}

#[test]
fn a_changed_number_changes_only_its_data_file() {
    for version in [1, 2] {
        let game = game(version);
        for (sheet, text, file) in [
            ("Actions.csv", "id,frames,min_frames,marks\nSlam,30,6,hit@4\n", "Actions"),
            ("Shop - Items.csv", "id : int,price : float,tags : List<string>\n1,3,\n2,4,c\n", "Shop-Items"),
        ] {
            let (messages, changed) = game.edit(sheet, text);
            assert_eq!(changed, [format!("Resources/BtTables/{file}.json")]);
            assert_eq!(messages.contains("installed clients get `StaleTables`"), version == 1, "{messages}");
        }
        assert_eq!(game.edit("Patterns.csv", "tree,id,steps,cooldown\nFight,Attack,Slam,9\n"), (String::new(), vec![]));
    }
}

#[test]
fn what_the_wire_numbers_or_the_code_names_is_shape() {
    let game = game(2);
    for (sheet, text) in [
        ("Actions.csv", "id,frames,marks\nKick,5,hit@3\nSlam,5,hit@3\n"),
        ("Actions.csv", "id,frames,marks\nSlam,5,hit@3\nKick,5,hit@3\n"),
        ("Actions.csv", "id,frames,marks\nSlam,5,boom@3\nKick,5,hit@3\n"),
        ("Shop - Items.csv", "id : int,price : double,tags : List<string>\n1,2.5,\"a,b\"\n"),
        ("Blackboard.csv", "name,type,sync\nhp,int,TRUE\n"),
        ("Blackboard.csv", "name,type,sync\nhp,float,TRUE\n"),
    ] {
        let shape = || game.files()["Runtime/Sheets.cs"].lines().find(|it| it.contains("Shape =>")).map(str::to_owned);
        let before = shape();
        game.edit(sheet, text);
        assert_ne!(shape(), before, "{text}");
    }
}

#[test]
fn a_file_of_another_shape_or_a_damaged_one_is_refused() {
    let Some(dotnet) = Dotnet::find("a_file_of_another_shape_or_a_damaged_one_is_refused") else { return };
    let json = |version: u32, sheet| {
        let settings = format!("version = {version}\ndescription_row = false");
        let game = Game::of(&[("bt.toml", &settings), ("Items.csv", sheet)]);
        (game.files()["Resources/BtTables/Items.json"].clone(), game)
    };
    let (sound, game) = json(2, "id : byte\n7\n");
    game.compile(&dotnet);
    let faults = [
        (json(2, "id : int\n7\n").0, "different builds"),
        (json(1, "key : byte\n7\n").0, "different builds"),
        (json(1, "id : int\n700\n").0, "a number that fits"),
        (sound.replace("\"version\": 2", "\"version\": 3"), "needs a later package"),
        (sound[..sound.len() - 3].to_owned(), "is damaged"),
        (sound.replace("[7]", "[7, 1]"), "is damaged"),
    ];
    for (json, expected) in faults {
        install(&game, "Items.json", &json);
        let refusal = game.inspect(&dotnet);
        assert!(refusal.as_str().is_some_and(|it| it.contains(expected)), "{refusal}");
    }
}

#[test]
fn variables_may_have_any_name() {
    let Some(dotnet) = Dotnet::find("variables_may_have_any_name") else { return };
    let names = ["class", "hp", "hpChanged", "get_hp", "old0", "Equals", "SyncVariables", "BtWords", "체력"];
    let game = game(2);
    game.edit("Blackboard.csv", &names.iter().fold("name,type,sync\n".to_owned(), |csv, it| csv + it + ",int,TRUE\n"));
    let program = "foreach (var it in typeof(Bt.SyncVariables).GetProperties()) System.Console.Write(it.Name + ' ');";
    assert_eq!(game.run(&dotnet, program), "class hp hpChanged get_hp_ old0 Equals_ SyncVariables_ BtWords_ 체력 ");
}
