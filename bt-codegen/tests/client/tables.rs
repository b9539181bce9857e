//! The C# classes compile without warnings, and load what `bt dump` prints.

use std::path::Path;

use serde_json::{Value, json};
use support::dotnet::Dotnet;
use support::say_skipped;

use crate::game::Game;

/// What is left of a name however C# has had to spell it.
fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_same(dumped: &Value, loaded: &Value) -> bool {
    let single = |number: &Value| number.as_f64().map(|it| it as f32);
    match (dumped, loaded) {
        (Value::Array(dumped), Value::Array(loaded)) => {
            dumped.len() == loaded.len() && dumped.iter().zip(loaded).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(dumped), Value::Object(loaded)) => {
            dumped.len() == loaded.len()
                && dumped.iter().zip(loaded).all(|(a, b)| letters(a.0) == letters(b.0) && is_same(a.1, b.1))
        }
        (Value::String(name), Value::Object(_)) => loaded["member"].as_str().map(letters) == Some(letters(name)),
        (Value::Number(_), Value::Object(_)) => single(dumped) == single(&loaded["single"]),
        (Value::Number(number), _) if number.is_f64() => dumped.as_f64() == loaded.as_f64(),
        _ => dumped == loaded,
    }
}

fn assert_loads_the_dump(dotnet: &Dotnet, game: &Game) -> Value {
    let (dump, loaded) = (game.dump(), game.load(dotnet));
    let tables: Vec<_> = dump.as_object().unwrap().iter().filter(|(name, _)| *name != "Enums").collect();
    let classes = loaded.as_object().unwrap();
    assert_eq!(tables.len(), classes.len(), "{loaded}");
    for (table, rows) in tables {
        let named: Vec<_> = classes.iter().filter(|(class, _)| letters(class).ends_with(&letters(table))).collect();
        assert!(named.iter().any(|(_, it)| is_same(rows, it)), "{table} is\n{rows}\nbut C# loads\n{named:?}");
    }
    loaded
}

