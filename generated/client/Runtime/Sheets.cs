// What the package was built from, and where its tables are.

namespace Bt
{
    using System;
    using System.IO;

    /// <summary>The tables as a whole.</summary>
    public static class Sheets
    {
        /// <summary>A hash of everything that was shipped. The handshake compares it with the server's.</summary>
        public static ulong Hash => 0xce0ffacee9caa524UL;

        /// <summary>Server ticks per second. Every frame count and duration is in ticks.</summary>
        public static int TickRate => 30;

        /// <summary>
        /// Gives the text of a table's file, from its name without <c>.json</c>. By default the file comes from
        /// Unity's resources or, outside Unity, from <c>BtTables</c> beside the program.
        /// </summary>
        public static Func<string, string> ReadJson { get; set; } = ReadShippedJson;

        /// <summary>The marks as the server numbers them. One that was not shipped is null.</summary>
        internal static string[] Marks { get; } = new string[]
        {
            "hit",
            "release",
            "shockwave",
        };

        /// <summary>Loads every table now, so that none is loaded on first use.</summary>
        public static void LoadAll(bool forceReload = false)
        {
            global::Bt.Tables.Monsters.Load(forceReload);
            global::Bt.Tables.Actions.Load(forceReload);
            global::Bt.Tables.Loot.Load(forceReload);
        }

        private static string ReadShippedJson(string file)
        {
#if UNITY_5_3_OR_NEWER
            var asset = UnityEngine.Resources.Load<UnityEngine.TextAsset>("BtTables/" + file);
            if (asset == null)
            {
                throw new FileNotFoundException($"Resources/BtTables/{file}.json is missing.");
            }

            var json = asset.text;
            UnityEngine.Resources.UnloadAsset(asset);
            return json;
#else
            return File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "BtTables", file + ".json"));
#endif
        }
    }
}
