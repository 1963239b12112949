#!/usr/bin/env bash
# Builds with the oldest and the newest tools that the README names, and for ARM64, and runs the
# quick tests of each. It runs on x86-64 Debian 12, with micromamba for what Debian does not have.
# Usage: run.sh FOLDER JOBS [oldest|newest|arm64]...
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
top=$1
jobs=$2
shift 2
(($# > 0)) || set -- oldest newest arm64

# from_conda PACKAGE... installs them in $packages, unless that holds this very list.
from_conda() {
  [[ $(cat "$packages.list" 2>/dev/null) != "$*" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "this check needs micromamba, for other versions of CMake and the libraries" >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$packages" --override-channels --channel conda-forge "$@"
  echo "$*" >"$packages.list"
}

# build_and_test TOOL_FOLDER FLAGS EXCLUDED_LABELS [CMAKE OPTION...]
build_and_test() {
  "$1/cmake" -S "$root" -B "$folder/build" -G Ninja -DPARPROOF_TESTS=ON -DPARPROOF_FEW_UNITS=ON \
    -DCMAKE_BUILD_TYPE=Checked "-DCMAKE_CXX_FLAGS=$2" "${@:4}"
  "$1/cmake" --build "$folder/build" --parallel "$jobs" -- -k 0
  "$1/ctest" --test-dir "$folder/build" --parallel "$jobs" --output-on-failure --no-tests=error \
    --label-exclude "$3"
}

# The versions of Ubuntu 22.04, as far as conda-forge has them. The other libraries are Debian's.
oldest() {
  from_conda cmake=3.22 abseil-cpp=20210324 fmt=8.1 nlohmann_json=3.10.5 gtest=1.11 gmock=1.11
  build_and_test "$packages/bin" -Og 'corpus|heavy' -DCMAKE_CXX_COMPILER=g++-11 \
    "-DCMAKE_PREFIX_PATH=$packages"
}

newest() {
  from_conda cmake=4.4 gxx_linux-64=16 libabseil=20260526 fmt=12.2 cli11=2.7 eigen=5.0 simdjson=4.6 \
    nlohmann_json=3.12 gtest=1.17 gmock=1.17 libboost-devel=1.91 libpng libjpeg-turbo zlib utfcpp xxhash
  # This xxHash cannot inline at -Og, which only this check gives it.
  build_and_test "$packages/bin" '-Og -DXXH_NO_INLINE_HINTS' 'corpus|heavy' "-DCMAKE_PREFIX_PATH=$packages" \
    "-DCMAKE_CXX_COMPILER=$packages/bin/x86_64-conda-linux-gnu-g++"
}

# Debian 12's libraries for ARM64 are unpacked into a folder. This is also the build with clang.
arm64() {
  if [[ ! -e $packages.list ]]; then
    local link wanted=(libabsl-dev libboost-dev libcli11-dev libeigen3-dev libfmt-dev libgmock-dev
      libjpeg-dev libpng-dev libsimdjson-dev libstdc++-12-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev)
    rm -rf "$packages"
    mmdebstrap --quiet --variant=extract --architectures=arm64 "--include=${wanted[*]}" bookworm "$packages"
    find "$packages" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
      ln -sfn "$packages$(readlink "$link")" "$link"
    done
    echo "${wanted[*]}" >"$packages.list"
  fi
  build_and_test /usr/bin -O1 'corpus|heavy|native' -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_COMPILER_TARGET=aarch64-linux-gnu \
    "-DCMAKE_SYSROOT=$packages" "-DCMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN=$packages/usr" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
    "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-cpu;cortex-a72;-L;$packages"
}

for name in "$@"; do
  folder=$top/$name
  packages=$folder/packages
  mkdir -p "$folder"
  case $name in
    oldest) oldest ;;
    newest) newest ;;
    arm64) arm64 ;;
    *)
      echo "there is no toolchain $name; choose among oldest, newest and arm64" >&2
      exit 2
      ;;
  esac
  echo "the toolchain $name passed at ${SECONDS}s"
done
