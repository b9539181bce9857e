// 64-bit FNV-1a over numbers and texts, as the generator computes it for the server.

namespace Bt
{
    using System.Text;

    internal sealed class Fingerprint
    {
        public ulong Hash { get; private set; } = 0xcbf29ce484222325;

        public void Number(ulong number)
        {
            Add((byte)'#');
            for (var shift = 0; shift < 64; shift += 8)
            {
                Add(unchecked((byte)(number >> shift)));
            }
        }

        public void Text(string text)
        {
            Add((byte)'"');
            foreach (var unit in Encoding.UTF8.GetBytes(text))
            {
                Add(unit);
            }

            Add(0xff);
        }

        private void Add(byte next) => Hash = unchecked((Hash ^ next) * 0x100000001b3);
    }
}
