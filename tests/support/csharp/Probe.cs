// Takes a Resources folder and a file of sessions, one to a line, each for a new state machine. Prints a line for each.
//
// A session's words are messages in hex, and these commands:
//   bind        gives agent 1 a MonsterAnimator
//   frame       lets its Animator run, and calls LateUpdate
//   hello       prints the client's hello
//   load=FOLDER loads the tables from that folder
//   stats       prints the first monster's fields

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using Bt;
using UnityEngine;

internal static class Probe
{
    private const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    private static AnimationStateMachine machine;
    private static MonsterAnimator view;

    private static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Resources.Folder = args[0];
        var readShipped = Sheets.ReadJson;
        foreach (var session in File.ReadLines(args[1]))
        {
            machine = new AnimationStateMachine();
            machine.Entered += Watch;
            machine.NumbersDiffer += hash => Console.Write($"numbers {hash:x}; ");
            try
            {
                Array.ForEach(session.Split(' '), Obey);
                Console.WriteLine("ok");
            }
            catch (WireException refusal)
            {
                Console.WriteLine(refusal.Error);
            }

            if (Sheets.ReadJson != readShipped)
            {
                Sheets.ReadJson = readShipped;
                Sheets.LoadAll(forceReload: true);
            }
        }
    }

    private static void Obey(string word)
    {
        switch (word.Split('='))
        {
            case var parts when parts[0] == "load":
                Sheets.ReadJson = file => File.ReadAllText(Path.Combine(parts[1], file + ".json"));
                Sheets.LoadAll(forceReload: true);
                break;
            case var _ when word == "bind":
                view = new MonsterAnimator();
                view.Bind(machine.Agents[1]);
                break;
            case var _ when word == "frame":
                view.GetComponent<Animator>().Update(1);
                view.GetType().GetMethod("LateUpdate", Private).Invoke(view, null);
                break;
            case var _ when word == "hello":
                var hello = AnimationStateMachine.Hello().Select(it => it.ToString("x2"));
                Console.Write($"hello {string.Concat(hello)}; ");
                break;
            case var _ when word == "stats":
                var monster = Bt.Tables.Monsters.MonstersList[0];
                var stats = monster.GetType().GetFields().Select(it => it.GetValue(monster));
                Console.Write($"{string.Join(" ", stats)}; ");
                break;
            default:
                // Bytes around the message show whether the reader keeps to its segment.
                var hex = $"ff{word}0000";
                var bytes = Enumerable.Range(0, hex.Length / 2).Select(i => hex.Substring(2 * i, 2));
                var padded = bytes.Select(digits => Convert.ToByte(digits, 16)).ToArray();
                machine.Receive(new ArraySegment<byte>(padded, 1, padded.Length - 3));
                break;
        }
    }

    private static void Watch(Agent agent)
    {
        var values = typeof(SyncVariables).GetProperties().Select(it => $" {it.Name}={Show(it.GetValue(agent.Sync))}");
        Console.Write($"enter {agent.Id} {agent.Monster.id}{string.Concat(values)}; ");
        agent.Played += playback => Print("play", playback);
        agent.Marked += (playback, mark) => Print(mark, playback);
        agent.Finished += playback => Print("done", playback);
        agent.Failed += playback => Print("fail", playback);
        agent.Cancelled += playback => Print("cancel", playback);
        agent.Despawned += () => Console.Write($"despawn {agent.Id}; ");
        foreach (var change in typeof(SyncVariables).GetEvents())
        {
            var printer = typeof(Probe).GetMethod(nameof(Printer), Private);
            var typed = printer.MakeGenericMethod(change.EventHandlerType.GetGenericArguments()[0]);
            change.AddEventHandler(agent.Sync, (Delegate)typed.Invoke(null, new object[] { change.Name }));
        }
    }

    private static Action<T, T> Printer<T>(string name) =>
        (old, now) => Console.Write($"{name} {Show(old)} {Show(now)}; ");

    // Mono and .NET print the same digits only for a short float.
    private static object Show(object value) =>
        value is float number && !(number > 0 && Math.Round(number, 2) == number && number < 1000)
            ? BitConverter.ToString(BitConverter.GetBytes(number))
            : value;

    private static void Print(string what, Playback it)
    {
        var speed = it.Speed == 1 ? "" : $" x{it.Speed} min {it.MinFrames}";
        Console.Write($"{what} {it.Action.id} {it.Frame}/{it.Length}{speed}; ");
    }
}
