//! Client code that was written for UGS compiles and runs unchanged.

use support::dotnet::Dotnet;

use crate::game::Game;

const PROGRAM: &str = r#"
using System;
using System.Collections.Generic;
using GoogleSheet;
using GoogleSheet.Core.Type;
using GoogleSheet.Protocol.v2.Req;
using GoogleSheet.Protocol.v2.Res;
using GoogleSheet.Type;
using Hamster.ZG;
using Hamster.ZG.Type;
using UGS;
using UGS.IO;
using static UGS.Editor.GoogleDriveExplorerGUI;

[ZG.Core.Type.UGS(typeof(Older))]
public enum Older { A }

[Type(Type: typeof(int[]), TypeName: new string[] { "Range" })]
public class RangeType : IType
{
    public object DefaultValue => null;
    public object Read(string value) =>
        ReadUtil.GetBracketValueToArray(value)[1] ?? throw new UGSValueParseException("");
    public string Write(object value) => WriteUtil.SetValueToBracketArray<int>(value)
        + WriteUtil.SetValueToBracketArray(new List<int>())
        + WriteUtil.SetValueToBracketArray<List<int>, int>(new List<int> { 5 });
}

public static class Program
{
    static int Count<T>() where T : ITable
    {
        UnityGoogleSheet.Load<T>();
        return UGS.UnityGoogleSheet.GetList<T>().Count;
    }

    static void Main()
    {
        UnityGoogleSheet.Initalize();
        UnityGoogleSheet.LoadByNamespaceContains("Shop");
        UnityGoogleSheet.LoadAllData();
        Loot.Grade grade = UnityGoogleSheet.GetDictionary<int, Shop.Items>()[1].grade;
        Console.Write($"{Count<Shop.Items>()} {grade} {(int)grade} {new RangeType().Read("[1, 2]")} ");
        Console.Write($"{new RangeType().Write(new[] { 3, 4 })} ");
        Shop.Items.LoadFromGoogle((list, map) => Console.Write($"{map[2].grade} "), true);
        UnityGoogleSheet.LoadFromGoogle<int, Shop.Rights>((list, map) => Console.Write($"{list[0].Write} "));
        try { Shop.Items.Write(new Shop.Items(), (WriteObjectResult result) => { }); }
        catch (NotSupportedException) { Console.Write("refused"); }
    }
}
"#;
const GRADE: &str =
    "namespace Loot { [GoogleSheet.Core.Type.UGS(typeof(Grade))] public enum Grade { Common, Rare = 5 } }";

#[test]
fn a_game_keeps_its_calls_and_its_own_enums() {
    let Some(dotnet) = Dotnet::find("a_game_keeps_its_calls_and_its_own_enums") else { return };
    let game = Game::of(&[
        ("bt.toml", "description_row = false\nenums = [\"Grade.cs\"]"),
        ("Grade.cs", GRADE),
        ("Shop - Items.csv", "id : int,grade : Enum<Grade>\n1,Rare\n2,Common\n"),
        ("Shop - Rights.csv", "id : int,Write : bool\n1,TRUE\n"),
    ]);
    // Unity would compile it apart from the game's enum.
    assert!(!game.files().contains_key("Runtime/Bt.Client.asmdef"));
    assert_eq!(game.run(&dotnet, &format!("{PROGRAM}{GRADE}")), "2 Rare 5 2 [3,4][][5] Common True refused");
}

#[test]
fn the_names_of_ugs_can_be_left_out() {
    let Some(dotnet) = Dotnet::find("the_names_of_ugs_can_be_left_out") else { return };
    let package = Game::of(&[("Items.csv", "id : int\n1\n")]);
    let real = package.package().join("Real.cs");
    std::fs::write(
        &real,
        "namespace UGS { class UnityGoogleSheet { } } namespace GoogleSheet { interface ITable { } }",
    )
    .unwrap();
    dotnet.compile_library(&package.package(), &real.with_extension("dll"), &["-define:BT_NO_UGS"]);
}
