"""Times --rules beside a plain breadth-first search on the same rules: outside_rules.py 'FILE.xsb#N'..."""

import resource
import subprocess
import sys
import time
from pathlib import Path

from measure import solve

EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "rules"

PLAIN_PYTHON = """
import sys, sokoban
start = list(sokoban.levels(open(sys.argv[1]).read()))[int(sys.argv[2]) - 1].state
parents, queue = {start: None}, [start]
for state in queue:
    for move, after in sokoban.moves(state):
        if after not in parents:
            parents[after] = (state, move)
            if sokoban.solved(after):
                sys.exit()
            queue.append(after)
"""

PLAIN_JAVASCRIPT = """
const { levels, moves, solved } = require("./sokoban.js");
const start = [...levels(require("fs").readFileSync(process.argv[1], "utf8"))][process.argv[2] - 1].state;
const parents = new Map([[start, null]]);
for (const state of parents.keys())
  for (const [move, after] of moves(state)) {
    if (parents.has(after)) continue;
    parents.set(after, [state, move]);
    if (solved(after)) process.exit();
  }
"""


def compare(level: str, plain: list[str], rules: str) -> None:
    path, number = level.rsplit("#", 1)
    began = time.monotonic()
    subprocess.run([*plain, str(Path(path).resolve()), number], cwd=EXAMPLES, check=True)
    plain_seconds = time.monotonic() - began
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = solve(level, "--rules", f"exec {rules}", "--threads", "2", "--time-limit", "none")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    all_cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    stats = run.objects()[0]["stats"]
    print(
        f"{level} {plain[0]}: plain {plain_seconds:.2f} s, ratio {run.wall_seconds / plain_seconds:.2f}, "
        f"our share of the CPU {stats['cpu_seconds'] / all_cpu:.0%}, "
        f"{stats['peak_bytes'] / stats['stored']:.0f} bytes for each of {stats['stored']} states"
    )


for each in sys.argv[1:]:
    compare(each, ["python3", "-c", PLAIN_PYTHON], f"python3 {EXAMPLES}/sokoban.py")
    compare(each, ["node", "-e", PLAIN_JAVASCRIPT], f"node {EXAMPLES}/sokoban.js")
