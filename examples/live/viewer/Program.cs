// Joins the live server, and prints what it plays. It takes the port, and a folder of data to load after a reload.

using System;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Sockets;
using Bt;

var machine = new AnimationStateMachine();
machine.Entered += agent =>
{
    void Print(string what, Playback it) =>
        Console.WriteLine($"{machine.Tick} {what} {it.Action.id} {it.Frame} | of {it.Length}, hp {agent.Sync.hp}");

    agent.Played += playback => Print("start", playback);
    agent.Finished += playback => Print("done", playback);
    agent.Cancelled += playback => Print("cancel", playback);
};

// A game would fetch an asset bundle here.
machine.NumbersDiffer += _ =>
{
    Console.WriteLine("the server has new numbers");
    if (args.Length > 1)
    {
        Sheets.ReadJson = file => File.ReadAllText(Path.Combine(args[1], file + ".json"));
        Sheets.LoadAll(forceReload: true);
    }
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
