// Stand-ins for all that the package uses of Unity's Animation module.

#pragma warning disable CS1591 // They have the shape of Unity's own.

namespace UnityEngine
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Prints the calls that change it. Every clip is two seconds long, and has one event.</summary>
    public sealed class Animator
    {
        /// <summary>Each trigger leads to its state from any other. No transition takes the trigger Stuck.</summary>
        private static readonly (string Trigger, int Layer, string Name, float Speed)[] States =
        {
            ("Slam", 0, "Base Layer.Attacks.Ogre_Slam", 1),
            ("Sweep", 1, "Ogre_Sweep", 2),
            ("Blink", 0, "Ogre_Blink", 1),
        };

        private static readonly List<string> Names = new List<string> { "Idle" };

        private readonly HashSet<string> triggers = new HashSet<string>();
        private readonly int[] current = new int[2];

        public int layerCount => current.Length;

        public bool isActiveAndEnabled => true;

        public RuntimeAnimatorController runtimeAnimatorController { get; } = new RuntimeAnimatorController();

        public float speed
        {
            set => Console.Write($"speed = {value}; ");
        }

        public static int StringToHash(string name)
        {
            if (!Names.Contains(name))
            {
                Names.Add(name);
            }

            return Names.IndexOf(name);
        }

        public bool HasState(int layerIndex, int stateID) =>
            States.Any(state => state.Layer == layerIndex && state.Name == Names[stateID]);

        public bool GetBool(string name) => triggers.Contains(name);

        public void SetTrigger(string name)
        {
            Console.Write($"SetTrigger({name}); ");
            triggers.Add(name);
        }

        public void ResetTrigger(string name) => Console.Write(triggers.Remove(name) ? $"ResetTrigger({name}); " : "");

        public void Update(float deltaTime)
        {
            foreach (var state in States.Where(state => triggers.Remove(state.Trigger)))
            {
                Console.Write($"enters {state.Name}; ");
                current[state.Layer] = StringToHash(state.Name);
                var message = runtimeAnimatorController.animationClips[0].events[0].messageOptions;
                Console.Write(message == SendMessageOptions.RequireReceiver ? "no receiver; " : "");
            }
        }

        public void PlayInFixedTime(int stateNameHash, int layer, float fixedTime) => current[layer] = stateNameHash;

        public void Play(int stateNameHash, int layer, float normalizedTime) =>
            Console.Write($"Play({Names[stateNameHash]}, layer {layer}, {normalizedTime * 2:0.###} s); ");

        public bool IsInTransition(int layerIndex) => false;

        public AnimatorStateInfo GetNextAnimatorStateInfo(int layerIndex) => default;

        public AnimatorClipInfo[] GetNextAnimatorClipInfo(int layerIndex) => Array.Empty<AnimatorClipInfo>();

        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => new AnimatorStateInfo
        {
            fullPathHash = current[layerIndex],
            speed = States.Where(it => it.Name == Names[current[layerIndex]]).Select(it => it.Speed).Append(1).First(),
        };

        public AnimatorClipInfo[] GetCurrentAnimatorClipInfo(int layerIndex) =>
            new[] { new AnimatorClipInfo { clip = runtimeAnimatorController.animationClips[0] } };
    }

    public struct AnimatorStateInfo
    {
        public int fullPathHash { get; internal set; }

        public float speed { get; internal set; }
    }

    public struct AnimatorClipInfo
    {
        public AnimationClip clip { get; internal set; }
    }

    public sealed class RuntimeAnimatorController
    {
        public AnimationClip[] animationClips { get; } = { new AnimationClip() };
    }

    public sealed class AnimationClip
    {
        private SendMessageOptions options;

        public float length => 2;

        /// <summary>Copies, as in Unity.</summary>
        public AnimationEvent[] events
        {
            get => new[] { new AnimationEvent { messageOptions = options } };
            set => options = value[0].messageOptions;
        }
    }

    public sealed class AnimationEvent
    {
        public SendMessageOptions messageOptions { get; set; }
    }
}
