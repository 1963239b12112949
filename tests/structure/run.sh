#!/usr/bin/env bash
# Checks which way includes point, and that each file compiles without the others of its unit.
# Usage: run.sh BUILD_FOLDER JOBS
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each of the engine's folders may include only those before it.
order=(core store techniques search analysis portfolio)
diff <(printf '%s\n' "${order[@]}" | sort) <(find lib/engine -mindepth 1 -maxdepth 1 -printf '%f\n' | sort)
for index in "${!order[@]}"; do
  for later in "${order[@]:index+1}"; do
    if grep -rn "^#include \"$later/" "lib/engine/${order[index]}"; then
      echo "${order[index]} may not include $later" >&2
      exit 1
    fi
  done
done

# Their subfolders have no cycle either, or tsort fails.
grep -rHo '^#include "[a-z/_]*/' lib/engine | sed -E 's|lib/engine/(.*)/[^/]*:#include "(.*)/|\1 \2|' |
  tsort >/dev/null

if grep -rnE 'detail::Stopped|catch .*Stopped|parproof/detail/(space|search|context|facets)' cli; then
  echo "the command line may not know the engine" >&2
  exit 1
fi

# Other people's headers are compiled once, which saves three quarters of the time. So this finds a
# missing header of ours, and not a missing one of theirs.
folders=(include lib cli puzzles tests)
grep -rhE '^#include <([a-z_]+|fmt/.*|g(test|mock)/.*)>' "${folders[@]}" | sort -u >"$scratch/others.hpp"
flags=(-std=c++20 -I"$1/include" -I"$1/lib/page" -Iinclude -Ilib/{base,engine,rules,workflow} -Icli -Itests
  -Ipuzzles -I/usr/include/{eigen3,utf8cpp} -DOMPI_SKIP_MPICXX '-DPARPROOF_PROGRAM=""' '-DPARPROOF_SOURCE=""')
for folder in puzzles/*/ puzzles/*/include $(mpicxx --showme:incdirs); do flags+=(-idirafter "$folder"); done
c++ "${flags[@]}" -x c++-header "$scratch/others.hpp"
# A header that opens a source file of its name is compiled alone there.
find "${folders[@]}" -name 8226747 -prune -o -name '*.[ch]pp' -print | while read -r file; do
  [[ $file == *.hpp && -e ${file%hpp}cpp ]] && grep -m1 '^#include' "${file%hpp}cpp" | grep -q "${file##*/}" && continue
  echo "$file"
done | xargs -P "$2" -n 1 c++ "${flags[@]}" -include "$scratch/others.hpp" -fsyntax-only -w -x c++
echo "structure tests passed"
