// Reads a table's JSON straight into its rows, with no reflection and whatever the locale.

namespace Bt
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Text;
#if UNITY_5_3_OR_NEWER
    using UnityEngine;
#endif

    internal sealed class TableReader
    {
        private readonly TableFile file;
        private readonly string json;
        private readonly StringBuilder text = new StringBuilder();
        private int position;
        private bool commaIsDue;

        public TableReader(TableFile file, string json)
        {
            this.file = file;
            this.json = json;
        }

        /// <summary>Checks that the file fits its class, and gives the hash of its rows.</summary>
        public ulong ReadHeader()
        {
            Open('{');
            var version = Property("version").ReadInt64();
            if (version is not (1 or 2))
            {
                throw new InvalidDataException($"{file.Name}.json is version {version}, and needs a later package.");
            }

            // Version 1 has only the names of its columns to go by.
            var hasOurShape = version == 1 || Property("shape").ReadHash() == file.Shape;
            var hash = Property("hash").ReadHash();
            var columns = Property("columns").ReadList(reader => reader.ReadString());
            if (!hasOurShape || !columns.SequenceEqual(file.Columns))
            {
                throw new InvalidDataException(
                    $"{file.Name}.json and its C# class come from different builds, in which the table has another " +
                    "shape. Copy the whole package again.");
            }

            return hash;
        }

        /// <summary>Reads all that follows the header.</summary>
        public List<TRow> ReadRows<TRow>(Func<TableReader, TRow> readRow)
        {
            try
            {
                var rows = Property("rows").ReadList(reader => reader.ReadTuple(readRow));
                Close('}');
                return rows;
            }
            catch (OverflowException)
            {
                throw Expected("a number that fits its column");
            }
        }

        /// <summary>Reads an array of a known length as one value.</summary>
        public T ReadTuple<T>(Func<TableReader, T> readParts)
        {
            Open('[');
            var tuple = readParts(this);
            Close(']');
            return tuple;
        }

        public List<T> ReadList<T>(Func<TableReader, T> readItem)
        {
            var items = new List<T>();
            Open('[');
            while (Peek() != ']')
            {
                items.Add(readItem(this));
            }

            Close(']');
            return items;
        }

        /// <summary>Reads the next value if it is null, and says whether it was.</summary>
        public bool ReadNull()
        {
            SkipComma();
            return Peek() == 'n' && ReadWord() == "null";
        }

        public bool ReadBoolean() => ReadWord() switch
        {
            "true" => true,
            "false" => false,
            _ => throw Expected("true or false"),
        };

        public long ReadInt64() =>
            long.TryParse(ReadWord(), NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out var number)
                ? number
                : throw Expected("a whole number");

        public ulong ReadUInt64() =>
            ulong.TryParse(ReadWord(), NumberStyles.None, CultureInfo.InvariantCulture, out var number)
                ? number
                : throw Expected("a whole number");

        public float ReadSingle() =>
            float.TryParse(ReadWord(), NumberStyles.Float, CultureInfo.InvariantCulture, out var number)
                ? number
                : throw Expected("a number");

        public double ReadDouble() =>
            double.TryParse(ReadWord(), NumberStyles.Float, CultureInfo.InvariantCulture, out var number)
                ? number
                : throw Expected("a number");

        public Vector2 ReadVector2() => ReadTuple(it => new Vector2(it.ReadSingle(), it.ReadSingle()));

        public Vector3 ReadVector3() => ReadTuple(it => new Vector3(it.ReadSingle(), it.ReadSingle(), it.ReadSingle()));

        public Vector4 ReadVector4() =>
            ReadTuple(it => new Vector4(it.ReadSingle(), it.ReadSingle(), it.ReadSingle(), it.ReadSingle()));

        public Quaternion ReadQuaternion() =>
            ReadTuple(it => new Quaternion(it.ReadSingle(), it.ReadSingle(), it.ReadSingle(), it.ReadSingle()));

        public char ReadChar() => ReadString() is { Length: 1 } letter ? letter[0] : throw Expected("one character");

        public string ReadString()
        {
            Open('"');
            text.Clear();
            for (var next = Take(); next != '"'; next = Take())
            {
                text.Append(next == '\\' ? ReadEscape() : next);
            }

            commaIsDue = true;
            return text.ToString();
        }

        public InvalidDataException Expected(string what) =>
            new InvalidDataException($"{file.Name}.json is damaged: expected {what} near character {position}.");

        private ulong ReadHash() =>
            ulong.TryParse(ReadString(), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var hash)
                ? hash
                : throw Expected("a hash");

        private char ReadEscape() => Take() switch
        {
            'b' => '\b',
            'f' => '\f',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => ReadCodeUnit(),
            var literal => literal,
        };

        private char ReadCodeUnit()
        {
            var digits = new string(new[] { Take(), Take(), Take(), Take() });
            return ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var unit)
                ? (char)unit
                : throw Expected("four hex digits");
        }

        private string ReadWord()
        {
            SkipComma();
            Peek();
            var start = position;
            while (position < json.Length && json[position] is > ' ' and not (',' or ']' or '}'))
            {
                position++;
            }

            commaIsDue = true;
            return json.Substring(start, position - start);
        }

        private TableReader Property(string name)
        {
            if (ReadString() != name)
            {
                throw Expected(name);
            }

            Skip(':');
            commaIsDue = false;
            return this;
        }

        private void Open(char bracket)
        {
            SkipComma();
            Skip(bracket);
        }

        private void Close(char bracket)
        {
            Skip(bracket);
            commaIsDue = true;
        }

        private void SkipComma()
        {
            if (commaIsDue)
            {
                Skip(',');
                commaIsDue = false;
            }
        }

        private void Skip(char symbol)
        {
            if (Peek() != symbol)
            {
                throw Expected($"'{symbol}'");
            }

            position++;
        }

        /// <summary>Moves past white space, and gives what follows it.</summary>
        private char Peek()
        {
            var next = Take();
            while (next <= ' ')
            {
                next = Take();
            }

            position--;
            return next;
        }

        private char Take() => position < json.Length ? json[position++] : throw Expected("more text");
    }
}
