// Reloading, recording and explaining. All but the hellos need a library with the feature `reload`.

namespace Bt.Native
{
    using System;
    using System.Text;

    public sealed partial class World
    {
        /// <summary>Goes on with the sheets of a file from <c>bt patch</c>, and says what has changed.</summary>
        public string Reload(byte[] patch)
        {
            Check(Calls.bt_world_reload(handle, patch, Library.Length(patch)));
            return Text(Calls.bt_world_reload_report);
        }

        /// <summary><see cref="Library.Hello"/> with the numbers of this world's patch.</summary>
        public byte[] Hello() => Alive(Library.ReadAll<byte>(handle, Calls.bt_world_hello));

        /// <summary>Throws unless the client can follow this world. False if it has other numbers.</summary>
        public bool CheckHello(byte[] hello) =>
            Check(Calls.bt_world_check_hello(handle, hello, Library.Length(hello), out var same), same);

        /// <summary>Begins a recording that keeps the last seconds, or with 0 everything until it is saved.</summary>
        public void StartRecording(uint seconds) => Check(Calls.bt_world_start_recording(handle, seconds));

        /// <summary>Records an agent. Without <see cref="StartRecording"/>, the last minute is kept.</summary>
        public void Record(ulong agent) => Check(Calls.bt_agent_record(handle, agent));

        /// <summary>Records every agent of one monster, those that come later too.</summary>
        public void RecordAll(MonsterKind monster) => Check(Calls.bt_pool_record(handle, monster));

        /// <summary>A whole <c>.btr</c> file or, with 0 seconds, its next part. It works after a panic too.</summary>
        public byte[] SaveRecording() => Alive(Library.ReadAll<byte>(handle, Calls.bt_world_save_recording));

        /// <summary>Drops the recording, and the choice of agents.</summary>
        public void StopRecording() => Check(Calls.bt_world_stop_recording(handle));

        /// <summary>Why an agent does what it does, as lines with the cells that decide it.</summary>
        public string Why(ulong agent) =>
            Text((ulong world, byte[] text, UIntPtr room, out UIntPtr count) => Calls.bt_agent_why(world, agent, text, room, out count));

        private string Text(Library.Reader<byte> read)
        {
            var utf8 = Alive(Library.ReadAll(handle, read));
            return Encoding.UTF8.GetString(utf8, 0, utf8.Length - 1);
        }
    }
}
