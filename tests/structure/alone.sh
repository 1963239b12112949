#!/usr/bin/env bash
# Checks that each file compiles without the others of its unit.
# Usage: alone.sh BUILD_FOLDER JOBS
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Other people's headers are compiled once, which saves three quarters of the time. So this finds a
# missing header of ours, and not a missing one of theirs.
folders=(include lib cli puzzles tests)
grep -rhE '^#include <([a-z_]+|fmt/.*|g(test|mock)/.*)>' "${folders[@]}" | sort -u >"$scratch/others.hpp"
flags=(-std=c++20 -I"$1/include" -I"$1/lib/page" -Iinclude -Ilib/{base,engine,platform,rules,workflow} -Icli -Itests
  -Ipuzzles -I/usr/include/{eigen3,utf8cpp} -DOMPI_SKIP_MPICXX '-DPARPROOF_'{LAUNCHERS,PROGRAM}'=""' '-DPARPROOF_SOURCE=""')
for folder in puzzles/*/ puzzles/*/include $(mpicxx --showme:incdirs); do flags+=(-idirafter "$folder"); done
c++ "${flags[@]}" -x c++-header "$scratch/others.hpp"
# A header that opens a source file of its name is compiled alone there.
find "${folders[@]}" -name 8226747 -prune -o -name '*.[ch]pp' -print | while read -r file; do
  [[ $file == *.hpp && -e ${file%hpp}cpp ]] && grep -m1 '^#include' "${file%hpp}cpp" | grep -q "${file##*/}" && continue
  echo "$file"
done | xargs -P "$2" -n 1 c++ "${flags[@]}" -include "$scratch/others.hpp" -fsyntax-only -w -x c++
echo "each file compiles alone"
