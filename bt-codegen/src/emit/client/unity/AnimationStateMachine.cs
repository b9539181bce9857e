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
        private bool isInStep;

        /// <summary>An agent has spawned or come into view. Subscribe here, before its first event.</summary>
        public event Action<Agent> Entered;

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
                reader.CheckHello();
                foreach (var agent in new List<Agent>(agents.Values))
                {
                    Despawn(agent);
                }

                Tick = 0;
                isInStep = true;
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
            foreach (var record in records)
            {
                Apply(record);
            }
        }

        private static WireException OutOfStep(string message) => new WireException(WireError.OutOfStep, message);

        private void Apply(WireRecord record)
        {
            var isKnown = agents.TryGetValue(record.Agent, out var agent);
            if (record.Kind == RecordKind.Enter)
            {
                if (isKnown)
                {
                    Despawn(agent);
                }

                agent = new Agent(this, record.Agent, Tables.Monsters.BtTable.InSheetOrder[record.Monster]);
                agents.Add(agent.Id, agent);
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
            else if (!agent.TryApply(record))
            {
                throw OutOfStep($"Agent {record.Agent} has an event of an action that it is not playing.");
            }
        }

        private void Despawn(Agent agent)
        {
            agents.Remove(agent.Id);
            agent.Despawn();
        }
    }
}
