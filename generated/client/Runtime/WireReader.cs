// Decodes the messages that `bt_runtime::wire` writes.

namespace Bt
{
    using System;
    using System.Collections.Generic;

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
    }

    internal struct WireReader
    {
        private const byte Version = 1;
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

        public static byte[] Hello()
        {
            var hello = new byte[2 + sizeof(ulong)];
            hello[0] = Version;
            hello[1] = HelloMessage;
            for (var i = 0; i < sizeof(ulong); i++)
            {
                hello[2 + i] = unchecked((byte)(Sheets.Hash >> (8 * i)));
            }

            return hello;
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

        public void CheckHello()
        {
            ulong hash = 0;
            for (var i = 0; i < sizeof(ulong); i++)
            {
                hash |= (ulong)ReadByte() << (8 * i);
            }

            ReadEnd();
            if (hash != Sheets.Hash)
            {
                var message = $"The server's tables ({hash:x16}) are not this client's ({Sheets.Hash:x16}).";
                throw new WireException(WireError.StaleTables, message);
            }
        }

        /// <summary>Fills <paramref name="records"/>, and gives the tick's number.</summary>
        public long ReadTick(List<WireRecord> records)
        {
            records.Clear();
            var tick = ReadNumber();
            ulong? agent = null;
            for (var tag = ReadByte(); tag != EndOfRecords; tag = ReadByte())
            {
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
                default:
                    throw Malformed("has a record of an unknown kind");
            }

            return record;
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
