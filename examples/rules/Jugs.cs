// Measure out some water with jugs, and carry as little as possible. A level is a line with the
// amount and then the size of each jug, such as "4 3 5".
//
//   mcs -out:jugs.exe Jugs.cs Parproof.cs
//   echo 4 3 5 | parproof solve - --rules 'mono jugs.exe'

using System;
using System.Collections.Generic;
using System.Linq;
using Parproof;

struct Jug
{
    public int Size;
    public int Water;
}

sealed class Table
{
    public int Wanted;
    public Jug[] Jugs;

    public Table With(int jug, int water)
    {
        var after = new Table { Wanted = Wanted, Jugs = (Jug[])Jugs.Clone() };
        after.Jugs[jug].Water = water;
        return after;
    }
}

sealed class Jugs : IRules<Table>, ICosts<Table>, IDraws<Table>
{
    static void Main() { Server.Serve(new Jugs(), new About { Name = "jugs" }); }

    public IEnumerable<Level<Table>> Levels(string text, IDictionary<string, string> options)
    {
        string[] lines = text.Split('\n');
        for (int index = 0; index < lines.Length; ++index)
        {
            string[] words = lines[index].Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
            if (words.Length == 0) continue;
            var level = new Level<Table> { Line = index + 1 };
            if (words.Length < 2 || !words.All(word => word.Length < 4 && word.All(char.IsDigit)))
                level.Error = "expected an amount and the sizes of the jugs";
            else
                level.State = new Table
                {
                    Wanted = int.Parse(words[0]),
                    Jugs = words.Skip(1).Select(size => new Jug { Size = int.Parse(size) }).ToArray(),
                };
            yield return level;
        }
    }

    public IEnumerable<Move<Table>> Moves(Table table)
    {
        for (int from = 0; from < table.Jugs.Length; ++from)
        {
            Jug jug = table.Jugs[from];
            if (jug.Water < jug.Size) yield return new Move<Table>("fill" + (from + 1), table.With(from, jug.Size));
            if (jug.Water > 0) yield return new Move<Table>("empty" + (from + 1), table.With(from, 0));
            for (int to = 0; to < table.Jugs.Length; ++to)
            {
                int poured = Math.Min(jug.Water, table.Jugs[to].Size - table.Jugs[to].Water);
                if (to == from || poured == 0) continue;
                Table after = table.With(from, jug.Water - poured).With(to, table.Jugs[to].Water + poured);
                yield return new Move<Table>((from + 1) + "to" + (to + 1), after);
            }
        }
    }

    public bool Solved(Table table) { return table.Jugs.Any(jug => jug.Water == table.Wanted); }

    public int Cost(Table table, Move<Table> move)
    {
        return table.Jugs.Zip(move.After.Jugs, (before, after) => Math.Abs(after.Water - before.Water)).Max();
    }

    public IEnumerable<string> Draw(Table table)
    {
        return table.Jugs.Select(jug => new string('~', jug.Water).PadRight(jug.Size, '.'));
    }
}
