// What needs no world, and how results come across.

namespace Bt.Native
{
    using System;
    using System.Runtime.InteropServices;
    using System.Text;

    /// <summary>The library as a whole. Names are as the sheets have them.</summary>
    public static class Library
    {
        internal delegate Status Reader<T>(ulong world, T[] items, UIntPtr capacity, out UIntPtr count);

        private enum List
        {
            Monsters,
            Actions,
            Marks,
            Variables,
        }

        /// <summary>Ticks per second.</summary>
        public static int TickRate => Calls.TickRate;

        /// <summary>A monster's key, or null if there is none.</summary>
        public static string Name(MonsterKind monster) => Text(Calls.bt_name((int)List.Monsters, (int)monster));

        /// <summary>An action's id, or null if there is none.</summary>
        public static string Name(ActionKind action) => Text(Calls.bt_name((int)List.Actions, (int)action));

        /// <summary>A mark's name, or null if there is none.</summary>
        public static string Name(MarkKind mark) => Text(Calls.bt_name((int)List.Marks, (int)mark));

        /// <summary>The monster with this key.</summary>
        public static MonsterKind FindMonster(string key) => (MonsterKind)Find(List.Monsters, key);

        /// <summary>The action with this id.</summary>
        public static ActionKind FindAction(string id) => (ActionKind)Find(List.Actions, id);

        /// <summary>The mark with this name.</summary>
        public static MarkKind FindMark(string name) => (MarkKind)Find(List.Marks, name);

        /// <summary>The variable with this name. Its type is checked when it is used.</summary>
        public static Variable<T> FindVariable<T>(string name) => new Variable<T>(Find(List.Variables, name));

        /// <summary>The first message for an <c>AnimationStateMachine</c>.</summary>
        public static byte[] Hello() =>
            ReadAll(0, (ulong _, byte[] bytes, UIntPtr room, out UIntPtr count) => Calls.bt_wire_hello(bytes, room, out count));

        /// <summary>Throws unless a client that sent this hello has the library's tables.</summary>
        public static void CheckHello(byte[] hello) => Check(Calls.bt_wire_check_hello(hello, Length(hello)));

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new NativeException(status, Text(Calls.bt_last_error()));
            }
        }

        /// <summary>Every length that the library is told comes from here, so it never runs past an array.</summary>
        internal static UIntPtr Length<T>(T[] items) => Length(items, items?.Length ?? 0);

        internal static UIntPtr Length<T>(T[] items, int count) =>
            items == null ? throw new ArgumentNullException(nameof(items))
            : count < 0 || count > items.Length ? throw new ArgumentOutOfRangeException(nameof(count))
            : (UIntPtr)(uint)count;

        /// <summary>Reads into a buffer, which grows as needed.</summary>
        internal static ArraySegment<T> Read<T>(ulong world, Reader<T> read, ref T[] buffer)
        {
            while (true)
            {
                var status = read(world, buffer, Length(buffer), out var needed);
                var count = checked((int)needed.ToUInt64());
                if (status != Status.ShortBuffer)
                {
                    Check(status);
                    return new ArraySegment<T>(buffer, 0, count);
                }

                buffer = new T[Math.Max(count, 2 * buffer.Length)];
            }
        }

        internal static T[] ReadAll<T>(ulong world, Reader<T> read)
        {
            var items = Array.Empty<T>();
            var count = Read(world, read, ref items).Count;
            Array.Resize(ref items, count);
            return items;
        }

        private static int Find(List list, string name)
        {
            Check(Calls.bt_find((int)list, Encoding.UTF8.GetBytes(name + '\0'), out var number));
            return number;
        }

        // Marshal.PtrToStringUTF8 is missing from .NET Framework and .NET Standard 2.0.
        private static string Text(IntPtr utf8)
        {
            if (utf8 == IntPtr.Zero)
            {
                return null;
            }

            var length = 0;
            while (Marshal.ReadByte(utf8, length) != 0)
            {
                length++;
            }

            var bytes = new byte[length];
            Marshal.Copy(utf8, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }
}
