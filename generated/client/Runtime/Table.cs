// The rows of one table, loaded when they are first asked for.

namespace Bt
{
    // Inside the namespace, here and in every file, so that a workbook called `Math` or `List` hides nothing.
    using System;
    using System.Collections.Generic;

    internal sealed class Table<TKey, TRow>
    {
        private readonly string file;
        private readonly ulong hash;
        private readonly Func<TRow, TKey> keyOf;
        private readonly Func<TableReader, TRow> readRow;
        private Contents contents;

        public Table(string file, ulong hash, Func<TRow, TKey> keyOf, Func<TableReader, TRow> readRow)
        {
            this.file = file;
            this.hash = hash;
            this.keyOf = keyOf;
            this.readRow = readRow;
        }

        public List<TRow> List => Load(false).List;

        public Dictionary<TKey, TRow> Map => Load(false).Map;

        /// <summary>The rows as the server numbers them, whatever the game has done to <see cref="List"/>.</summary>
        public TRow[] InSheetOrder => Load(false).InSheetOrder;

        public Contents Load(bool forceReload)
        {
            if (contents == null || forceReload)
            {
                var rows = new TableReader(file, Sheets.ReadJson(file)).ReadTable(hash, readRow);
                var map = new Dictionary<TKey, TRow>(rows.Count);
                foreach (var row in rows)
                {
                    map[keyOf(row)] = row;
                }

                contents = new Contents { List = rows, Map = map, InSheetOrder = rows.ToArray() };
            }

            return contents;
        }

        internal sealed class Contents
        {
            public List<TRow> List;
            public Dictionary<TKey, TRow> Map;
            public TRow[] InSheetOrder;
        }
    }
}
