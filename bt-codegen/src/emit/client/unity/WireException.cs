// Why a message from the server was refused.

namespace Bt
{
    using System;

    /// <summary>What was wrong with a message.</summary>
    public enum WireError
    {
        /// <summary>The bytes are cut short, or are no message.</summary>
        Malformed,

        /// <summary>The server speaks another version of the format.</summary>
        Version,

        /// <summary>The server has other tables or, in version 2, tables of another shape. Update the client.</summary>
        StaleTables,

        /// <summary>The message doesn't follow from those before it: one was lost, repeated or never sent.</summary>
        OutOfStep,
    }

    /// <summary>A message was refused. Connect again, or ask the player to update.</summary>
    public sealed class WireException : Exception
    {
        internal WireException(WireError error, string message)
            : base(message) => Error = error;

        /// <summary>What was wrong.</summary>
        public WireError Error { get; }
    }
}
