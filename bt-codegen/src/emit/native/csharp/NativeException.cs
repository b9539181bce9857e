// The library's errors.

namespace Bt.Native
{
    using System;

    /// <summary>How a call ended.</summary>
    public enum Status
    {
        /// <summary>It succeeded.</summary>
        Ok = 0,

        /// <summary>A pointer is null or misaligned.</summary>
        BadPointer = 1,

        /// <summary>The world was disposed.</summary>
        BadWorld = 2,

        /// <summary>The agent has despawned, or was never in this world.</summary>
        BadAgent = 3,

        /// <summary>No such monster, variable, enum member or name; or a wrong count.</summary>
        BadArgument = 4,

        /// <summary>The variable has another type, or is a flag that is written.</summary>
        WrongType = 5,

        /// <summary>An array is too short.</summary>
        ShortBuffer = 6,

        /// <summary>Rust code panicked in this world, now or earlier. It can only be disposed.</summary>
        Panicked = 7,

        /// <summary>These bindings, a snapshot, a patch or a hello are of another version than the library.</summary>
        OtherVersion = 8,

        /// <summary>These bindings, a snapshot or a hello are from other sheets, or a patch needs a build.</summary>
        OtherSheets = 9,

        /// <summary>The bytes are no snapshot of a world, no patch or no hello.</summary>
        Corrupt = 10,

        /// <summary>The library was built without the feature <c>reload</c>.</summary>
        Unsupported = 11,
    }

    /// <summary>The library refused a call.</summary>
    public sealed class NativeException : Exception
    {
        internal NativeException(Status status, string message)
            : base(message)
        {
            Status = status;
        }

        /// <summary>Why.</summary>
        public Status Status { get; }
    }
}
