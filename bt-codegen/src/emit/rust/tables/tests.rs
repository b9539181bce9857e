//! Compiles generated tables with the runtime's reader, with warnings denied, and runs assertions on them.

use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::emit::tests::load;

fn emit(sheets: &[(&str, &str)]) -> (String, Vec<crate::emit::File>) {
    let (project, diagnostics) = load(sheets);
    assert!(!diagnostics.has_errors(), "{diagnostics}");
    let (tokens, files) = super::emit(&project.tables);
    (prettyplease::unparse(&syn::parse2(tokens).unwrap()), files)
}

fn run(sheets: &[(&str, &str)], assertions: &str) {
    let (source, files) = emit(sheets);
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tables")).unwrap();
    for file in files {
        fs::write(folder.path().join(file.path), file.contents).unwrap();
    }
    // The reader needs nothing else of the runtime, so a copy of it spares the test a build with Cargo.
    fs::create_dir(folder.path().join("table")).unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../bt-runtime/src/table")).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join("table").join(file.file_name())).unwrap();
    }
    let main = format!(
        "//! A game.\n#![deny(warnings, missing_docs)]\nextern crate self as bt_runtime;\n\
         pub mod table;\n{source}\nfn main() {{ {assertions} }}"
    );
    fs::write(folder.path().join("game.rs"), main).unwrap();

    let succeed = |program: &Path, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    succeed("rustc".as_ref(), &["--edition=2024", "game.rs"]);
    succeed(&folder.path().join("game"), &[]);
    succeed("rustdoc".as_ref(), &["--edition=2024", "game.rs"]);
    let doctests = succeed("rustdoc".as_ref(), &["--edition=2024", "--test", "game.rs", "--test-args=--list"]);
    assert!(!doctests.contains(": test"), "{doctests}");
}

#[test]
fn every_type_reads_back() {
    let mobs = "id:string;hp:short;big:ulong;speed:float;exact:double;boss:bool;mark:char;wait:duration;\
                at:Vector3;pair:(int,string);grid:List<List<byte>>;kind:Enum<Kind>;drops:List<int>:ref Items;\
                next:string:ref Mobs optional;icon:string:client\n\
                슬라임;-5;18446744073709551615;0,8;0.1;TRUE;가;1s;1,2,3;(1, x);[[1,2],[],[3]];Cold;[30,-10];Bat;a.png\n\
                Bat;7;0;1;2;0;x;0;0,0,0;2,y;;Fire;;슬라임;\n\
                Ant;7;0;1;2;0;x;0;0,0,0;2,y;;-1;;;\n";
    let sheets = [
        ("Game - Mobs.csv", mobs),
        ("Items.csv", "id:int,name:string\n30,Gem\n-10,\n20,Gem\n"),
        ("Enums.csv", "enum,member,value\nKind,Fire,5\nKind,Ice,-1\nKind,Cold,-1\n"),
        ("Resists.csv", "kind:Enum<Kind>,share:float,mob:string:ref Mobs\nFire,30%,Ant\nIce,1,Bat\n"),
    ];
    let assertions = r#"
        use {enums::Kind, tables::{Items, Resists, game::Mobs}};
        let slime = Mobs::get("슬라임").unwrap();
        assert_eq!((slime.hp(), slime.big(), slime.speed(), slime.exact()), (-5, u64::MAX, 0.8, 0.1));
        assert_eq!((slime.boss(), slime.mark(), slime.wait(), slime.pair()), (true, '가', 30, (1, "x")));
        assert_eq!(slime.at_(), [1.0, 2.0, 3.0]);
        assert_eq!(format!("{:?}", slime.grid()), "[[1, 2], [], [3]]");
        assert_eq!(slime.drops().iter().rev().map(Items::name).collect::<Vec<_>>(), ["", "Gem"]);
        assert_eq!(slime.drops().get(2), None);
        assert_eq!(slime.next().unwrap().next(), Some(slime));
        assert!(format!("{slime:?}").ends_with("kind: Ice, drops: [at(0), at(1)], next: Some(at(1)) }"));
        assert_eq!(Mobs::all().map(Mobs::id).collect::<Vec<_>>(), ["슬라임", "Bat", "Ant"]);
        assert!(Mobs::all().all(|mob| Mobs::get(mob.id()) == Some(mob)));
        assert!(Items::all().all(|item| Items::get(item.id()) == Some(item)));
        assert_eq!((Mobs::get("Ax"), Items::get(0), Items::at(3), Mobs::at(2).unwrap().next()), (None, None, None, None));
        assert_eq!(Kind::ALL, [Kind::Fire, Kind::Ice, Kind::Cold]);
        assert_eq!((Kind::default() as i32, Kind::Cold as i32, Kind::Ice.name()), (5, -1, "Ice"));
        assert_eq!(Resists::get(Kind::Fire).map(|it| (it.share(), it.mob().id())), Some((0.3, "Ant")));
        assert_eq!(Resists::get(Kind::Ice), Resists::at(1));
    "#;
    run(&sheets, assertions);
}

