// One playback inside an Animator: finds the state that plays it, whatever that is called.

#if BT_UNITY_ANIMATION
namespace Bt
{
    using UnityEngine;

    internal sealed class AnimatedAction
    {
        private const int Unknown = -1;

        private readonly Animator animator;
        private readonly bool isLate;

        /// <summary>Each layer's state when the trigger was set. Null if no trigger is waiting to be taken.</summary>
        private int[] statesBefore;
        private int layer = Unknown;
        private bool hasEntered;

        /// <summary>Starts the animation. <paramref name="state"/> is the likely name or path of its state.</summary>
        public AnimatedAction(Animator animator, Playback playback, string state)
        {
            this.animator = animator;
            Playback = playback;
            isLate = playback.Frame > 0;
            if (!isLate || !TryEnter(Animator.StringToHash(state)))
            {
                SetTrigger();
            }
        }

        public Playback Playback { get; }

        public bool IsTriggerSet => statesBefore != null && animator.GetBool(Playback.Trigger);

        /// <summary>The Speed of its state. It is 1 until that is known, and for a walk, which has no frames.</summary>
        public float StateSpeed
        {
            get
            {
                var hasFrames = Playback.Length != null || Playback.MinFrames > 0;
                var speed = hasEntered && hasFrames ? Mathf.Abs(State(layer).speed) : 0;
                return speed > 0 ? speed : 1;
            }
        }

        /// <summary>Call it after the Animator has run.</summary>
        public void Follow()
        {
            if (statesBefore != null && !IsTriggerSet)
            {
                layer = ChangedLayer();
                statesBefore = null;
            }

            if (layer != Unknown && !hasEntered)
            {
                hasEntered = true;
                if (isLate)
                {
                    Seek();
                }
            }
        }

        // A trigger can't start in mid-clip, and its transition may leave from a state that a late joiner never saw.
        private bool TryEnter(int state)
        {
            for (var candidate = 0; candidate < animator.layerCount; candidate++)
            {
                if (animator.HasState(candidate, state))
                {
                    animator.PlayInFixedTime(state, candidate, Playback.ClipTime);
                    layer = candidate;
                    // Seek must find the state entered, also where the Animator runs in FixedUpdate.
                    if (animator.isActiveAndEnabled)
                    {
                        animator.Update(0);
                    }

                    return true;
                }
            }

            return false;
        }

        private void SetTrigger()
        {
            animator.SetTrigger(Playback.Trigger);

            // Unity warns on each use of a parameter that it lacks, so such a one isn't polled.
            if (animator.GetBool(Playback.Trigger))
            {
                statesBefore = new int[animator.layerCount];
                for (var each = 0; each < statesBefore.Length; each++)
                {
                    statesBefore[each] = State(each).fullPathHash;
                }
            }
        }

        // Upper layers show over lower ones. With no change, a state of the base layer has led back to itself.
        private int ChangedLayer()
        {
            var changed = statesBefore.Length - 1;
            while (changed > 0 && State(changed).fullPathHash == statesBefore[changed])
            {
                changed--;
            }

            return changed;
        }

        // A fraction of the clip is the same pose whatever the state's Speed, which a time in seconds is not.
        private void Seek()
        {
            var clips = animator.IsInTransition(layer)
                ? animator.GetNextAnimatorClipInfo(layer)
                : animator.GetCurrentAnimatorClipInfo(layer);
            if (clips.Length > 0 && clips[0].clip.length > 0)
            {
                animator.Play(State(layer).fullPathHash, layer, Playback.ClipTime / clips[0].clip.length);
            }
        }

        /// <summary>The state that a layer is in, or on its way to.</summary>
        private AnimatorStateInfo State(int index) => animator.IsInTransition(index)
            ? animator.GetNextAnimatorStateInfo(index)
            : animator.GetCurrentAnimatorStateInfo(index);
    }
}
#endif
