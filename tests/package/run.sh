#!/usr/bin/env bash
# Uses parproof as an outside project would: installed, packed, and fetched from git.
# Usage: run.sh BUILD_FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
program=$scratch/installed/bin/parproof
examples=$scratch/installed/share/doc/parproof/examples

cmake --install "$1" --prefix "$scratch/installed" >/dev/null
"$program" verify "$examples" --strict --no-cache
grep -q '^\.SH VERIFY' "$scratch/installed/share/man/man1/parproof.1"
grep -q -- --shard "$scratch/installed/share/bash-completion/completions/parproof"
grep -q -- --shard "$scratch/installed/share/zsh/site-functions/_parproof"

# The manual's recipe, word for word.
recipe=$(sed -n '/^cmake -S skeleton/,/^parproof /p' "$root/docs/plugins.md")
cp -r "$examples/skeleton" "$scratch"
env -C "$scratch" PATH="$scratch/installed/bin:$PATH" XDG_CACHE_HOME="$scratch/cache" \
  CMAKE_GENERATOR=Ninja GTEST_BRIEF=1 bash -ec "$recipe" | tee "$scratch/log"
grep -q 'optimal: ' "$scratch/log"

# A plug-in without CMake, and the library's first program, as the manual has them.
cp -r "$examples" "$scratch"
recipe=$(sed -n '/^c++ /,/^parproof /p' "$root/docs/plugins.md")
env -C "$scratch" PATH="$scratch/installed/bin:$PATH" XDG_CACHE_HOME="$scratch/cache" \
  PREFIX="$scratch/installed" bash -ec "$recipe" | grep ' 0 errors'
mkdir "$scratch/ten"
sed -n '/^...cpp ten.cpp/,/^\x60/p' "$root/docs/library.md" | sed '1d;$d' >"$scratch/ten/ten.cpp"
printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(ten CXX)' 'find_package(parproof REQUIRED)' \
  'add_executable(ten ten.cpp)' 'target_link_libraries(ten parproof::parproof)' >"$scratch/ten/CMakeLists.txt"
cmake -S "$scratch/ten" -B "$scratch/ten/build" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/installed" >/dev/null
cmake --build "$scratch/ten/build" -- --quiet
"$scratch/ten/build/ten" | grep 'optimal: 4 moves'

# What was written against the release still builds and runs.
released=$root/tests/release/8226747
cmake -S "$released" -B "$scratch/released" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/installed" >/dev/null
cmake --build "$scratch/released" -- --quiet
"$scratch/released/jugs" | grep 'optimal: 6 moves'
"$scratch/released/hanoi" | grep '25 moves'
"$scratch/released/match3_player" | grep 'total: [1-9]'
"$scratch/released/examples/skeleton/conformance" --gtest_brief=1
"$program" verify "$released/examples" --strict --no-cache --plugin "$scratch/released/rush_hour.so" \
  --plugin "$scratch/released/examples/skeleton/skeleton.so"
"$program" solve "$released/examples/game/levels/stripes.txt" --no-cache --algorithm best-first \
  --heuristic blind --plugin "$scratch/released/searches.so" | grep 'optimal: 4 moves'

cpack --config "$1/CPackConfig.cmake" -B "$scratch/packages" >/dev/null
dpkg-deb --contents "$scratch"/packages/*.deb | grep ' ./usr/bin/parproof$'
tar -tzf "$scratch"/packages/*.tar.gz | grep 'parproof-config.cmake$'

# A repository of the working tree, so that changes count before they are committed.
mkdir "$scratch/source"
cp -r "$root"/{CMakeLists.txt,cli,cmake,include,lib,puzzles} "$scratch/source"
git -C "$scratch/source" init -q -b main
git -C "$scratch/source" add .
git -C "$scratch/source" -c user.name=test -c user.email=test@example.invalid commit -qm Source
cmake -S "$examples/skeleton" -B "$scratch/fetched" -G Ninja \
  -DPARPROOF_GIT_URL="file://$scratch/source" -DPARPROOF_GIT_TAG=main >/dev/null
cmake --build "$scratch/fetched" -- --quiet
"$scratch/fetched/conformance" --gtest_brief=1
"$program" verify "$examples/skeleton" --plugin "$scratch/fetched/skeleton.so" --strict --no-cache
echo "package tests passed"