fn csv(rows: &[&[&str]]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(*row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn every_type_loads() {
    let Some(dotnet) = Dotnet::find("every_type_loads") else { return };
    let columns = [
        ["id : Enum<Element>", "Fire", "Ice"],
        ["a : sbyte", "-128", "127"],
        ["b : byte", "0", "255"],
        ["c : short", "-32768", "32767"],
        ["d : ushort", "0", "65535"],
        ["e : int", "-2147483648", "2147483647"],
        ["f : uint", "0", "4294967295"],
        ["g : long", "-9223372036854775808", "9223372036854775807"],
        ["h : ulong", "0", "18446744073709551615"],
        ["i : float", "-0.1", "3.4e38"],
        ["j : double", "0.30000000000000004", "-1e-300"],
        ["k : bool", "TRUE", "FALSE"],
        ["l : char", "\"", "한"],
        ["n : duration", "2s", "45"],
        ["o : List<float>", "[1.5, -2]", ""],
        ["p : List<string>", "[a, null]", "[]"],
        ["q : List<Enum<Element>>", "[Ice, Fire]", ""],
        ["r : Vector2", "1.5,2", "0,0"],
        ["s : Vector3", "-28,-4,0", "0,0,0"],
        ["t : Vector4", "1,2,3,4", "0,0,0,0"],
        ["u : Quaternion", "0,0,0,1", "1,0,0,0"],
        ["v : (int,int)", "(1,2)", "(-3,4)"],
        ["w : int : optional", "", "1"],
        ["x : Enum<Element> : optional", "Ice", ""],
        ["y : Vector3 : optional", "", "1,2,3"],
        ["z : string : optional", "", "null"],
        ["aa : (int,int) : optional", "", "(1,2)"],
        ["ab : List<int> : optional", "", "[1]"],
    ];
    let [header, first, second] = [0, 1, 2].map(|row| columns.map(|column| column[row]));
    let game = Game::of(&[
        ("Enums.csv", "enum : string,member : string,value : int\nElement,Fire,-1\nElement,Ice,7\n"),
        ("Every.csv", &csv(&[&header, &first, &second])),
        ("Empty.csv", "id : int,kind : Enum<Unlisted>\n"),
    ]);
    assert_loads_the_dump(&dotnet, &game);
}

#[test]
fn hostile_text_and_names_survive() {
    let Some(dotnet) = Dotnet::find("hostile_text_and_names_survive") else { return };
    let text = "\"); } */ </summary> & \\ \\u0022 {{ 1 }} {0}\n#error 한글\r\u{2028}#error\u{85}\t\u{1}🔥";
    let columns = [
        ["class : string", text, text],
        ["Load : int", "-->", "1"],
        ["ToString : int", "", "2"],
        ["Data : int", "", "3"],
        ["DataList : int", "", "4"],
        ["get_DataMap : int", "", "5"],
        ["reader : int", "", "6"],
        ["row : int", "", "7"],
        ["global : int", "", "8"],
        ["공격·방어 (%) : int", "", "9"],
        ["2\"nd\\ : int", "", "10"],
        ["Engine : Vector2", "", "1,2"],
        ["kind : Enum<event>", "", "say \"hi\\\""],
        ["other : Enum<TableReader>", "", "value__"],
    ];
    let [header, descriptions, row] = [0, 1, 2].map(|row| columns.map(|column| column[row]));
    let hostile = csv(&[&header, &descriptions, &row]);
    let mut files = vec![("bt.toml", "description_row = true"), ("System - Data.csv", &hostile)];
    let names = [
        "Bt - Sheets",
        "Math - Get",
        "List - Load",
        "var - var",
        "namespace - record",
        "Engine - Vector2",
        "Tables - Actions",
        "Aux - 몬스터",
        "Action - Engine",
        "1st book - int",
        "File - System",
        "Bt",
        "Enum",
    ];
    let names = names.map(|name| format!("{name}.csv"));
    files.extend(names.iter().map(|name| (name.as_str(), "id : int,at : Vector2\nkey,place\n1,\"(1,2)\"\n")));

    let loaded = assert_loads_the_dump(&dotnet, &Game::of(&files));
    let row = &loaded["System_.Data"][0];
    assert_eq!([&row["Load_"], &row["Data_"], &row["공격_방어___"]], [1, 3, 9]);
    assert!(row["class"].as_str().unwrap().starts_with("\"); } */ </summary> & \\ \\u0022 {{ 1 }} {0}\n#error 한글"));
}

#[test]
fn dots_in_a_workbooks_name_nest_its_namespace() {
    let Some(dotnet) = Dotnet::find("dots_in_a_workbooks_name_nest_its_namespace") else { return };
    let cases = [
        ("Game.Item - Weapons.csv", "Game.Item.Weapons"),
        ("Game.Item.Rare - Weapons.csv", "Game.Item.Rare.Weapons"),
        ("Game.System.event - Data.csv", "Game.System.event.Data"),
        ("Shop - Items.csv", "Shop.Items"),
        ("Shop.Items - Sale.csv", "Shop.Items_.Sale"),
        ("Bt.Tables - Data.csv", "Bt_.Tables.Data"),
        ("Balance v1.2 - Data.csv", "Balancev1_2.Data"),
    ];
    let loaded = Game::of(&cases.map(|(file, _)| (file, "id : int,at : Vector2\n1,\"(1,2)\"\n"))).load(&dotnet);
    for (_, class) in cases {
        assert_eq!(loaded[class][0]["id"], 1, "no {class} in {loaded}");
    }
}

#[test]
fn actions_ship_as_ticks() {
    let Some(dotnet) = Dotnet::find("actions_ship_as_ticks") else { return };
    let game = Game::of(&[
        ("Monsters.csv", "id : int,tree,windup : int\n7,Main,10\n9,Main,20\n"),
        (
            "Actions.csv",
            "id,frames,min_frames,cancel_windows,marks,trigger,fps,GetFrames : int\n\
             Slam,10,4,\"5..6, 8..\",hit@3,\"a\"\"b\",15,40\nCast,windup + 1,,,,,,0\nIdle,,,,,,,0\n",
        ),
        ("Patterns.csv", "tree,id,steps\nMain,All,\"Slam, Cast, Idle\"\n"),
        // Names that the state machine's own code uses.
        ("System.csv", "id : int\n1\n"),
        ("Action - Agent.csv", "id : int\n1\n"),
        ("Tables - List.csv", "id : int\n1\n"),
        ("var - var.csv", "id : int\n1\n"),
    ]);
    let loaded = game.load(&dotnet);
    assert_eq!(loaded["Bt.Tables.Monsters"], json!([{"id": 7, "windup": 10}, {"id": 9, "windup": 20}]));
    let slam = json!({
        "id": "Slam", "trigger": "a\"b", "frames": 20, "min_frames": 8, "cancel_windows": [[10, 12], [16, i32::MAX]],
        "marks": [["hit", 6]], "GetFrames_": 40,
    });
    assert_eq!(loaded["Bt.Tables.Actions"][0], slam);
    assert_eq!(loaded["Bt.Tables.Actions"][1]["frames"], Value::Null);
    assert_eq!(loaded["GetFrames"], json!([[20, 20], [11, 21], [null, null]]));
}

#[test]
fn real_ugs_exports_load() {
    let exports = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/conformance/ugs");
    let Ok(cases) = std::fs::read_to_string(exports.join("cases.jsonl")) else {
        say_skipped("real_ugs_exports_load", "the exports are not part of the project");
        return;
    };
    let Some(dotnet) = Dotnet::find("real_ugs_exports_load") else { return };
    let cases = cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    for case in cases.filter(|case| case.get("error").is_none()) {
        assert_loads_the_dump(&dotnet, &Game::at(&exports.join(case["path"].as_str().unwrap())));
    }
}

#[test]
fn keys_of_several_columns_vertical_tables_and_constants_load() {
    let Some(dotnet) = Dotnet::find("keys_of_several_columns_vertical_tables_and_constants_load") else { return };
    let settings = "version = 2\ndescription_row = false\n[tables.Skills]\nkey = ['class', 'level']\n\
                    [tables.Hidden]\nkey = ['a', 'b']\n[tables.Tips]\nkey = []\n[tables.Rules]\nvertical = true\n";
    let game = Game::of(&[
        ("bt.toml", settings),
        ("Skills.csv", "Get : int,class : Enum<Job>,level : int\n10,Mage,1\n20,Mage,2\n"),
        ("Hidden.csv", "a : int,b : int : server\n1,2\n"),
        ("Tips.csv", "odds : int : server,text : string\n1,Dodge\n1,Dodge\n"),
        ("Rules.csv", "lives,int,3\ntitle,string,Hi\n"),
        ("Constants.csv", "name,type,value\nodds,int : server,5\nreach,float,1.5\n"),
    ]);
    let expected = json!({
        "Bt.Tables.Constants": [{"reach": {"single": 1.5}}],
        "Bt.Tables.Rules": [{"lives": 3, "title": "Hi"}],
        "Bt.Tables.Skills": [
            {"class": {"member": "Mage"}, "level": 1, "Get_": 10},
            {"class": {"member": "Mage"}, "level": 2, "Get_": 20},
        ],
        "Bt.Tables.Tips": [{"text": "Dodge"}, {"text": "Dodge"}],
    });
    assert_eq!(game.load(&dotnet), expected);
}
