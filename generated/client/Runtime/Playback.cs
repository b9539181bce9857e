// One run of an action.

namespace Bt
{
    /// <summary>One run of an action. Frames are server ticks, <see cref="Sheets.TickRate"/> to the second.</summary>
    public readonly struct Playback
    {
        private readonly AnimationStateMachine machine;

        internal Playback(AnimationStateMachine machine, Tables.Actions action, int? length, long startTick)
        {
            this.machine = machine;
            Action = action;
            Length = length;
            StartTick = startTick;
        }

        /// <summary>Its row of <c>Actions</c>.</summary>
        public Tables.Actions Action { get; }

        /// <summary>The animation trigger to fire.</summary>
        public string Trigger => Action.trigger;

        /// <summary>Its frames for this monster. Null if it is endless, or if only the server knows.</summary>
        public int? Length { get; }

        /// <summary>The server's tick on which it was at frame 0.</summary>
        public long StartTick { get; }

        /// <summary>Its frame as of the last message. When it is played, that is 0 except for a late joiner.</summary>
        public long Frame => machine.Tick - StartTick;
    }
}
