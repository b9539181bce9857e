// Decodes the messages that `bt_runtime::wire` writes.

namespace Bt
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;

    internal enum RecordKind
    {
        Enter = 1,
        Resume,
        Start,
        Mark,
        Done,
        Fail,
        Cancel,
        Despawn,
        Speed,
        Sync,
        Numbers,
    }

    /// <summary>One thing that happened to an agent. Its indexes are in range.</summary>
    internal struct WireRecord
    {
        public RecordKind Kind;
        public ulong Agent;
        public int Monster;
        public int Action;
        public int Mark;
        public uint Frame;
        public int Percent;
        public int Word;
        public uint Bits;
        public ulong Hash;
    }

    /// <summary>.NET Standard 2.0 has no call for this that doesn't allocate.</summary>
    [StructLayout(LayoutKind.Explicit)]
    internal struct FloatBits
    {
        [FieldOffset(0)]
        private uint bits;
        [FieldOffset(0)]
        private float value;

        public static float Read(uint bits) => new FloatBits { bits = bits }.value;
    }

    internal struct WireReader
    {
        private const int FastestPercent = 10_000;
        private const byte HelloMessage = 0;
        private const byte TickMessage = 1;
        private const byte EndOfRecords = 0;
        private const int AgentFollows = 0x80;

        private readonly ArraySegment<byte> bytes;
        private int position;

        public WireReader(ArraySegment<byte> message)
        {
            bytes = message;
            position = 0;
        }

        private static byte Version => Sheets.Shape == null ? (byte)1 : (byte)2;

        public static byte[] Hello()
        {
            var hello = new List<byte> { Version, HelloMessage };
            foreach (var hash in Sheets.Shape is ulong shape ? new[] { shape, Sheets.Hash } : new[] { Sheets.Hash })
            {
                for (var i = 0; i < sizeof(ulong); i++)
                {
                    hello.Add(unchecked((byte)(hash >> (8 * i))));
                }
            }

            return hello.ToArray();
        }

        /// <summary>Reads the header, and says whether a hello follows it and not a tick.</summary>
        public bool ReadIsHello()
        {
            var version = ReadByte();
            if (version != Version)
            {
                var message = $"The server speaks version {version} of the wire format, and this client {Version}.";
                throw new WireException(WireError.Version, message);
            }

            return ReadByte() switch
            {
                HelloMessage => true,
                TickMessage => false,
                _ => throw Malformed("is of an unknown kind"),
            };
        }

        /// <summary>Checks the server's shape, and gives the hash of its numbers. In version 1 they are one.</summary>
        public ulong ReadHello()
        {
            var shape = ReadHash();
            var numbers = Version == 1 ? shape : ReadHash();
            ReadEnd();
            var ours = Sheets.Shape ?? Sheets.Hash;
            if (shape != ours)
            {
                var message = $"The server's tables ({shape:x16}) are not this client's ({ours:x16}).";
                throw new WireException(WireError.StaleTables, message);
            }

            return numbers;
        }

        /// <summary>Fills <paramref name="records"/>, and gives the tick's number.</summary>
        public long ReadTick(List<WireRecord> records)
        {
            records.Clear();
            var tick = ReadNumber();
            ulong? agent = null;
            for (var tag = ReadByte(); tag != EndOfRecords; tag = ReadByte())
            {
                if (tag == (byte)RecordKind.Numbers && Version > 1)
                {
                    records.Add(new WireRecord { Kind = RecordKind.Numbers, Hash = ReadHash() });
                    continue;
                }

                if ((tag & AgentFollows) != 0)
                {
                    agent = ReadSmall() | ((ulong)ReadSmall() << 32);
                }

                var kind = (RecordKind)(tag & ~AgentFollows);
                records.Add(ReadRecord(kind, agent ?? throw Malformed("has a record with no agent")));
            }

            ReadEnd();
            return tick;
        }

        private static WireException Malformed(string fault) =>
            new WireException(WireError.Malformed, $"The server's message {fault}.");

        private WireRecord ReadRecord(RecordKind kind, ulong agent)
        {
            var record = new WireRecord { Kind = kind, Agent = agent };
            switch (kind)
            {
                case RecordKind.Enter:
                    record.Monster = ReadIndex(Tables.Monsters.BtTable.InSheetOrder.Length);
                    break;
                case >= RecordKind.Resume and <= RecordKind.Cancel:
                    record.Action = ReadIndex(Tables.Actions.BtTable.InSheetOrder.Length);
                    record.Frame = kind == RecordKind.Start ? 0 : ReadSmall();
                    record.Mark = kind == RecordKind.Mark ? ReadIndex(Sheets.Marks.Length) : 0;
                    break;
                case RecordKind.Despawn:
                    break;
                case RecordKind.Speed when Version > 1:
                    record.Action = ReadIndex(Tables.Actions.BtTable.InSheetOrder.Length);
                    record.Percent = ReadNumber() is >= 1 and <= FastestPercent and var percent
                        ? (int)percent
                        : throw Malformed("has a speed that is out of range");
                    break;
                case RecordKind.Sync:
                    record.Word = ReadIndex(SyncVariables.BtWordCount);
                    record.Bits = ReadSmall();
                    break;
                default:
                    throw Malformed("has a record of an unknown kind");
            }

            return record;
        }

        private ulong ReadHash()
        {
            ulong hash = 0;
            for (var i = 0; i < sizeof(ulong); i++)
            {
                hash |= (ulong)ReadByte() << (8 * i);
            }

            return hash;
        }

        private int ReadIndex(int count)
        {
            var index = ReadNumber();
            return index < count ? (int)index : throw Malformed("names something that the tables don't have");
        }

        private uint ReadSmall()
        {
            var number = ReadNumber();
            return number <= uint.MaxValue ? (uint)number : throw Malformed("has a number that is too large");
        }

        /// <summary>Seven bits a byte, lowest first. The top bit says that more follow.</summary>
        private long ReadNumber()
        {
            long number = 0;
            for (var shift = 0; shift < 63; shift += 7)
            {
                var next = ReadByte();
                number |= (long)(next & 0x7f) << shift;
                if (next < 0x80)
                {
                    return number;
                }
            }

            throw Malformed("has a number that is too large");
        }

        private byte ReadByte() =>
            position < bytes.Count ? bytes.Array[bytes.Offset + position++] : throw Malformed("is cut short");

        private readonly void ReadEnd()
        {
            if (position != bytes.Count)
            {
                throw Malformed("goes on past its end");
            }
        }
    }
}
