#!/usr/bin/env bash
# Runs parproof-mpi under a real mpirun, on this machine alone, and compares it with parproof.
# Usage: run.sh BUILD_FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$1"/parproof{,-mpi} "$root"/examples/{tiles/eight.tiles,sequence/siding.seq,kami/two_fronts.kami} "$scratch"
cd "$scratch"
printf '%s\n' 3 4 'BASIC|BASIC|NONE' 7,2,9,4,11,0,5,10,1,8,3,6 0,1,2,3,4,5,6,7,8,9,10,11 >twelve.txt
printf '%s\n' 3 3 'BASIC|BASIC|NONE' 1,0,2,3,4,5,6,7,8 0,1,2,3,4,5,6,7,8 >odd.txt

# Open MPI does not run as root.
as_user=()
if ((EUID == 0)); then
  chown -R 65534:65534 .
  as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
fi

launch() {
  "${as_user[@]}" env -i PATH=/usr/bin:/bin HOME="$PWD" TMPDIR="$PWD" OMPI_MCA_pml=ob1 \
    OMPI_MCA_oob_tcp_if_include=lo \
    timeout 120 mpirun --mca btl self,vader --oversubscribe --bind-to none "$@"
}

# expect CODE PATTERN MPIRUN_ARGUMENT...
expect() {
  local code=0
  launch "${@:3}" >output 2>&1 || code=$?
  if ((code != $1)) || [[ $(grep -c -- "$2" output) != 1 ]]; then
    cat output
    echo "failed: mpirun ${*:3} gave $code, and should give $1 and once: $2"
    exit 1
  fi
}

# same_answer RANKS ARGUMENT... compares all that comes before the moves or the statistics.
same_answer() {
  local code=0 answer
  answer=$(./parproof "${@:2}" --json --no-cache) || code=$?
  answer=${answer%%\"moves\"*}
  answer=${answer%%\"stats\"*}
  expect "$code" "^${answer//\[/\\[}" -n "$1" ./parproof-mpi "${@:2}" --json "${extra[@]}"
  grep -q "\"ranks\": *$1" output
}

extra=()
for ranks in 1 2 3; do
  same_answer "$ranks" solve twelve.txt --threads 2
  same_answer "$ranks" solve twelve.txt --no-symmetry --threads 1
  same_answer "$ranks" solve odd.txt --algorithm bidirectional
  same_answer "$ranks" solve siding.seq
  same_answer "$ranks" solve two_fronts.kami --algorithm bfs
  same_answer "$ranks" explore eight.tiles --counts
done

# A limit or an error on one rank ends all.
count=(./parproof-mpi explore odd.txt --whole --counts --json)
expect 3 '"stopped_by": *"node-limit"' -n 1 "${count[@]}" : -n 1 "${count[@]}" --node-limit 2000
expect 3 '"stopped_by": *"memory-limit"' -n 2 "${count[@]}" : -n 1 "${count[@]}" --memory-limit 600K
expect 2 '^rank 1: absent.txt' -n 1 "${count[@]}" : -n 1 ./parproof-mpi explore absent.txt --counts
expect 2 '^absent.txt' -n 3 ./parproof-mpi solve absent.txt
expect 2 'one level at a time' -n 2 ./parproof-mpi solve odd.txt twelve.txt

expect 3 '"complete": *false' -n 2 "${count[@]}" --disk layers --node-limit 9000
extra=(--disk layers --resume)
same_answer 2 explore odd.txt --whole --counts
[[ -z $(find layers -type f) ]]

# The manual's batch script, with what Slurm would set.
cp twelve.txt hard.txt
job=$(sed -n '/^mpirun /,/--json$/p' "$root/docs/large-searches.md")
(
  export SLURM_CPUS_PER_TASK=1 SCRATCH=.
  # shellcheck disable=SC2317 # The script calls it.
  mpirun() { expect 0 '"status": *"optimal"' -n 2 "./$3" "${@:4}"; }
  eval "${job:?}"
)

if ldd ./parproof | grep libmpi; then exit 1; fi
echo "MPI tests passed"
