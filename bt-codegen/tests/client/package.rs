//! The folder is what Unity's package manager expects.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;
use support::dotnet::Dotnet;
use support::output;

use crate::game::Game;

const ITEMS: (&str, &str) = ("Shop - Items.csv", "id : int,name : string\n1,Sword\n");

fn guids(game: &Game) -> BTreeMap<String, String> {
    let guid = |text: String| Some(text.lines().nth(1)?.strip_prefix("guid: ")?.to_owned());
    game.files()
        .into_iter()
        .filter_map(|(path, text)| Some((path.strip_suffix(".meta")?.to_owned(), guid(text)?)))
        .collect()
}

#[test]
fn every_file_and_folder_has_a_guid_of_its_own() {
    let game = Game::of(&[ITEMS]);
    let mut assets = BTreeSet::new();
    for path in game.files().into_keys().filter(|path| !path.ends_with(".meta")) {
        assets.extend(path.match_indices('/').map(|(end, _)| path[..end].to_owned()));
        assets.insert(path);
    }
    let guids = guids(&game);
    assert_eq!(guids.keys().cloned().collect::<BTreeSet<_>>(), assets);
    assert_eq!(guids.values().collect::<BTreeSet<_>>().len(), assets.len());
    assert!(guids.values().all(|guid| guid.len() == 32 && u128::from_str_radix(guid, 16).is_ok()));
}

#[test]
fn guids_outlast_edits_and_releases() {
    let before = guids(&Game::of(&[ITEMS]));
    let after = guids(&Game::of(&[(ITEMS.0, "id : int\n2\n"), ("Added.csv", "id : int\n1\n")]));
    assert!(before.iter().all(|(path, guid)| after[path] == *guid));
    assert_eq!(before["Runtime/Bt.Client.asmdef"], "5ba631b1b4da0555bf7d838e179cbb64");
}

#[test]
fn the_manifests_and_tables_are_json() {
    let files = Game::of(&[ITEMS]).files();
    let json = |path: &str| serde_json::from_str::<Value>(&files[path]).unwrap();
    assert_eq!(json("package.json")["name"], "com.bt-codegen.client");
    assert_eq!(json("Runtime/Bt.Client.asmdef")["name"], "Bt.Client");
    assert_eq!(json("Runtime/Bt.Client.asmdef")["versionDefines"][0]["define"], "BT_UNITY_ANIMATION");
    let table = json("Resources/BtTables/Shop-Items.json");
    assert_eq!((&table["version"], &table["rows"]), (&1.into(), &serde_json::json!([[1, "Sword"]])));
}

#[test]
fn a_dotnet_project_may_have_the_package_in_its_own_folder() {
    let Some(dotnet) = Dotnet::find("a_dotnet_project_may_have_the_package_in_its_own_folder") else { return };
    let game = Game::of(&[ITEMS]);
    let project = game.package().with_file_name("Host.csproj");
    let settings = r#"<Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup>
            <OutputType>Exe</OutputType>
            <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
        </PropertyGroup>
        <Import Project="client/Bt.Client.props" />
    </Project>"#;
    fs::write(&project, settings).unwrap();
    fs::write(project.with_file_name("Program.cs"), "System.Console.Write(Shop.Items.ItemsMap[1].name);").unwrap();
    assert_eq!(output(&mut dotnet.run(&dotnet.build(&project))), "Sword");
}
