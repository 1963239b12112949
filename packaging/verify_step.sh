#!/usr/bin/env bash
# The step of action.yml that builds the plug-ins and runs `verify`. Its inputs are in the
# environment, and FOLDER holds the installed parproof and the cache.
# shellcheck disable=SC2153
set -euo pipefail

lines_of() { sed -E 's/^\s+|\s+$//g; /^$/d' <<<"$1"; }

words=(--format github --cache "$FOLDER/results" --cache-limit "$CACHE_LIMIT")
[[ -z $RULES ]] || words+=(--rules "$RULES")

mapfile -t plugins < <(lines_of "$PLUGINS")
rm -rf "$FOLDER/plugins"
mkdir -p "$FOLDER/plugins" "$FOLDER/results"
for index in "${!plugins[@]}"; do
  plugin=${plugins[index]}
  built=$FOLDER/plugins/$index
  if [[ -d $plugin ]]; then
    cmake -S "$plugin" -B "$built" -G Ninja "-DCMAKE_PREFIX_PATH=$FOLDER/installed"
    cmake --build "$built"
    mapfile -t libraries < <(find "$built" -name '*.so' -exec grep -l parproof_register {} + | sort)
    ((${#libraries[@]} > 0)) || { echo "$plugin: this project builds no plug-in" >&2 && exit 2; }
    words+=("${libraries[@]/#/--plugin=}")
  elif [[ $plugin == *.so ]]; then
    words+=(--plugin "$plugin")
  else
    c++ -std=c++20 -O2 -DNDEBUG -shared -fPIC "-I$FOLDER/installed/include" "$plugin" -o "$built.so" \
      -labsl_hash -labsl_raw_hash_set
    words+=(--plugin "$built.so")
  fi
done

# Apart, so that an unmatched quote fails the step.
quoted=$(xargs --no-run-if-empty printf '%s\n' <<<"$ARGUMENTS")
mapfile -t arguments < <(lines_of "$quoted")
mapfile -t paths < <(lines_of "$PATHS")
exec "$FOLDER/installed/bin/parproof" verify "${words[@]}" "${arguments[@]}" -- "${paths[@]}"
