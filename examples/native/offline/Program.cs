// The sample game's ogre with no server: the library decides, and the client's own state machine plays it.
// In Unity, Step would be FixedUpdate, and a MonsterAnimator would take the place of Show.
//
// Usage: Offline SEED

namespace Offline
{
    using System;
    using System.Globalization;
    using Bt;
    using Bt.Native;

    internal sealed class Program : IDisposable
    {
        private const float Stride = 0.75f;
        private const float Knockback = 9;
        private const float SwordReach = 5;
        private const int SwordDamage = 90;
        private const int TicksPerStrike = 10;

        private readonly AnimationStateMachine machine = new AnimationStateMachine();
        private readonly World world;
        private readonly ulong ogre;
        private float distance = 19;
        private bool isWalking;

        private Program(ulong seed)
        {
            world = new World(seed);
            ogre = world.Spawn(MonsterKind.Ogre);
            machine.Entered += Show;
            machine.Receive(Library.Hello());
        }

        public void Dispose() => world.Dispose();

        private static int Main(string[] arguments)
        {
            if (arguments.Length != 1 || !ulong.TryParse(arguments[0], NumberStyles.None, null, out var seed))
            {
                Console.Error.WriteLine("usage: Offline SEED");
                return 1;
            }

            using var game = new Program(seed);
            for (var now = 0; now < 60 * Library.TickRate && game.world.Contains(game.ogre); now++)
            {
                game.Step(now);
            }

            return 0;
        }

        private void Step(int now)
        {
            if (isWalking)
            {
                distance = Math.Max(0, distance - Stride);
            }

            if (now % TicksPerStrike == 0 && distance <= SwordReach)
            {
                world.Set(ogre, Variables.hp, world.Get(ogre, Variables.hp) - SwordDamage);
                world.Set(ogre, Variables.hit, true);
            }

            world.Set(ogre, Variables.distance, distance);

            // The game's rules take the events as structs, and its animation as the message that a server would send.
            foreach (var happened in world.Tick())
            {
                React(happened);
            }

            machine.Receive(world.TickMessage());
        }

        private void React(WorldEvent happened)
        {
            if (happened.Kind == EventKind.Mark)
            {
                distance += happened.Action == ActionKind.Stomp ? Knockback : 0;
            }
            else if (happened.Action == ActionKind.Chase)
            {
                isWalking = happened.Kind == EventKind.Start;
            }
        }

        private void Show(Agent agent)
        {
            void Print(string text) => Console.WriteLine($"{machine.Tick} {agent.Monster.id} {text}");

            agent.Played += play => Print($"start {play.Action.id} {play.Frame}");
            agent.Marked += (play, mark) => Print($"mark {play.Action.id} {play.Frame} {mark}");
            agent.Finished += play => Print($"done {play.Action.id} {play.Frame}");
            agent.Failed += play => Print($"fail {play.Action.id} {play.Frame}");
            agent.Cancelled += play => Print($"cancel {play.Action.id} {play.Frame}");
            agent.Despawned += () => Print("despawn");
        }
    }
}
