// The lengths of actions, for those that depend on the monster's stats too.

namespace Bt.Tables
{
    using System.Collections.Generic;

    public partial class Actions
    {
        /// <summary>The action's length for one monster. Null if it is endless, or if only the server knows.</summary>
        public int? GetFrames(Monsters monster) => frames ?? BtPick(BtFrames, monster);

        /// <summary>For how long one monster can't cancel it. Null if only the server knows.</summary>
        public int? GetMinFrames(Monsters monster) => min_frames ?? BtPick(BtMinFrames, monster);

        private static int? BtPick(List<int> byMonster, Monsters monster) =>
            byMonster?[monster.BtIndex] is >= 0 and int ticks ? ticks : null;
    }
}
