#!/usr/bin/env bash
# Drives a report of the examples, which must cover every adapter, in headless Chromium.
# Usage: run.sh PROGRAM
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

printf '1\n5\nBASIC|BASIC|NONE\n1,0,0,0,0\n0,0,1,0,0\n' >"$scratch/<img src=x>.txt"
# Some formats are read only when they are named.
mapfile -t named < <(find "$here/../../examples" -name '*.scr' -o -name puddles.txt)
"$1" report "$here/../../examples" "${named[@]}" "$scratch" --no-cache --output "$scratch/report.html"
{
  sed 's|</body>||; s|</html>||' "$scratch/report.html"
  echo "<script>const puzzles = [$("$1" puzzles --json)].map((each) => each.puzzle);</script>" |
    sed 's/}$/},/'
  echo "<script>$(cat "$here/drive.js")</script>"
} >"$scratch/driven.html"

# The sandbox cannot start as root.
as_root=()
((EUID != 0)) || as_root=(--no-sandbox)
timeout 300 chromium --headless "${as_root[@]}" --disable-gpu --disable-background-networking \
  --user-data-dir="$scratch/profile" --virtual-time-budget=5000000 \
  --dump-dom "file://$scratch/driven.html" >"$scratch/dom" 2>"$scratch/log" || cat "$scratch/log"
outcome=$(grep -o -m1 '<title>[^<]*' "$scratch/dom" | head -1)
echo "browser test ${outcome#<title>}"
[[ $outcome == '<title>passed'* ]]
