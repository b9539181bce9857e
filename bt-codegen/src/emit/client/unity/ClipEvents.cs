// A clip's events come from the server as marks, so no script needs to receive them from Unity as well.

#if BT_UNITY_ANIMATION
namespace Bt
{
    using System.Runtime.CompilerServices;
    using UnityEngine;

    internal static class ClipEvents
    {
        private static readonly ConditionalWeakTable<RuntimeAnimatorController, object> Done = new();

        /// <summary>Stops Unity's error for an event with no receiver. Those that have one still reach it.</summary>
        public static void RequireNoReceiver(RuntimeAnimatorController controller)
        {
            if (controller == null || Done.TryGetValue(controller, out _))
            {
                return;
            }

            Done.Add(controller, null);
            foreach (var clip in controller.animationClips)
            {
                // The property gives copies.
                var events = clip.events;
                foreach (var each in events)
                {
                    each.messageOptions = SendMessageOptions.DontRequireReceiver;
                }

                if (events.Length > 0)
                {
                    clip.events = events;
                }
            }
        }
    }
}
#endif
