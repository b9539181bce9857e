// Messages from the server in; agents and their animations out.

namespace Bt
{
    using System;
    using System.Collections.Generic;

    /// <summary>Follows one server. Give it each message whole and in order, on one thread.</summary>
    public sealed class AnimationStateMachine
    {
        private readonly Dictionary<ulong, Agent> agents = new Dictionary<ulong, Agent>();
        private readonly List<WireRecord> records = new List<WireRecord>();
        private int nextRecord;
        private bool isInStep;

        /// <summary>An agent has spawned or come into view. Subscribe here, before its first event.</summary>
        public event Action<Agent> Entered;

        /// <summary>
        /// The server has greeted with other numbers than <see cref="Sheets.Hash"/>, or has loaded others. The fight
        /// goes on. To match them, fetch the data files with this hash, and reload: <see cref="Sheets.LoadAll"/>.
        /// </summary>
        public event Action<ulong> NumbersDiffer;

        /// <summary>The hash of the server's numbers, as of the last message.</summary>
        public ulong ServerHash { get; private set; }

        /// <summary>The server's tick that the last message was about.</summary>
        public long Tick { get; private set; }

        /// <summary>The agents in view, by id.</summary>
        public IReadOnlyDictionary<ulong, Agent> Agents => agents;

        /// <summary>The message to send on connecting, by which the server tells whether the tables match.</summary>
        public static byte[] Hello() => WireReader.Hello();

        /// <inheritdoc cref="Receive(ArraySegment{byte})"/>
        public void Receive(byte[] message) => Receive(new ArraySegment<byte>(message));

        /// <summary>Raises the events of one message. The first is a hello, which despawns any agents.</summary>
        /// <exception cref="WireException">The message was refused. A malformed one raises no event.</exception>
        public void Receive(ArraySegment<byte> message)
        {
            var reader = new WireReader(message);
            if (reader.ReadIsHello())
            {
                isInStep = false;
                var numbers = reader.ReadHello();
                foreach (var agent in new List<Agent>(agents.Values))
                {
                    Despawn(agent);
                }

                Tick = 0;
                isInStep = true;
                CompareNumbers(numbers);
                return;
            }

            if (!isInStep)
            {
                throw OutOfStep("A tick came before the server's hello.");
            }

            var tick = reader.ReadTick(records);
            if (tick < Tick)
            {
                throw OutOfStep($"Tick {tick} came after tick {Tick}.");
            }

            Tick = tick;
            for (nextRecord = 0; nextRecord < records.Count;)
            {
                Apply(records[nextRecord++]);
            }
        }

        private static WireException OutOfStep(string message) => new WireException(WireError.OutOfStep, message);

        private void Apply(WireRecord record)
        {
            var isKnown = agents.TryGetValue(record.Agent, out var agent);
            if (record.Kind == RecordKind.Numbers)
            {
                CompareNumbers(record.Hash);
            }
            else if (record.Kind == RecordKind.Enter)
            {
                if (isKnown)
                {
                    Despawn(agent);
                }

                agent = new Agent(this, record.Agent, record.Monster);
                agents.Add(agent.Id, agent);
                Synchronize(agent);
                Entered?.Invoke(agent);
            }
            else if (!isKnown)
            {
                throw OutOfStep($"Agent {record.Agent} has an event, but the server has not sent `enter` for it.");
            }
            else if (record.Kind == RecordKind.Despawn)
            {
                Despawn(agent);
            }
            else if (record.Kind == RecordKind.Sync)
            {
                agent.Sync.BtWords[record.Word] = record.Bits;
                Synchronize(agent);
            }
            else if (!agent.TryApply(record))
            {
                throw OutOfStep($"Agent {record.Agent} has an event of an action that it is not playing.");
            }
        }

        /// <summary>Takes the agent's next sync records all at once, so that no handler sees half an id.</summary>
        private void Synchronize(Agent agent)
        {
            while (nextRecord < records.Count
                && records[nextRecord] is { Kind: RecordKind.Sync } record
                && record.Agent == agent.Id)
            {
                agent.Sync.BtWords[record.Word] = record.Bits;
                nextRecord++;
            }

            agent.Sync.BtApplyWords();
        }

        private void CompareNumbers(ulong hash)
        {
            ServerHash = hash;

            // Version 1 has refused other numbers by now, and the hash costs a look at every file.
            if (Sheets.Shape != null && hash != Sheets.Hash)
            {
                NumbersDiffer?.Invoke(hash);
            }
        }

        private void Despawn(Agent agent)
        {
            agents.Remove(agent.Id);
            agent.Despawn();
        }
    }
}