#[test]
fn awkward_names_and_descriptions_compile() {
    let columns = "get:int,type:int,self:int,fmt:int,clone:int,table:int,1st:int,체력 %:int,ㅋㅋ:int,α:int,力:int,row:int\n\
                   \"```\npanic!()\n```\",    x,[a],<b>,http://example.com,*/,\u{202E}x,- a,/,1. b,\\,~~~\n\
                   1,2,3,4,5,6,7,8,9,10,11,12\n";
    let members = "id:int,e:Enum<Option>,none:Enum<Debug>:optional\n1,self,\n2,a_l_l,\n3,7,\n4,\"a\"\"b\",\n5,None,\n";
    let mut sheets = vec![("Vec.csv", columns), ("Some.csv", members), ("Hidden.csv", "id:float:client\n0.5\n")];
    let names = ["Option", "Self", "Clone", "u32 - Str", "str - Row", "core - Table", "enums - Enums", "super - 시트"];
    let files = names.map(|name| format!("{name}.csv"));
    sheets
        .extend(files.iter().map(|file| (file.as_str(), "id:string,n:uint:optional,e:List<Enum<Option>>\n\na,1,7\n")));
    let assertions = r#"
        let row = tables::Vec::get(1).unwrap();
        assert_eq!((row.get_(), row.r#type(), row.self_(), row.fmt(), row._1st(), row.체력()), (1, 2, 3, 4, 7, 8));
        assert_eq!(tables::u32::Str::get("a").unwrap().e(), [enums::Option::_7]);
        assert_eq!(enums::Option::ALL.iter().map(|it| it.name()).collect::<Vec<_>>().len(), 5);
        assert!(enums::Debug::ALL.is_empty() && tables::Hidden::get(0.5).is_some());
    "#;
    run(&sheets, assertions);
}

#[test]
fn keys_of_several_columns_and_tables_of_one_row() {
    let settings = "version = 2\n[tables.Skills]\nkey = ['monster', 'kind', 'key']\n[tables.Log]\nkey = []";
    let sheets = [
        ("bt.toml", settings),
        (
            "Skills.csv",
            "power,key,monster,kind\nint,int,string,Kind\n1,10,Ogre,Ice\n2,-2,Ogre,Ice\n3,10,Bat,Ice\n4,10,Ogre,Fire",
        ),
        ("Enums.csv", "enum,member,value\nKind,Fire,5\nKind,Ice,-1"),
        ("Log.csv", "n:int\n1\n1"),
        ("Constants.csv", "name,type,value\nmelee,int : server,5\nwaves,int[],\"1,2\"\nicon,string client,a"),
    ];
    let assertions = r#"
        use {enums::Kind, tables::{Constants, Log, Skills}};
        assert!(Skills::all().all(|skill| Skills::get(skill.monster(), skill.kind(), skill.key()) == Some(skill)));
        assert_eq!(Skills::get(&String::from("Ogre"), Kind::Ice, -2).map(Skills::power), Some(2));
        assert_eq!((Skills::get("Bat", Kind::Fire, 10), Log::all().len()), (None, 2));
        assert_eq!(format!("{:?}", Constants::get()), "Constants { melee: 5, waves: [1, 2] }");
    "#;
    run(&sheets, assertions);
}

/// Each with cells that it takes.
const TYPES: [(&str, [&str; 3]); 12] = [
    ("int", ["1", "-2", "3"]),
    ("ulong", ["1", "2", "18446744073709551615"]),
    ("float", ["1", "-0", "30%"]),
    ("bool", ["1", "0", "TRUE"]),
    ("string", ["1", "가", "*/"]),
    ("char", ["1", "가", "'"]),
    ("duration", ["1", "2s", "0"]),
    ("Vector2", ["1,2", "(3,4)", "[0,0]"]),
    ("(int,string)", ["1,a", "1,b", "2,"]),
    ("List<List<float>>", ["1", "[[1],[]]", "[]"]),
    ("List<(Enum<E>,char)>", ["A,x", "(A,x),(self,y)", "[]"]),
    ("Enum<E>", ["A", "1", "self"]),
];
const OPTIONS: [&str; 8] = ["", "", "", "optional", "server", "client", "ref T optional", "= 1"];
const SETTINGS: [&str; 5] = ["", "", "key = []", "key = ['b', 'a']", "none = '1'"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tables_that_load_can_be_emitted(
        columns in prop::array::uniform3((select(&TYPES[..]), select(&OPTIONS[..]))),
        name in "[a-z가α_ 1%]{1,4}|type|self|get",
        rows in prop::collection::vec(prop::array::uniform3(0..4usize), 0..3),
        settings in select(&SETTINGS[..]),
    ) {
        let headings = ["a", "b", &name].into_iter().zip(&columns).map(|(name, ((ty, _), options))| format!("{name}:{ty}:{options}"));
        let mut sheet = headings.collect::<Vec<_>>().join("\t") + "\n";
        for row in rows {
            let cells = columns.iter().zip(row).map(|(((_, cells), _), choice)| *cells.get(choice).unwrap_or(&""));
            sheet += &format!("\n{}", cells.collect::<Vec<_>>().join("\t"));
        }
        let (project, diagnostics) = load(&[("T.tsv", sheet), ("bt.toml", format!("version = 2\n[tables.T]\n{settings}"))]);
        if !diagnostics.has_errors() {
            prop_assert!(syn::parse2::<syn::File>(super::emit(&project.tables).0).is_ok());
        }
    }
}

#[test]
fn editing_cells_changes_no_code() {
    let before = emit(&[("Mobs.csv", "id:int,name:string\n1,Bat\n")]);
    let after = emit(&[("Mobs.csv", "id:int,name:string\n1,Vampire\n2,Ogre\n")]);
    assert_eq!(before.0, after.0);
    assert_ne!(before.1, after.1);
}
