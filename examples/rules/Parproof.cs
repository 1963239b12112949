// Lets parproof search a game that is written in C#. Copy this file into a small console project
// that shares the game's rules, implement IRules, and call Server.Serve from Main. It needs nothing
// of Unity or Godot.
//
// A state may be made of numbers, booleans, enums, strings, arrays, lists, and structs or classes
// of those, all of whose fields count. Two of its parts never share an object. For anything else,
// implement IEncodes. Once Serve is called, what the game writes to the console goes to standard
// error. See docs/rules.md in parproof's manual.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text;
using Members = System.Collections.Generic.Dictionary<string, object>;

namespace Parproof
{
    public interface IRules<TState>
    {
        /// <summary>Each level of a file. The options are those that the user gave with --set.</summary>
        IEnumerable<Level<TState>> Levels(string text, IDictionary<string, string> options);

        /// <summary>It must leave the state as it is.</summary>
        IEnumerable<Move<TState>> Moves(TState state);

        bool Solved(TState state);
    }

    /// <summary>One small change to a level, for audit: in words, and as a file that holds the changed level.</summary>
    public sealed class Edit
    {
        public string Description;
        public string Text;
        public bool IsRule;
        public bool Adds;
    }

    // The same class may implement any of these too.
    public interface ICosts<TState> { int Cost(TState state, Move<TState> move); }
    public interface IBounds<TState> { int Bound(TState state); }
    public interface IEstimates<TState> { int Estimate(TState state); }
    public interface ILoses<TState> { bool Lost(TState state); }
    public interface IDraws<TState> { IEnumerable<string> Draw(TState state); }
    public interface IWrites<TState> { string Write(TState state); }
    public interface IEdits<TState> { IEnumerable<Edit> Edits(TState state); }
    public interface IEncodes<TState> { string Encode(TState state); TState Decode(string text); }

    public sealed class Move<TState>
    {
        public readonly string Name;
        public readonly TState After;

        public Move(string name, TState after) { Name = name; After = after; }
    }

    public sealed class Level<TState>
    {
        public TState State;
        public string Id;
        public int Line = 1;
        public int? Par;
        public List<string[]> Solutions = new List<string[]>();
        /// <summary>Set it, in place of the state, for a level that cannot be read.</summary>
        public string Error;
    }

    public sealed class About
    {
        public string Name = "rules";
        public List<string> Extensions = new List<string>();
        public List<string> Sources = new List<string>();
        /// <summary>The keys of --set, with their help.</summary>
        public Dictionary<string, string> Options = new Dictionary<string, string>();
    }

    public static class Server
    {
        /// <summary>Answers parproof until it is done.</summary>
        public static void Serve<TState>(IRules<TState> rules, About about = null)
        {
            var requests = new StreamReader(Console.OpenStandardInput(), new UTF8Encoding(false));
            var replies = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
            Console.SetOut(Console.Error);
            for (string line; (line = requests.ReadLine()) != null;)
            {
                var request = (Members)Json.Parse(line);
                Members reply;
                try
                {
                    reply = Answer(rules, about ?? new About(), request);
                }
                catch (Exception error)
                {
                    Console.Error.WriteLine(error);
                    reply = new Members { { "error", error.Message } };
                }
                reply["id"] = long.Parse((string)request["id"], CultureInfo.InvariantCulture);
                replies.Write(Json.Text(reply) + "\n");
                replies.Flush();
            }
        }

