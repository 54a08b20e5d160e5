#!/usr/bin/env bash
# instructions.sh BENCHMARK_CALLS: counts the instructions of a game's calls, with callgrind.
set -euo pipefail
shopt -s inherit_errexit
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# count CASE STATIC_PARTS
count() {
    local times
    times=$(valgrind -q --tool=callgrind --toggle-collect=measured \
        --callgrind-out-file="$scratch/counts" "$program" "$@")
    echo $(($(sed -n 's/^totals: //p' "$scratch/counts") / times))
}

program=$1
printf '%-14s %16s %22s\n' instructions "no static parts" "20,000 static parts"
for name in step pushed_step push set_velocity add_part spawn_part snapshot restore ray; do
    alone=$(count $name 0)
    beside=$(count $name 20000)
    printf '%-14s %16d %22d\n' $name "$alone" "$beside"
done
