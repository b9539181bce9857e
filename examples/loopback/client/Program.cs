// Joins the loopback server on the port given, and prints what an Animator would be told.

using System;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Sockets;
using Bt;

var machine = new AnimationStateMachine();
machine.Entered += agent =>
{
    void Print(string what) => Console.WriteLine($"{machine.Tick} {agent.Id:x} {what}");
    static string Name(Playback playback) => $"{playback.Action.id} {playback.Frame}";

    agent.Played += playback => Print($"start {Name(playback)} | trigger {playback.Trigger}, length {playback.Length}");
    agent.Marked += (playback, mark) => Print($"mark {Name(playback)} {mark}");
    agent.Finished += playback => Print($"done {Name(playback)}");
    agent.Failed += playback => Print($"fail {Name(playback)}");
    agent.Cancelled += playback => Print($"cancel {Name(playback)}");
    agent.Despawned += () => Print("despawn");
};

using var server = new TcpClient();
server.Connect(IPAddress.Loopback, int.Parse(args[0], CultureInfo.InvariantCulture));
using var writer = new BinaryWriter(server.GetStream());
using var reader = new BinaryReader(server.GetStream());

var hello = AnimationStateMachine.Hello();
writer.Write((ushort)hello.Length);
writer.Write(hello);
try
{
    while (true)
    {
        machine.Receive(reader.ReadBytes(reader.ReadUInt16()));
    }
}
catch (EndOfStreamException)
{
    return 0;
}
catch (WireException refusal)
{
    Console.Error.WriteLine(refusal.Error == WireError.StaleTables ? "Please update the game." : refusal.Message);
    return 1;
}
