#!/usr/bin/env bash
# Uses parproof as an outside project would: installed, packed, and fetched from git.
# Usage: run.sh BUILD_FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
program=$scratch/installed/bin/parproof
examples=$scratch/installed/share/doc/parproof/examples

# build_skeleton FOLDER [CMAKE OPTION...]
build_skeleton() {
  cmake -S "$examples/skeleton" -B "$scratch/$1" -G Ninja "${@:2}" >/dev/null
  cmake --build "$scratch/$1" -- --quiet
  "$scratch/$1/conformance" --gtest_brief=1
  "$program" verify "$examples/skeleton" --plugin "$scratch/$1/skeleton.so" --strict --no-cache
}

cmake --install "$1" --prefix "$scratch/installed" >/dev/null
"$program" verify "$examples" --strict --no-cache
grep -q '^\.SH VERIFY' "$scratch/installed/share/man/man1/parproof.1"
build_skeleton found -DCMAKE_PREFIX_PATH="$scratch/installed"

cpack --config "$1/CPackConfig.cmake" -B "$scratch/packages" >/dev/null
dpkg-deb --contents "$scratch"/packages/*.deb | grep ' ./usr/bin/parproof$'
tar -tzf "$scratch"/packages/*.tar.gz | grep 'parproof-config.cmake$'

# A repository of the working tree, so that changes count before they are committed.
mkdir "$scratch/source"
cp -r "$root"/{CMakeLists.txt,cli,cmake,include,lib,puzzles} "$scratch/source"
git -C "$scratch/source" init -q -b main
git -C "$scratch/source" add .
git -C "$scratch/source" -c user.name=test -c user.email=test@example.invalid commit -qm Source
build_skeleton fetched -DPARPROOF_GIT_URL="file://$scratch/source" -DPARPROOF_GIT_TAG=main
echo "package tests passed"
