// Makes every call of the bindings, rightly and wrongly.

namespace Checks
{
    using System;
    using System.Linq;
    using Bt;
    using Bt.Native;
    using Bt.Native.Enums;

    internal static class Program
    {
        private static void Main()
        {
            NamesSurvive();
            VariablesKeepTheirTypes();
            ALateJoinerSeesTheSame();
            ARestoredWorldGoesOn();
            APanicIsAnException();
            Console.WriteLine("ok");
        }

        private static void NamesSurvive()
        {
            Same("오우거", Library.Name(MonsterKind.오우거));
            Same(MonsterKind.@class, Library.FindMonster("class"));
            Same(ActionKind.쉬기, Library.FindAction(Library.Name(ActionKind.쉬기)));
            Same("secret_stir", Library.Name(Library.FindMark("secret_stir")));
            Same(Variables.체력.Number, Library.FindVariable<int>("체력").Number);
            Same(null, Library.Name((ActionKind)(-1)));
            Throws(Status.BadArgument, () => Library.FindMonster("Nobody"));
        }

        private static void VariablesKeepTheirTypes()
        {
            using var world = new World(0);
            var (first, second) = (world.Spawn(MonsterKind.Chef), world.Spawn(MonsterKind.Chef));
            world.UseThreads(true);
            world.Set(first, Variables.mood, Mood.화남);
            Same(Mood.화남, world.Get(first, Variables.mood));
            Throws(Status.BadArgument, () => world.Set(first, Variables.mood, (Mood)3));
            Throws(Status.WrongType, () => world.Get(first, Library.FindVariable<bool>("heat")));

            var (moods, heats, flags) = (new int[3], new[] { 1.5f, 2.5f, 9 }, new[] { false, true, true });
            Same(2, world.Read(MonsterKind.Chef, Variables.mood.AsInt(), moods));
            Same((int.MaxValue, 10), (moods[0], moods[1]));
            world.Write(MonsterKind.Chef, Variables.meals, moods, 2);
            world.Write(MonsterKind.Chef, Variables.heat, heats, 2);
            world.Write(MonsterKind.Chef, Variables.open, flags, 2);
            Same((10, 2.5f), (world.Get(second, Variables.meals), world.Get(second, Variables.heat)));
            Same((false, true), (world.Get(first, Variables.open), world.Get(second, Variables.open)));
            Throws(Status.ShortBuffer, () => world.Read(MonsterKind.Chef, Variables.heat, new float[1]));

            world.JoinPack(first, 9);
            world.JoinPack(second, 9);
            world.LeavePack(second);
            world.Set(first, Variables.alarm, true);
            world.Read(MonsterKind.Chef, Variables.alarm, flags);
            Same((true, false, true), (flags[0], flags[1], flags[2]));

            var agents = new ulong[world.Count(MonsterKind.Chef)];
            Same((2, second, MonsterKind.Chef), (world.Agents(MonsterKind.Chef, agents), agents[1], world.Monster(second)));
        }

        private static void ALateJoinerSeesTheSame()
        {
            using var world = new World(0);
            var (early, late) = (new AnimationStateMachine(), new AnimationStateMachine());
            Library.CheckHello(AnimationStateMachine.Hello());
            Throws(Status.Corrupt, () => Library.CheckHello(Array.Empty<byte>()));
            early.Receive(Library.Hello());
            var (staying, leaving) = (world.Spawn(MonsterKind.Chef), world.Spawn(MonsterKind.Chef));
            world.Tick();
            early.Receive(world.TickMessage());

            // The joiner comes between two ticks, after the host has changed who is there.
            world.Despawn(leaving);
            world.Despawn(world.Spawn(MonsterKind.@class));
            world.Spawn(MonsterKind.오우거);
            late.Receive(Library.Hello());
            late.Receive(world.SceneMessage());
            Same("Chef 쉬기@0, Chef 쉬기@0", Scene(late));

            world.Tick();
            foreach (var machine in new[] { early, late })
            {
                machine.Receive(world.TickMessage());
                Same("Chef 쉬기@1, 오우거 쉬기@0", Scene(machine));
            }

            Same((true, false), (world.Contains(staying), world.Contains(leaving)));
        }

        private static void ARestoredWorldGoesOn()
        {
            using World world = new World(0), copy = new World(1);
            var chef = world.Spawn(MonsterKind.Chef);
            world.Set(chef, Variables.open, true);
            world.Tick();
            world.Tick();
            world.Spawn(MonsterKind.오우거);
            copy.Restore(world.Snapshot());
            Throws(Status.Corrupt, () => copy.Restore(new byte[9], OnChange.Restart));

            var machine = new AnimationStateMachine();
            machine.Receive(Library.Hello());
            machine.Receive(copy.SceneMessage());
            var mark = copy.Tick()[0];
            machine.Receive(copy.TickMessage());
            Same((chef, EventKind.Mark, ActionKind.Cook, (MarkKind)0, 2u), (mark.Agent, mark.Kind, mark.Action, mark.Mark, mark.Frame));
            Same(("Chef Cook@2, 오우거 쉬기@0", 3ul), (Scene(machine), copy.Now));
        }

        private static void APanicIsAnException()
        {
            var world = new World(0);
            var chef = world.Spawn(MonsterKind.Chef);
            world.Set(chef, Variables.open, true);
            world.Set(chef, Variables.heat, 5000);
            Throws(Status.Panicked, () => world.Tick());
            Throws(Status.Panicked, () => world.Contains(chef));
            world.Dispose();
            world.Dispose();
            Throws(Status.BadWorld, () => world.Tick());
        }

        private static string Scene(AnimationStateMachine machine) => string.Join(
            ", ",
            from agent in machine.Agents.Values
            from play in agent.Playing
            orderby agent.Id
            select $"{agent.Monster.id} {play.Action.id}@{play.Frame}");

        private static void Same<T>(T expected, T found)
        {
            if (!Equals(expected, found))
            {
                throw new InvalidOperationException($"expected {expected}, found {found}");
            }
        }

        private static void Throws(Status expected, Action call)
        {
            var found = Status.Ok;
            try
            {
                call();
            }
            catch (NativeException refusal)
            {
                found = refusal.Status;
            }

            Same(expected, found);
        }
    }
}
