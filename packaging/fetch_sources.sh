#!/usr/bin/env bash
# Unpacks Debian's sources of the installed fmt and simdjson into FOLDER/fmt and FOLDER/simdjson. It
# keeps lists of its own, and changes nothing in the system's.
# Usage: fetch_sources.sh FOLDER
set -euo pipefail

mkdir -p "$1"
cd "$1"
# shellcheck disable=SC2016 # These are dpkg's fields.
wanted=$(dpkg-query -W -f '${source:Package}=${source:Version}\n' libfmt-dev libsimdjson-dev)
[[ $(cat versions 2>/dev/null) != "$wanted" ]] || exit 0

rm -rf apt fmt simdjson
mkdir -p apt/{lists/partial,parts}
apt-get indextargets >apt/known
[[ -s apt/known ]] || { echo "apt has no lists of packages; run apt-get update" >&2 && exit 1; }
# shellcheck disable=SC2016 # These are apt's fields.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >apt/sources.list
options=(-qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/parts"
  -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
apt-get "${options[@]}" update
mapfile -t packages <<<"$wanted"
env -C apt apt-get "${options[@]}" source "${packages[@]}" >/dev/null
mv apt/fmtlib-*/ fmt
mv apt/simdjson-*/ simdjson
rm -rf apt
echo "$wanted" >versions
