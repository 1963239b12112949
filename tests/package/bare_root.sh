#!/usr/bin/env bash
# Runs a release tarball in a root that holds only Debian's package of the C library. A plug-in then
# brings the C++ library, which it needs itself.
# Usage: bare_root.sh TARBALL
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/root
examples=/opt/share/doc/parproof/examples
mkdir -p "$root/opt"
tar -xzf "$1" -C "$root/opt" --strip-components=1

add_package() {
  env -C "$scratch" apt-get download -qq "$1" 2>"$scratch/log" || { cat "$scratch/log" >&2 && return 1; }
  dpkg-deb --extract "$scratch/$1"_*.deb "$root"
}

as_root=()
((EUID == 0)) || as_root=(unshare --map-root-user)
parproof() { "${as_root[@]}" "$(PATH=$PATH:/usr/sbin command -v chroot)" "$root" /opt/bin/parproof "$@" --no-cache; }

# expect CODE PATTERN ARGUMENT...
expect() {
  local code=0
  parproof "${@:3}" >"$scratch/log" 2>&1 || code=$?
  if ((code != $1)) || ! grep "$2" "$scratch/log"; then
    cat "$scratch/log"
    echo "parproof ${*:3}: wanted exit code $1 and \"$2\", and got $code" >&2
    exit 1
  fi
}

add_package libc6
expect 0 ' 0 errors, 0 warnings' verify "$examples"/{game,kami,puzzlescript,snakes,sokoban,tws} --strict

c++ -std=c++20 -O1 -shared -fPIC "-I$root/opt/include" "$root$examples/rush_hour/rush_hour.cpp" -o "$root/rush.so"
add_package libgcc-s1
add_package libstdc++6
expect 0 ' 0 errors, 0 warnings' verify "$examples/rush_hour" --strict --plugin /rush.so
# Exceptions cross from the plug-in to the program, and from the program through the plug-in.
head -n 3 "$root$examples/rush_hour/jams.rush" | sed '$s/$/?/' >"$root/bad.rush"
expect 2 '^/bad.rush:' solve /bad.rush --plugin /rush.so
expect 3 'stopped by node-limit' solve "$examples/rush_hour" --plugin /rush.so --algorithm idastar --node-limit 5
echo "the tarball runs in a bare root"
