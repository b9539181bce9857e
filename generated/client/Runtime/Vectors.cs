// Outside Unity, these take the place of UnityEngine's types.

#if !UNITY_5_3_OR_NEWER
#pragma warning disable CA1051 // Fields, as in Unity.

namespace Bt
{
    /// <summary>A <c>Vector2</c> cell.</summary>
    public readonly struct Vector2
    {
        /// <summary>One of the cell's numbers.</summary>
        public readonly float x, y;

        internal Vector2(float x, float y) =>
            (this.x, this.y) = (x, y);
    }

    /// <summary>A <c>Vector3</c> cell.</summary>
    public readonly struct Vector3
    {
        /// <summary>One of the cell's numbers.</summary>
        public readonly float x, y, z;

        internal Vector3(float x, float y, float z) =>
            (this.x, this.y, this.z) = (x, y, z);
    }

    /// <summary>A <c>Vector4</c> cell.</summary>
    public readonly struct Vector4
    {
        /// <summary>One of the cell's numbers.</summary>
        public readonly float x, y, z, w;

        internal Vector4(float x, float y, float z, float w) =>
            (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    /// <summary>A <c>Quaternion</c> cell.</summary>
    public readonly struct Quaternion
    {
        /// <summary>One of the cell's numbers.</summary>
        public readonly float x, y, z, w;

        internal Quaternion(float x, float y, float z, float w) =>
            (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }
}
#endif
