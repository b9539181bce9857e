// One run of an action.

namespace Bt
{
    using System;

    /// <summary>One run of an action. Frames are server ticks, <see cref="Sheets.TickRate"/> to the second.</summary>
    public readonly struct Playback
    {
        internal const int NormalPercent = 100;

        private readonly AnimationStateMachine machine;
        private readonly int percent;

        internal Playback(
            AnimationStateMachine machine, Tables.Actions action, Tables.Monsters monster, int percent, long startTick)
        {
            this.machine = machine;
            this.percent = percent;
            Action = action;
            Length = AtSpeed(action.GetFrames(monster), percent);
            MinFrames = AtSpeed(action.BtMinimum(monster), percent);
            StartTick = startTick;
        }

        /// <summary>Its row of <c>Actions</c>.</summary>
        public Tables.Actions Action { get; }

        /// <summary>The animation trigger to fire.</summary>
        public string Trigger => Action.trigger;

        /// <summary>How fast to play its clip: 1, unless the action's <c>speed</c> says otherwise.</summary>
        public float Speed => (float)percent / NormalPercent;

        /// <summary>Its frames for this monster and speed. Null if it is endless, or only the server knows.</summary>
        public int? Length { get; }

        /// <summary>The frames before which it isn't cancelled, at this speed. Null if only the server knows.</summary>
        public int? MinFrames { get; }

        /// <summary>The server's tick on which it was at frame 0.</summary>
        public long StartTick { get; }

        /// <summary>Its frame as of the last message. When it is played, that is 0 except for a late joiner.</summary>
        public long Frame => machine.Tick - StartTick;

        /// <summary>The seconds into its clip that <see cref="Frame"/> comes to at this speed.</summary>
        public float ClipTime => Frame * Speed / Sheets.TickRate;

        // Rounded up, as on the server.
        private static int? AtSpeed(int? frames, int percent) => frames is int count
            ? (int)Math.Min(((long)count * NormalPercent + percent - 1) / percent, int.MaxValue)
            : null;
    }
}