        static Members Answer<TState>(IRules<TState> rules, About about, Members request)
        {
            var costs = rules as ICosts<TState>;
            var bounds = rules as IBounds<TState>;
            var estimates = rules as IEstimates<TState>;
            var loses = rules as ILoses<TState>;
            var draws = rules as IDraws<TState>;
            var writes = rules as IWrites<TState>;
            var edits = rules as IEdits<TState>;
            var encodes = rules as IEncodes<TState>;
            Func<TState, string> encode = state =>
                encodes != null ? encodes.Encode(state) : Json.Text(Fields.Take(state, typeof(TState)));
            Func<object, TState> decode = text =>
                encodes != null ? encodes.Decode((string)text) : (TState)Fields.Make(Json.Parse((string)text), typeof(TState));
            Func<TState, Members> factsOf = state =>
            {
                var facts = new Members();
                if (rules.Solved(state)) facts["solved"] = true;
                if (loses != null) facts["lost"] = loses.Lost(state);
                if (bounds != null) facts["bound"] = bounds.Bound(state);
                if (estimates != null) facts["estimate"] = estimates.Estimate(state);
                return facts;
            };
            Func<object, object> edgesOf = text =>
            {
                TState state = decode(text);
                var edges = rules.Moves(state).Select(move =>
                {
                    var facts = factsOf(move.After);
                    if (costs != null) facts["cost"] = costs.Cost(state, move);
                    return new object[] { move.Name, encode(move.After), facts };
                }).ToList();
                if (encode(state) == (string)text) return edges;
                throw new InvalidOperationException("Moves changed the state that it was given, or Decode does not undo Encode");
            };
            Func<Level<TState>, Members> entryOf = level => level.Error != null
                ? new Members { { "error", level.Error }, { "line", level.Line } }
                : new Members(factsOf(level.State))
                {
                    { "state", encode(level.State) }, { "id", level.Id }, { "line", level.Line },
                    { "par", level.Par }, { "solutions", level.Solutions },
                };

            switch ((string)request["op"])
            {
                case "expand":
                    return new Members { { "moves", ((List<object>)request["states"]).Select(edgesOf).ToList() } };
                case "levels":
                    var options = ((Members)request["options"]).ToDictionary(pair => pair.Key, pair => (string)pair.Value);
                    return new Members { { "levels", rules.Levels((string)request["text"], options).Select(entryOf).ToList() } };
                case "draw":
                    return new Members { { "rows", draws.Draw(decode(request["state"])).ToList() } };
                case "write":
                    return new Members { { "text", writes.Write(decode(request["state"])) } };
                case "edits":
                    var changes = edits.Edits(decode(request["state"])).Select(edit => new Members
                    {
                        { "edit", edit.Description }, { "text", edit.Text }, { "kind", edit.IsRule ? "rule" : "piece" }, { "adds", edit.Adds },
                    });
                    return new Members { { "edits", changes.ToList() } };
                default:
                    var offers = new Members
                    {
                        { "costs", costs }, { "bounds", bounds }, { "estimates", estimates }, { "draw", draws }, { "write", writes },
                        { "edits", edits },
                    };
                    // What runs is the assemblies, which may be older than their source files.
                    var assemblies = Directory.GetFiles(AppDomain.CurrentDomain.BaseDirectory)
                        .Where(file => about.Sources.Count > 0 && (file.EndsWith(".dll") || file.EndsWith(".exe")))
                        .OrderBy(file => file, StringComparer.Ordinal);
                    return new Members
                    {
                        { "version", 1 }, { "name", about.Name }, { "extensions", about.Extensions },
                        { "sources", about.Sources.Concat(assemblies) }, { "options", about.Options },
                        { "offers", offers.Where(pair => pair.Value != null).Select(pair => pair.Key) },
                    };
            }
        }
    }

    /// <summary>Between a state and nested lists of plain values.</summary>
    static class Fields
    {
        static readonly Dictionary<Type, FieldInfo[]> Known = new Dictionary<Type, FieldInfo[]>();

        static bool IsList(Type type) { return type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>); }

        static FieldInfo[] Of(Type type)
        {
            if (type == null) return new FieldInfo[0];
            FieldInfo[] fields;
            if (Known.TryGetValue(type, out fields)) return fields;
            const BindingFlags flags = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
            return Known[type] = type.GetFields(flags).OrderBy(field => field.Name, StringComparer.Ordinal).Concat(Of(type.BaseType)).ToArray();
        }

