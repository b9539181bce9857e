// A crowd of monsters in the library.

namespace Bt.Native
{
    using System;

    /// <summary>What to do with a snapshot from sheets of another structure.</summary>
    public enum OnChange
    {
        /// <summary>Fail with <see cref="Status.OtherSheets"/>.</summary>
        Refuse = 0,

        /// <summary>Start the changed trees afresh, and keep the variables.</summary>
        Restart = 1,
    }

    /// <summary>
    /// Owns a crowd of monsters and ticks them all. Use each world on one thread at a time. A call that the library
    /// refuses throws <see cref="NativeException"/>.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        // C# 9 would make a new delegate at every call.
        private static readonly Library.Reader<WorldEvent> ReadEvents = Calls.bt_world_events;
        private static readonly Library.Reader<byte> ReadTick = Calls.bt_wire_tick;

        private readonly ulong handle;
        private WorldEvent[] events = Array.Empty<WorldEvent>();
        private byte[] message = Array.Empty<byte>();

        /// <summary>An empty world. One seed and the same calls give the same events anywhere.</summary>
        public World(ulong seed) => Check(Calls.bt_world_open(Calls.AbiVersion, Calls.SheetsHash, seed, out handle));

        /// <summary>Frees a world that was not disposed.</summary>
        ~World()
        {
            // It is 0 if the constructor threw, perhaps because there is no library to call.
            if (handle != 0)
            {
                Calls.bt_world_destroy(handle);
            }
        }

        /// <summary>How many ticks it has had, which is the number of the next.</summary>
        public ulong Now => Check(Calls.bt_world_now(handle, out var now), now);

        /// <summary>Frees the world.</summary>
        public void Dispose()
        {
            Calls.bt_world_destroy(handle);
            GC.SuppressFinalize(this);
        }

        /// <summary>Lets a large world share its ticks among threads. Until then, the library starts none.</summary>
        public void UseThreads(bool allowed) => Check(Calls.bt_world_use_threads(handle, allowed));

        /// <summary>Adds a monster and gives its id. The first fights as in <c>sim --seed</c>.</summary>
        public ulong Spawn(MonsterKind monster) => Check(Calls.bt_agent_spawn(handle, monster, out var agent), agent);

        /// <summary>Halts an agent, locked or not, and removes it. Its last events come with the next tick's.</summary>
        public void Despawn(ulong agent) => Check(Calls.bt_agent_despawn(handle, agent));

        /// <summary>Whether the agent is still here.</summary>
        public bool Contains(ulong agent) =>
            Calls.bt_agent_monster(handle, agent, out _) is var status && status != Status.BadAgent && Check(status, true);

        /// <summary>An agent's kind.</summary>
        public MonsterKind Monster(ulong agent) => Check(Calls.bt_agent_monster(handle, agent, out var kind), kind);

        /// <summary>The agents of a pack share the variables whose scope is <c>group</c>. You pick its number.</summary>
        public void JoinPack(ulong agent, ulong pack) => Check(Calls.bt_agent_join_pack(handle, agent, pack));

        /// <summary>Takes an agent out of its pack. It keeps the values for itself.</summary>
        public void LeavePack(ulong agent) => Check(Calls.bt_agent_leave_pack(handle, agent));

        /// <summary>Ticks every agent, and gives the events, which last until the next call.</summary>
        public ArraySegment<WorldEvent> Tick()
        {
            Check(Calls.bt_world_tick(handle));
            return Alive(Library.Read(handle, ReadEvents, ref events));
        }

        /// <summary>The last tick, for <c>AnimationStateMachine.Receive</c>. It lasts until the next call.</summary>
        public ArraySegment<byte> TickMessage() => Alive(Library.Read(handle, ReadTick, ref message));

        /// <summary>Every agent and what it is playing. After a hello, it takes the place of the last tick.</summary>
        public byte[] SceneMessage() => Alive(Library.ReadAll<byte>(handle, Calls.bt_wire_scene));

        /// <summary>The whole world but its events and its Rust leaves, as bytes for any process.</summary>
        public byte[] Snapshot() => Alive(Library.ReadAll<byte>(handle, Calls.bt_world_snapshot));

        /// <summary>Replaces all that is in the world. Agents have their old ids, and go on as they would have.</summary>
        public void Restore(byte[] snapshot, OnChange onChange = OnChange.Refuse) =>
            Check(Calls.bt_world_restore(handle, snapshot, Library.Length(snapshot), onChange));

        private void Check(Status status) => Library.Check(Alive(status));

        private T Check<T>(Status status, T result)
        {
            Check(status);
            return result;
        }

        /// <summary>Keeps the finalizer from running until the call that gave <paramref name="result"/> is over.</summary>
        private T Alive<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }
    }
}
