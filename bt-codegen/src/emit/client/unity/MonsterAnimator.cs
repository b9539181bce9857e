// Binds an agent to a Unity Animator. The assembly definition sets the symbol where a project has that module.

#if BT_UNITY_ANIMATION
namespace Bt
{
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>Fires the trigger of each action of an agent, and keeps its clip in time with the server.</summary>
    [RequireComponent(typeof(Animator))]
    public sealed class MonsterAnimator : MonoBehaviour
    {
        /// <summary>Oldest first.</summary>
        private readonly List<AnimatedAction> actions = new List<AnimatedAction>();
        private Animator animator;
        private float speed = 1;

        /// <summary>Set this where the sheets' frames already allow for each state's own Speed.</summary>
        [field: SerializeField]
        public bool KeepStateSpeed { get; set; }

        /// <summary>The agent that it follows, or null.</summary>
        public Agent Agent { get; private set; }

        /// <summary>Follows an agent from where it is now. Null stops following.</summary>
        public void Bind(Agent agent)
        {
            Unsubscribe();
            actions.Clear();
            ApplySpeed();
            Agent = agent;
            if (agent == null)
            {
                return;
            }

            animator = GetComponent<Animator>();
            ClipEvents.RequireNoReceiver(animator.runtimeAnimatorController);
            agent.Played += Play;
            agent.Finished += Finish;
            agent.Failed += Stop;
            agent.Cancelled += Stop;
            foreach (var playback in agent.Playing)
            {
                Play(playback);
            }
        }

        private void OnDestroy() => Unsubscribe();

        // The Animator has run by now, and so has taken the triggers that it can.
        private void LateUpdate()
        {
            foreach (var action in actions)
            {
                action.Follow();
            }

            ApplySpeed();
        }

        private void Unsubscribe()
        {
            if (Agent != null)
            {
                Agent.Played -= Play;
                Agent.Finished -= Finish;
                Agent.Failed -= Stop;
                Agent.Cancelled -= Stop;
            }
        }

        private void Play(Playback playback)
        {
            actions.Add(new AnimatedAction(animator, playback, AnimatorStates.Of(Agent.Monster, playback.Trigger)));
            ApplySpeed();
        }

        // An instant action ends before the Animator's next turn, so its transition gets a chance first.
        private void Finish(Playback playback)
        {
            if (Find(playback)?.IsTriggerSet == true && animator.isActiveAndEnabled)
            {
                animator.Update(0);
            }

            Stop(playback);
        }

        // A trigger that no transition has taken yet would otherwise fire later.
        private void Stop(Playback playback)
        {
            actions.Remove(Find(playback));
            animator.ResetTrigger(playback.Trigger);
            ApplySpeed();
        }

        private AnimatedAction Find(Playback playback)
        {
            foreach (var action in actions)
            {
                if (action.Playback.Action == playback.Action && action.Playback.StartTick == playback.StartTick)
                {
                    return action;
                }
            }

            return null;
        }

        // An Animator has one speed, so the newest action decides. Writing only changes leaves a game's hit stop alone.
        private void ApplySpeed()
        {
            var newest = actions.Count > 0 ? actions[actions.Count - 1] : null;
            var wanted = newest == null ? 1 : newest.Playback.Speed / (KeepStateSpeed ? 1 : newest.StateSpeed);
            if (wanted != speed && animator != null)
            {
                animator.speed = speed = wanted;
            }
        }
    }
}
#endif
