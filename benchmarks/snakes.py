#!/usr/bin/env python3
"""Times `odds` on a board of snakes and ladders: snakes.py BOARD"""

import sys

from measure import PROGRAM, measure

CASES = {
    "one player": "",
    "duel": "--set rules=duel",
    "tuning pq": "--set rules=duel --tune pq --win-rate 0.8",
    "tuning p": "--set rules=duel --tune p --win-rate 0.8",
    "three players": "--set rules=duel --set players=3 --memory-limit 2G --simulate 200000",
}


def main() -> None:
    print("case\tpositions\tCPU s\twall s\tpeak MiB\tmean\tsimulated")
    for name, flags in CASES.items():
        run = measure(PROGRAM, "odds", sys.argv[1], "--json", *flags.split())
        odds = run.objects()[0]
        print(
            f"{name}\t{odds['states']}\t{run.cpu_seconds:.3f}\t{run.wall_seconds:.3f}"
            f"\t{run.peak_bytes / 2**20:.0f}\t{odds['mean']:.4f}"
            f"\t{odds.get('simulation', {}).get('mean_interval', '')}",
            flush=True,
        )


if __name__ == "__main__":
    main()
