// Each line of the file given is a session: messages in hex, for a new state machine. Prints a line for each.

using System;
using System.IO;
using Bt;

foreach (var session in File.ReadLines(args[0]))
{
    var machine = new AnimationStateMachine();
    machine.Entered += agent =>
    {
        void Print(string what, Playback it) => Console.Write($"{what} {it.Action.id} {it.Frame}/{it.Length}; ");

        Console.Write($"enter {agent.Id} {agent.Monster.id}; ");
        agent.Played += playback => Print("play", playback);
        agent.Marked += (playback, mark) => Print(mark, playback);
        agent.Finished += playback => Print("done", playback);
        agent.Failed += playback => Print("fail", playback);
        agent.Cancelled += playback => Print("cancel", playback);
        agent.Despawned += () => Console.Write($"despawn {agent.Id}; ");
    };
    try
    {
        foreach (var message in session.Split(' '))
        {
            if (message == "bind")
            {
                new MonsterAnimator().Bind(machine.Agents[1]);
                continue;
            }

            // Bytes around the message show whether the reader keeps to its segment.
            var padded = Convert.FromHexString($"ff{message}0000");
            machine.Receive(new ArraySegment<byte>(padded, 1, padded.Length - 3));
        }

        Console.WriteLine("ok");
    }
    catch (WireException refusal)
    {
        Console.WriteLine(refusal.Error);
    }
}
