// Loads a compiled package's tables through the UGS calls, and prints what its public fields hold as JSON.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

var awkward = (CultureInfo)CultureInfo.InvariantCulture.Clone();
awkward.NumberFormat.NumberDecimalSeparator = ",";
awkward.NumberFormat.NumberGroupSeparator = ".";
awkward.NumberFormat.NegativeSign = "\u2212";
CultureInfo.CurrentCulture = awkward;

var package = Assembly.LoadFile(args[0]);
var sheets = package.GetType("Bt.Sheets");
Func<string, string> readJson = file => File.ReadAllText(Path.Combine(args[1], file + ".json"));
sheets.GetProperty("ReadJson").SetValue(null, readJson);
try
{
    sheets.GetMethod("LoadAll").Invoke(null, new object[] { false });
}
catch (TargetInvocationException call) when (call.InnerException is InvalidDataException refusal)
{
    Console.WriteLine(Json(refusal.Message));
    return;
}

var tables = package.GetExportedTypes().Where(type => type.GetInterface("GoogleSheet.ITable") != null);
var loaded = tables.ToDictionary(table => table.FullName, table => (object)Rows(table));
if (package.GetType("Bt.Tables.Actions")?.GetMethod("GetFrames") is MethodInfo getFrames)
{
    var monsters = ListOf(package.GetType("Bt.Tables.Monsters")).Cast<object>();
    loaded["GetFrames"] = ListOf(getFrames.DeclaringType).Cast<object>()
        .Select(action => monsters.Select(monster => getFrames.Invoke(action, new[] { monster })));
}

Console.WriteLine(Json(loaded));

static IList ListOf(Type table) => (IList)table.GetMethod("GetList").Invoke(null, null);

static List<Dictionary<string, object>> Rows(Type table)
{
    table.GetMethod("Load").Invoke(null, new object[] { true });
    var list = ListOf(table);
    var map = (IDictionary)table.GetMethod("GetDictionary")?.Invoke(null, null);
    var rows = list.Cast<object>().ToList();
    var fields = table.GetFields();
    var get = table.GetMethod("Get");
    object Find(object row) => get != null
        ? get.Invoke(null, get.GetParameters().Select((_, index) => fields[index].GetValue(row)).ToArray())
        : map?[fields[0].GetValue(row)] ?? row;
    if (table.GetProperty(table.Name + "List").GetValue(null) != list
        || table.GetProperty(table.Name + "Map")?.GetValue(null) != map
        || (map != null && map.Count != rows.Count)
        || rows.Any(row => Find(row) != row))
    {
        throw new InvalidDataException($"The list and the map of {table} disagree.");
    }

    return rows.ConvertAll(row => fields.ToDictionary(field => field.Name, field => field.GetValue(row)));
}

static string Json(object value) => value switch
{
    null => "null",
    bool truth => truth ? "true" : "false",
    string or char => $"\"{string.Concat(value.ToString().Select(unit => $"\\u{(int)unit:x4}"))}\"",
    Enum member => $"{{\"member\": {Json(member.ToString())}}}",
    float single => $"{{\"single\": {Json((double)single)}}}",
    double number => number.ToString("R", CultureInfo.InvariantCulture),
    IFormattable number => number.ToString(null, CultureInfo.InvariantCulture),
    Dictionary<string, object> map => $"{{{string.Join(",", map.Select(it => $"{Json(it.Key)}: {Json(it.Value)}"))}}}",
    IEnumerable items => $"[{string.Join(",", items.Cast<object>().Select(Json))}]",
    _ => Json(value.GetType().GetFields().Select(part => part.GetValue(value))),
};