        public static object Take(object value, Type type)
        {
            if (value == null) return null;
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (value.GetType() != type || (value is IEnumerable && !(value is string) && !type.IsArray && !IsList(type)))
                throw new NotSupportedException("for a state that holds a " + value.GetType().Name + ", implement IEncodes");
            if (type.IsEnum) return Convert.ToInt64(value);
            if (value is IConvertible) return value;
            if (IsList(type)) return ((IList)value).Cast<object>().Select(item => Take(item, type.GetGenericArguments()[0])).ToList();
            var array = value as Array;
            if (array == null) return Of(type).Select(field => Take(field.GetValue(value), field.FieldType)).ToList();
            // An array is the length of each dimension, and then its items.
            return Enumerable.Range(0, array.Rank).Select(rank => (object)array.GetLength(rank))
                .Concat(array.Cast<object>().Select(item => Take(item, type.GetElementType()))).ToList();
        }

        public static object Make(object plain, Type type)
        {
            if (plain == null) return null;
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (type.IsEnum) return Enum.ToObject(type, Make(plain, typeof(long)));
            if (plain is string) return Convert.ChangeType(plain, type, CultureInfo.InvariantCulture);
            var items = (List<object>)plain;
            if (type.IsArray) return MakeArray(items, type);
            if (IsList(type))
            {
                var list = (IList)Activator.CreateInstance(type);
                foreach (object item in items) list.Add(Make(item, type.GetGenericArguments()[0]));
                return list;
            }
            object made = FormatterServices.GetUninitializedObject(type);
            for (int index = 0; index < items.Count; ++index)
                Of(type)[index].SetValue(made, Make(items[index], Of(type)[index].FieldType));
            return made;
        }

        static Array MakeArray(List<object> items, Type type)
        {
            int[] lengths = items.Take(type.GetArrayRank()).Select(length => (int)Make(length, typeof(int))).ToArray();
            var array = Array.CreateInstance(type.GetElementType(), lengths);
            var place = new int[lengths.Length];
            foreach (object item in items.Skip(lengths.Length))
            {
                array.SetValue(Make(item, type.GetElementType()), place);
                for (int rank = place.Length - 1; rank >= 0 && ++place[rank] == lengths[rank]; --rank) place[rank] = 0;
            }
            return array;
        }
    }

    /// <summary>Unity has no JSON library. This reads only what parproof and Text write, and gives numbers as strings.</summary>
    static class Json
    {
        public static string Text(object value)
        {
            if (value == null) return "null";
            if (value is bool) return (bool)value ? "true" : "false";
            if (value is string || value is char)
                return "\"" + string.Concat(value.ToString().Select(letter =>
                    letter < ' ' ? "\\u" + ((int)letter).ToString("x4") : letter == '"' || letter == '\\' ? "\\" + letter : letter.ToString())) + "\"";
            var members = value as IDictionary;
            if (members != null)
                return "{" + string.Join(",", members.Keys.Cast<object>().Select(key => Text(key) + ":" + Text(members[key]))) + "}";
            if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Text)) + "]";
            return ((IFormattable)value).ToString(value is float || value is double ? "R" : null, CultureInfo.InvariantCulture);
        }

        public static object Parse(string text)
        {
            int place = 0;
            return Parse(text, ref place);
        }

        static object Parse(string text, ref int place)
        {
            char first = text[place++];
            if (first == '"')
            {
                var letters = new StringBuilder();
                for (char letter; (letter = text[place++]) != '"'; letters.Append(letter))
                {
                    if (letter != '\\') continue;
                    letter = text[place++];
                    if (letter == 'n') letter = '\n';
                    else if (letter == 'u') letter = (char)Convert.ToInt32(text.Substring((place += 4) - 4, 4), 16);
                }
                return letters.ToString();
            }
            if (first == '[' || first == '{')
            {
                var items = new List<object>();
                while (text[place] != ']' && text[place] != '}')
                {
                    if (items.Count > 0) ++place;
                    items.Add(Parse(text, ref place));
                }
                ++place;
                if (first == '[') return items;
                return Enumerable.Range(0, items.Count / 2).ToDictionary(pair => (string)items[2 * pair], pair => items[2 * pair + 1]);
            }
            int start = place - 1;
            while (place < text.Length && ",]}".IndexOf(text[place]) < 0) ++place;
            return first == 'n' ? null : text.Substring(start, place - start);
        }
    }
}
