// One monster, and the actions that it is playing.

namespace Bt
{
    using System;
    using System.Collections.Generic;

    /// <summary>
    /// A monster as the client sees it. Each <see cref="Played"/> is followed by exactly one of
    /// <see cref="Finished"/>, <see cref="Failed"/> and <see cref="Cancelled"/>.
    /// </summary>
    public sealed class Agent
    {
        private readonly AnimationStateMachine machine;
        private readonly List<Playback> playing = new List<Playback>();
        private readonly int monster;

        /// <summary>The speed of the action that starts next.</summary>
        private int percent = Playback.NormalPercent;

        internal Agent(AnimationStateMachine machine, ulong id, int monster)
        {
            this.machine = machine;
            this.monster = monster;
            Id = id;
        }

        /// <summary>An action is to be played, from its <see cref="Playback.Frame"/>.</summary>
        public event Action<Playback> Played;

        /// <summary>An action has reached the mark with this name.</summary>
        public event Action<Playback, string> Marked;

        /// <summary>An action has ended by itself.</summary>
        public event Action<Playback> Finished;

        /// <summary>An action has failed.</summary>
        public event Action<Playback> Failed;

        /// <summary>An action was cut short.</summary>
        public event Action<Playback> Cancelled;

        /// <summary>The agent is gone, or out of view. This is its last event.</summary>
        public event Action Despawned;

        /// <summary>The server's <c>AgentId::to_bits</c>.</summary>
        public ulong Id { get; }

        /// <summary>Its row of <c>Monsters</c>.</summary>
        public Tables.Monsters Monster => Tables.Monsters.BtTable.InSheetOrder[monster];

        /// <summary>Its <c>sync</c> variables, which have their values by the time that it has entered.</summary>
        public SyncVariables Sync { get; } = new SyncVariables();

        /// <summary>What it is playing, oldest first. Under a <c>Parallel</c> node that is several actions.</summary>
        public IReadOnlyList<Playback> Playing => playing;

        /// <summary>Says whether the record fits what is playing.</summary>
        internal bool TryApply(WireRecord record)
        {
            if (record.Kind == RecordKind.Speed)
            {
                percent = record.Percent;
                return true;
            }

            var startTick = machine.Tick - record.Frame;
            if (record.Kind is RecordKind.Start or RecordKind.Resume)
            {
                var action = Tables.Actions.BtTable.InSheetOrder[record.Action];
                var started = new Playback(machine, action, Monster, percent, startTick);
                percent = Playback.NormalPercent;
                playing.Add(started);
                Played?.Invoke(started);
                return true;
            }

            var index = IndexOf(record.Action, startTick);
            if (index < 0)
            {
                return false;
            }

            if (record.Kind != RecordKind.Mark)
            {
                End(index, record.Kind switch
                {
                    RecordKind.Done => Finished,
                    RecordKind.Fail => Failed,
                    _ => Cancelled,
                });
            }
            else if (Sheets.Marks[record.Mark] is string mark)
            {
                Marked?.Invoke(playing[index], mark);
            }

            return true;
        }

        internal void Despawn()
        {
            while (playing.Count > 0)
            {
                End(0, Cancelled);
            }

            Despawned?.Invoke();
        }

        /// <summary>Where one action runs twice at once, its start tells which run is meant.</summary>
        private int IndexOf(int action, long startTick)
        {
            var found = -1;
            for (var i = 0; i < playing.Count; i++)
            {
                if (playing[i].Action.BtIndex == action && (found < 0 || playing[i].StartTick == startTick))
                {
                    found = i;
                }
            }

            return found;
        }

        private void End(int index, Action<Playback> handlers)
        {
            var ended = playing[index];
            playing.RemoveAt(index);
            handlers?.Invoke(ended);
        }
    }
}
