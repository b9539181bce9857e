// Takes a patch that fits, one that needs a build, where to save a recording, and the client's Resources folder.

using System;
using System.IO;
using System.Linq;
using Bt;
using Bt.Native;

internal static class Live
{
    private const ulong Player = 0x100000007;

    private static void Main(string[] paths)
    {
        Sheets.ReadJson = file => File.ReadAllText(Path.Combine(paths[3], "BtTables", file + ".json"));
        using var world = new World(1);
        var (machine, notices) = (new AnimationStateMachine(), 0);
        machine.NumbersDiffer += _ => notices++;
        machine.Receive(world.Hello());
        void Tick()
        {
            world.Tick();
            machine.Receive(world.TickMessage());
        }

        var (ogre, wolf) = (world.Spawn(MonsterKind.Ogre), world.Spawn(MonsterKind.Wolf));
        world.StartRecording(10);
        world.Record(ogre);
        world.Set(ogre, Variables.distance, 1);
        world.Set(ogre, Variables.target, Player);
        Tick();
        Expect(world.Get(ogre, Variables.target) == Player && machine.Agents[ogre].Sync.target == Player);
        Expect((int)machine.Agents[wolf].Sync.mood == 5 && world.Why(ogre).Contains("Slam: plays frame 1"));
        Expect(Refusal(() => world.Set(ogre, Variables.armored, false)) == Status.WrongType);

        Expect(Refusal(() => world.Reload(File.ReadAllBytes(paths[1]))) == Status.OtherSheets);
        Expect(world.Reload(File.ReadAllBytes(paths[0])).EndsWith("client data: changed", StringComparison.Ordinal));
        Expect(!world.CheckHello(AnimationStateMachine.Hello()));
        Enumerable.Range(0, 12).ToList().ForEach(_ => Tick());
        Expect(notices == 1 && machine.Agents[ogre].Playing[0].Frame == 12);

        world.Set(wolf, Variables.steps, int.MaxValue);
        world.Set(wolf, Variables.howls, 100);
        Expect(Enumerable.Range(0, 30).Any(_ => Refusal(Tick) == Status.Panicked));
        File.WriteAllBytes(paths[2], world.SaveRecording());
        Console.WriteLine("ok");
    }

    private static Status Refusal(Action call)
    {
        try
        {
            call();
            return Status.Ok;
        }
        catch (NativeException refusal)
        {
            return refusal.Status;
        }
    }

    private static void Expect(bool holds)
    {
        if (!holds)
        {
            throw new InvalidOperationException();
        }
    }
}
