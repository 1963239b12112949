"""Times --rules beside a plain breadth-first search on the same rules: outside_rules.py 'FILE.xsb#N'..."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from measure import PROGRAM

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
    began = time.monotonic()
    command = [str(PROGRAM), "solve", level, "--json", "--no-cache", "--threads", "2", "--rules", f"exec {rules}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        stats = json.load(process.stdout)["stats"]
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        seconds = time.monotonic() - began
        # User and system time of the process, and then of its children.
        ticks = [int(field) for field in Path(f"/proc/{process.pid}/stat").read_text().split()[13:17]]
    print(
        f"{level} {Path(plain[0]).name}: plain {plain_seconds:.2f} s, ratio {seconds / plain_seconds:.2f}, "
        f"our share of the CPU {sum(ticks[:2]) / sum(ticks):.0%}, "
        f"{stats['peak_bytes'] / stats['stored']:.0f} bytes for each of {stats['stored']} states"
    )


for each in sys.argv[1:]:
    compare(each, [sys.executable, "-c", PLAIN_PYTHON], f"{sys.executable} {EXAMPLES}/sokoban.py")
    compare(each, ["node", "-e", PLAIN_JAVASCRIPT], f"node {EXAMPLES}/sokoban.js")
