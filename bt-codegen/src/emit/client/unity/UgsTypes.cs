// What a game written for UGS declares its enums and cell types with. They compile, and the package reads none of them.

#if !BT_NO_UGS
#pragma warning disable CA1716, CA1720, IDE1006 // The names are UGS's, and games use them for named arguments.

namespace GoogleSheet.Core.Type
{
    /// <summary>Marks an enum that the sheets use. The generator finds it through <c>enums</c> in bt.toml.</summary>
    [global::System.AttributeUsage(global::System.AttributeTargets.All)]
    public sealed class UGSAttribute : global::System.Attribute
    {
        /// <summary>Takes the enum.</summary>
        public UGSAttribute(global::System.Type type, params string[] sepractor)
        {
        }
    }
}

namespace ZG.Core.Type
{
    /// <summary>The same mark in older releases of UGS.</summary>
    [global::System.AttributeUsage(global::System.AttributeTargets.All)]
    public sealed class UGSAttribute : global::System.Attribute
    {
        /// <summary>Takes the enum.</summary>
        public UGSAttribute(global::System.Type type, params string[] sepractor)
        {
        }
    }
}

namespace GoogleSheet.Type
{
    /// <summary>Reads the text of a cell whose type is the game's own. Such a field is a string here.</summary>
    public interface IType
    {
        /// <summary>What an empty cell means.</summary>
        object DefaultValue { get; }

        /// <summary>What a cell means.</summary>
        object Read(string value);

        /// <summary>The cell for a value.</summary>
        string Write(object value);
    }

    /// <summary>Marks an <see cref="IType"/>.</summary>
    [global::System.AttributeUsage(global::System.AttributeTargets.All)]
    public sealed class TypeAttribute : global::System.Attribute
    {
        /// <summary>Takes the type that it reads, and what headers call it.</summary>
        public TypeAttribute(global::System.Type Type, params string[] TypeName)
        {
        }
    }

    /// <summary>An <see cref="IType"/> can't read a cell.</summary>
    public class UGSValueParseException : global::System.Exception
    {
        /// <summary>Takes the reason.</summary>
        public UGSValueParseException(string message)
            : base(message)
        {
        }
    }

    /// <summary>Help for an <see cref="IType"/>.</summary>
    public static class ReadUtil
    {
        /// <summary>The items of <c>[a, b]</c> or <c>(a, b)</c>.</summary>
        public static string[] GetBracketValueToArray(string value)
        {
            var items = value.Trim().Trim('[', ']', '(', ')');
            return items.Length == 0
                ? global::System.Array.Empty<string>()
                : global::System.Array.ConvertAll(items.Split(','), item => item.Trim());
        }
    }

    /// <summary>Help for an <see cref="IType"/>.</summary>
    public static class WriteUtil
    {
        /// <summary>Items as <c>[a,b]</c>.</summary>
        public static string SetValueToBracketArray<T>(global::System.Collections.Generic.IEnumerable<T> value) =>
            $"[{string.Join(",", value)}]";

        /// <summary>The same, for an array of <typeparamref name="T"/>.</summary>
        public static string SetValueToBracketArray<T>(object value) =>
            SetValueToBracketArray((global::System.Collections.Generic.IEnumerable<T>)value);

        /// <summary>The same, for a list of <typeparamref name="TItem"/>.</summary>
        public static string SetValueToBracketArray<TList, TItem>(object value) => SetValueToBracketArray<TItem>(value);
    }
}
#endif
