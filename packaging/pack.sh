#!/usr/bin/env bash
# Writes the .deb, and the tarball with the portable program, to BUILD_FOLDER/release.
# Usage: pack.sh BUILD_FOLDER
set -euo pipefail

build=$1
version=$("$build/parproof" --version)
name=${version/ /-}-linux-$(uname -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf "$build/release"
mkdir "$build/release"

cpack --config "$build/CPackConfig.cmake" -G DEB -B "$scratch/deb" >/dev/null
mv "$scratch"/deb/*.deb "$build/release"

cmake --install "$build" --prefix "$scratch/$name" >/dev/null
install "$build/portable/parproof" "$scratch/$name/bin"
# The program holds code of these packages, so their notices go with it.
for package in libabsl-dev libcli11-dev libeigen3-dev libfmt-dev libjpeg-dev libpng-dev libsimdjson-dev \
  libstdc++6 libutfcpp-dev libxxhash-dev nlohmann-json3-dev zlib1g; do
  install -D -m 644 "/usr/share/doc/$package/copyright" "$scratch/$name/share/doc/parproof/licences/${package%-dev}"
done
cp /usr/share/common-licenses/{Apache-2.0,GPL-3,MPL-2.0} "$scratch/$name/share/doc/parproof/licences"
tar -czf "$build/release/$name.tar.gz" --owner=0 --group=0 -C "$scratch" "$name"

cd "$build/release"
sha256sum -- *.deb *.tar.gz | tee SHA256SUMS
