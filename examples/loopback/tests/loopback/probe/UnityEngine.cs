// Stand-ins for all that the package uses of Unity.

#pragma warning disable CS1591, CA1051, CA1710, CA1822 // They have the shape of Unity's own.

namespace UnityEngine
{
    using System;
    using System.IO;

    public class MonoBehaviour
    {
        public T GetComponent<T>() where T : new() => new T();
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    /// <summary>Prints its calls. Its second layer has a state called Shoot, and there is no other.</summary>
    public sealed class Animator
    {
        public int layerCount => 2;

        public static int StringToHash(string name) => name == "Shoot" ? 1 : 0;

        public bool HasState(int layerIndex, int stateID) => layerIndex == 1 && stateID == 1;

        public void SetTrigger(string name) => Console.Write($"SetTrigger({name}); ");

        public void ResetTrigger(string name) => Console.Write($"ResetTrigger({name}); ");

        public void PlayInFixedTime(int stateNameHash, int layer, float fixedTime) =>
            Console.Write($"PlayInFixedTime(layer {layer}, {fixedTime} s); ");
    }

    public sealed class TextAsset
    {
        public string text { get; internal set; }
    }

    public static class Resources
    {
        public static T Load<T>(string path) where T : class =>
            new TextAsset { text = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, path + ".json")) } as T;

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
