// Stand-ins for all that the package uses of Unity's core.

#pragma warning disable CS1591 // They have the shape of Unity's own.

namespace UnityEngine
{
    using System;
    using System.IO;

    public enum SendMessageOptions
    {
        RequireReceiver,
        DontRequireReceiver,
    }

    public class MonoBehaviour
    {
        private object component;

        public T GetComponent<T>() where T : new() => (T)(component ??= new T());
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute
    {
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    public static class Mathf
    {
        public static float Abs(float f) => Math.Abs(f);
    }

    public sealed class TextAsset
    {
        public string text { get; internal set; }
    }

    public static class Resources
    {
        internal static string Folder { get; set; }

        public static T Load<T>(string path) where T : class =>
            new TextAsset { text = File.ReadAllText(Path.Combine(Folder, path + ".json")) } as T;

        public static void UnloadAsset(TextAsset assetToUnload) => assetToUnload.text = null;
    }

    public struct Vector2
    {
        public Vector2(float x, float y) { }
    }

    public struct Vector3
    {
        public Vector3(float x, float y, float z) { }
    }

    public struct Vector4
    {
        public Vector4(float x, float y, float z, float w) { }
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
    }
}
