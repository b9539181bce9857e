// Loads a compiled package's tables through the UGS calls, and prints what its public fields hold as JSON.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;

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
    Console.WriteLine(refusal.Message);
    return;
}

var tables = package.GetExportedTypes().Where(type => type.GetMethod("GetList") != null);
var loaded = tables.ToDictionary(table => table.FullName, table => (object)Rows(table));
if (package.GetType("Bt.Tables.Actions")?.GetMethod("GetFrames") is MethodInfo getFrames)
{
    var monsters = ListOf(package.GetType("Bt.Tables.Monsters")).Cast<object>();
    loaded["GetFrames"] = ListOf(getFrames.DeclaringType).Cast<object>()
        .Select(action => monsters.Select(monster => getFrames.Invoke(action, new[] { monster })));
}

Console.WriteLine(JsonSerializer.Serialize(loaded));

static IList ListOf(Type table) => (IList)table.GetMethod("GetList").Invoke(null, null);

static List<Dictionary<string, object>> Rows(Type table)
{
    table.GetMethod("Load").Invoke(null, new object[] { true });
    var list = ListOf(table);
    var map = (IDictionary)table.GetMethod("GetDictionary").Invoke(null, null);
    var rows = list.Cast<object>().ToList();
    var fields = table.GetFields();
    if (table.GetProperty(table.Name + "List").GetValue(null) != list
        || table.GetProperty(table.Name + "Map").GetValue(null) != map
        || rows.Any(row => map[fields[0].GetValue(row)] != row))
    {
        throw new InvalidDataException($"The list and the map of {table} disagree.");
    }

    return rows.ConvertAll(row => fields.ToDictionary(field => field.Name, field => Plain(field.GetValue(row))));
}

static object Plain(object value) => value switch
{
    null or string or char or bool => value,
    Enum member => new { member = member.ToString() },
    float single => new { single },
    IList list => list.Cast<object>().Select(Plain),
    ITuple tuple => Enumerable.Range(0, tuple.Length).Select(index => Plain(tuple[index])),
    IFormattable number => number,
    _ => value.GetType().GetFields().Select(part => part.GetValue(value)),
};
