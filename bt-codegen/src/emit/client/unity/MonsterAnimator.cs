// Binds an agent to a Unity Animator. The assembly definition sets the symbol where a project has that module.

#if BT_UNITY_ANIMATION
namespace Bt
{
    using UnityEngine;

    /// <summary>Fires the trigger of each action that an agent plays.</summary>
    [RequireComponent(typeof(Animator))]
    public sealed class MonsterAnimator : MonoBehaviour
    {
        private Animator animator;

        /// <summary>The agent that it follows, or null.</summary>
        public Agent Agent { get; private set; }

        /// <summary>Follows an agent from where it is now. Null stops following.</summary>
        public void Bind(Agent agent)
        {
            if (Agent != null)
            {
                Agent.Played -= Play;
                Agent.Failed -= Stop;
                Agent.Cancelled -= Stop;
            }

            Agent = agent;
            if (agent == null)
            {
                return;
            }

            animator = GetComponent<Animator>();
            agent.Played += Play;
            agent.Failed += Stop;
            agent.Cancelled += Stop;
            foreach (var playback in agent.Playing)
            {
                Play(playback);
            }
        }

        private void OnDestroy() => Bind(null);

        private void Play(Playback playback)
        {
            if (playback.Frame == 0 || !TrySeek(playback))
            {
                animator.SetTrigger(playback.Trigger);
            }
        }

        // A trigger that no transition has consumed yet would otherwise fire later.
        private void Stop(Playback playback) => animator.ResetTrigger(playback.Trigger);

        // A trigger can't start in mid-clip, so a late joiner goes straight to the state of the same name.
        private bool TrySeek(Playback playback)
        {
            var state = Animator.StringToHash(playback.Trigger);
            for (var layer = 0; layer < animator.layerCount; layer++)
            {
                if (animator.HasState(layer, state))
                {
                    animator.PlayInFixedTime(state, layer, (float)playback.Frame / Sheets.TickRate);
                    return true;
                }
            }

            return false;
        }
    }
}
#endif
