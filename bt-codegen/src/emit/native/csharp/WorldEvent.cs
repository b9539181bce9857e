// Something that an agent did.

namespace Bt.Native
{
    using System.Runtime.InteropServices;

    /// <summary>Every start is followed by exactly one done, fail or cancel.</summary>
    public enum EventKind
    {
        /// <summary>An action began.</summary>
        Start = 0,

        /// <summary>An action reached one of its marks.</summary>
        Mark = 1,

        /// <summary>An action ended by itself.</summary>
        Done = 2,

        /// <summary>An action failed.</summary>
        Fail = 3,

        /// <summary>An action was halted.</summary>
        Cancel = 4,

        /// <summary>The agent is gone. This is its last event.</summary>
        Despawn = 5,

        /// <summary>The start that follows directly plays at the percentage in <c>Frame</c>, which isn't 100.</summary>
        Speed = 6,

        /// <summary>A <c>sync</c> variable has changed: <c>Mark</c> is the number of its word, and <c>Frame</c> has its bits.</summary>
        Sync = 7,
    }

    /// <summary>Something that an agent did. It has the layout of <c>bt_event</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WorldEvent
    {
        /// <summary>Who did it.</summary>
        public ulong Agent { get; }

        /// <summary>What it did.</summary>
        public EventKind Kind { get; }

        /// <summary>The action, or -1 for a despawn or a sync.</summary>
        public ActionKind Action { get; }

        /// <summary>The mark, or -1 for an event of an action that is no mark.</summary>
        public MarkKind Mark { get; }

        /// <summary>Ticks since the action started.</summary>
        public uint Frame { get; }
    }
}
