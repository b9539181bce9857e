// The names that a game written for UGS (Unity Google Sheet) uses. Define BT_NO_UGS where UGS itself is installed.

#if !BT_NO_UGS
#pragma warning disable CA1050, CA1052, CA1716, CA1720, CA1812, CA1852, CA2211, IDE1006 // The shapes are UGS's.

/// <summary>Older releases of UGS have this class in no namespace.</summary>
public class UnityGoogleSheet : UGS.UnityGoogleSheet
{
}

namespace UGS
{
    using global::Bt;
    using global::GoogleSheet;
    using global::GoogleSheet.Protocol.v2.Res;
    using global::System;
    using global::System.Collections.Generic;

    /// <summary>Loads tables. Nothing here reaches Google: the data comes from <see cref="Sheets.ReadJson"/>.</summary>
    public class UnityGoogleSheet
    {
        /// <summary>Does nothing, as nothing needs setting up. The spelling is UGS's.</summary>
        public static void Initalize()
        {
        }

        /// <summary>Loads every table that isn't loaded.</summary>
        public static void LoadAllData() => global::Bt.Sheets.LoadAll();

        /// <summary>Loads one table, unless it is loaded already.</summary>
        public static void Load<T>() where T : ITable => Find<T>().Load(false);

        /// <summary>Loads the tables that have this text in their namespace.</summary>
        public static void LoadByNamespaceContains(string @namespace)
        {
            foreach (var table in global::Bt.Sheets.All)
            {
                if (table.RowType.Namespace.Contains(@namespace))
                {
                    table.Load(false);
                }
            }
        }

        /// <summary>A table's rows in sheet order.</summary>
        public static List<T> GetList<T>() where T : ITable => Find<T>().List;

        /// <summary>A table's rows by key.</summary>
        public static Dictionary<TKey, T> GetDictionary<TKey, T>() where T : ITable => ((Table<TKey, T>)Find<T>()).Map;

        /// <summary>Calls back at once with a table, which is first loaded again if the flag is set.</summary>
        public static void LoadFromGoogle<TKey, T>(
            Action<List<T>, Dictionary<TKey, T>> callback, bool updateData = false) where T : ITable
        {
            Find<T>().Load(updateData);
            callback?.Invoke(GetList<T>(), GetDictionary<TKey, T>());
        }

        /// <summary>Always throws: a client can't change the sheets.</summary>
        public static void Write<T>(T value, Action<WriteObjectResult> writeCallback = null) where T : ITable =>
            throw new NotSupportedException($"{typeof(T)} comes from the sheets, which the game can't write to.");

        private static Table<T> Find<T>() =>
            (Table<T>)global::System.Array.Find(global::Bt.Sheets.All, table => table.RowType == typeof(T))
            ?? throw new ArgumentException($"{typeof(T)} is not a table of the sheets.");
    }
}

namespace GoogleSheet
{
    /// <summary>A row of any table.</summary>
    public interface ITable
    {
    }
}

namespace GoogleSheet.Protocol.v2.Res
{
    /// <summary>What the callback of a write would get.</summary>
    public sealed class WriteObjectResult
    {
        /// <summary>Whether the row was there already.</summary>
        public bool isUpdate { get; set; }
    }
}

// Editors leave `using` lines for these behind, and a namespace exists only if it has a type.
namespace GoogleSheet.Attribute { internal static class Placeholder { } }
namespace GoogleSheet.IO { internal static class Placeholder { } }
namespace GoogleSheet.Protocol.v2.Req { internal static class Placeholder { } }
namespace GoogleSheet.Reflection { internal static class Placeholder { } }
namespace Hamster.ZG.Type { internal static class Placeholder { } }
namespace UGS.IO { internal static class Placeholder { } }

namespace UGS.Editor
{
    /// <summary>Editors leave a <c>using static</c> line for this behind too.</summary>
    public static class GoogleDriveExplorerGUI
    {
    }
}
#endif
