// A blackboard variable's number, with its type.

namespace Bt.Native
{
    /// <summary>A variable of type <typeparamref name="T"/>. <see cref="Variables"/> has those of the sheets.</summary>
    public readonly struct Variable<T>
    {
        /// <summary>The variable with this number, as from <see cref="Library.FindVariable"/>.</summary>
        public Variable(int number)
        {
            Number = number;
        }

        /// <summary>Its row of <c>Blackboard</c>, counted from 0.</summary>
        public int Number { get; }

        /// <summary>A variable of an enum as the values of its members, for a whole pool.</summary>
        public Variable<int> AsInt() => new Variable<int>(Number);
    }
}
