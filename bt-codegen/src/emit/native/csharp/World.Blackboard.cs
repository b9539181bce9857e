// The variables of one agent, and of a pool: all the agents of one monster.

namespace Bt.Native
{
    using System;

    public sealed partial class World
    {
        /// <summary>
        /// Fills <paramref name="agents"/> with a pool's ids, and gives their number. They are in the order of its
        /// values: as spawned, except that the last takes the place of one that leaves.
        /// </summary>
        public int Agents(MonsterKind monster, ulong[] agents) =>
            Counted(Calls.bt_pool_agents(handle, monster, agents, Library.Length(agents), out var count), count);

        /// <summary>How many agents a pool has.</summary>
        public int Count(MonsterKind monster)
        {
            var status = Calls.bt_pool_agents(handle, monster, null, UIntPtr.Zero, out var count);
            return Counted(status == Status.ShortBuffer ? Status.Ok : status, count);
        }

        /// <summary>Reads one agent's variable.</summary>
        public int Get(ulong agent, Variable<int> variable) =>
            Check(Calls.bt_agent_get_int(handle, agent, variable.Number, out var value), value);

        /// <summary>Writes one agent's variable.</summary>
        public void Set(ulong agent, Variable<int> variable, int value) =>
            Check(Calls.bt_agent_set_int(handle, agent, variable.Number, value));

        /// <summary>Fills <paramref name="values"/> with one for each agent of a pool, and gives their number.</summary>
        public int Read(MonsterKind monster, Variable<int> variable, int[] values) => Counted(
            Calls.bt_pool_read_int(handle, monster, variable.Number, values, Library.Length(values), out var count), count);

        /// <summary>Writes the first <paramref name="count"/> values, one for each agent of a pool.</summary>
        public void Write(MonsterKind monster, Variable<int> variable, int[] values, int count) =>
            Check(Calls.bt_pool_write_int(handle, monster, variable.Number, values, Library.Length(values, count)));

        /// <summary>Reads one agent's variable.</summary>
        public float Get(ulong agent, Variable<float> variable) =>
            Check(Calls.bt_agent_get_float(handle, agent, variable.Number, out var value), value);

        /// <summary>Writes one agent's variable.</summary>
        public void Set(ulong agent, Variable<float> variable, float value) =>
            Check(Calls.bt_agent_set_float(handle, agent, variable.Number, value));

        /// <summary>Fills <paramref name="values"/> with one for each agent of a pool, and gives their number.</summary>
        public int Read(MonsterKind monster, Variable<float> variable, float[] values) => Counted(
            Calls.bt_pool_read_float(handle, monster, variable.Number, values, Library.Length(values), out var count), count);

        /// <summary>Writes the first <paramref name="count"/> values, one for each agent of a pool.</summary>
        public void Write(MonsterKind monster, Variable<float> variable, float[] values, int count) =>
            Check(Calls.bt_pool_write_float(handle, monster, variable.Number, values, Library.Length(values, count)));

        /// <summary>Reads one agent's variable.</summary>
        public bool Get(ulong agent, Variable<bool> variable) =>
            Check(Calls.bt_agent_get_bool(handle, agent, variable.Number, out var value), value);

        /// <summary>Writes one agent's variable.</summary>
        public void Set(ulong agent, Variable<bool> variable, bool value) =>
            Check(Calls.bt_agent_set_bool(handle, agent, variable.Number, value));

        /// <summary>Fills <paramref name="values"/> with one for each agent of a pool, and gives their number.</summary>
        public int Read(MonsterKind monster, Variable<bool> variable, bool[] values) => Counted(
            Calls.bt_pool_read_bool(handle, monster, variable.Number, values, Library.Length(values), out var count), count);

        /// <summary>Writes the first <paramref name="count"/> values, one for each agent of a pool.</summary>
        public void Write(MonsterKind monster, Variable<bool> variable, bool[] values, int count) =>
            Check(Calls.bt_pool_write_bool(handle, monster, variable.Number, values, Library.Length(values, count)));

        /// <summary>Reads one agent's variable.</summary>
        public ulong Get(ulong agent, Variable<ulong> variable) =>
            Check(Calls.bt_agent_get_id(handle, agent, variable.Number, out var value), value);

        /// <summary>Writes one agent's variable.</summary>
        public void Set(ulong agent, Variable<ulong> variable, ulong value) =>
            Check(Calls.bt_agent_set_id(handle, agent, variable.Number, value));

        /// <summary>Fills <paramref name="values"/> with one for each agent of a pool, and gives their number.</summary>
        public int Read(MonsterKind monster, Variable<ulong> variable, ulong[] values) => Counted(
            Calls.bt_pool_read_id(handle, monster, variable.Number, values, Library.Length(values), out var count), count);

        /// <summary>Writes the first <paramref name="count"/> values, one for each agent of a pool.</summary>
        public void Write(MonsterKind monster, Variable<ulong> variable, ulong[] values, int count) =>
            Check(Calls.bt_pool_write_id(handle, monster, variable.Number, values, Library.Length(values, count)));

        private int Counted(Status status, UIntPtr count) => checked((int)Check(status, count).ToUInt64());
    }
}
