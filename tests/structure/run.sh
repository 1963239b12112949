#!/usr/bin/env bash
# Checks which way includes point.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."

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

# Outside lib/platform, a header in angle brackets is the C++ library's or that of a package of ours.
packages='absl/|boost/|CLI/|Eigen/|fmt/|gtest/|nlohmann/|parproof/|utf8|(jerror|jpeglib|mpi|png|simdjson|xxhash)\.h'
if grep -rnE '^# *include <([^>]*[./][^>]*|csignal)>|"/(proc|sys)/' cli include lib puzzles --exclude-dir=platform |
  grep -vE "<($packages)"; then
  echo "only lib/platform may call the system" >&2
  exit 1
fi

echo "structure tests passed"
