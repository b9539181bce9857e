// The rows of one table, loaded when they are first asked for.

namespace Bt
{
    // Inside the namespace, here and in every file, so that a workbook called `Math` or `List` hides nothing.
    using System;
    using System.Collections.Generic;

    /// <summary>What a table's class expects of its data file.</summary>
    internal sealed class TableFile
    {
        public TableFile(string name, ulong shape, params string[] columns)
        {
            Name = name;
            Shape = shape;
            Columns = columns;
        }

        public string Name { get; }

        public ulong Shape { get; }

        public string[] Columns { get; }
    }

    internal abstract class Table
    {
        public abstract Type RowType { get; }

        /// <summary>The hash of the rows that are loaded, or else of those in the file.</summary>
        public abstract ulong Hash { get; }

        public abstract void Load(bool forceReload);
    }

    internal class Table<TRow> : Table
    {
        private readonly TableFile file;
        private readonly Func<TableReader, TRow> readRow;
        private Contents contents;

        public Table(TableFile file, Func<TableReader, TRow> readRow)
        {
            this.file = file;
            this.readRow = readRow;
        }

        public override Type RowType => typeof(TRow);

        public override ulong Hash => contents?.Hash ?? Open().ReadHeader();

        public List<TRow> List => Loaded.List;

        /// <summary>The rows as the server numbers them, whatever the game has done to <see cref="List"/>.</summary>
        public TRow[] InSheetOrder => Loaded.InSheetOrder;

        protected Contents Loaded => contents ??= Read();

        public override void Load(bool forceReload) => contents = forceReload ? Read() : Loaded;

        protected virtual object Index(List<TRow> rows) => null;

        private TableReader Open() => new TableReader(file, Sheets.ReadJson(file.Name));

        private Contents Read()
        {
            var reader = Open();
            var hash = reader.ReadHeader();
            var rows = reader.ReadRows(readRow);
            return new Contents { Hash = hash, List = rows, InSheetOrder = rows.ToArray(), Map = Index(rows) };
        }

        protected sealed class Contents
        {
            public ulong Hash;
            public List<TRow> List;
            public TRow[] InSheetOrder;
            public object Map;
        }
    }

    internal sealed class Table<TKey, TRow> : Table<TRow>
    {
        private readonly Func<TRow, TKey> keyOf;

        public Table(TableFile file, Func<TRow, TKey> keyOf, Func<TableReader, TRow> readRow)
            : base(file, readRow) => this.keyOf = keyOf;

        public Dictionary<TKey, TRow> Map => (Dictionary<TKey, TRow>)Loaded.Map;

        protected override object Index(List<TRow> rows)
        {
            var map = new Dictionary<TKey, TRow>(rows.Count);
            foreach (var row in rows)
            {
                map[keyOf(row)] = row;
            }

            return map;
        }
    }
}
