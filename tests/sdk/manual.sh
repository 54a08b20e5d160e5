#!/usr/bin/env bash
# manual.sh SOURCE BUILD: tries the README and docs/ on an installed Cairn.
#  - In a `console` block, each line that starts with "$ " is run, a page at a time, in a scratch
#    folder that holds samples/ and the SDK's examples/.
#  - A `json` block that is a whole world is stepped, and so is each `lua` block, as a script.
#  - Every relative link must lead to a file.
set -euo pipefail
source=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix
cmake --install "$2" --prefix "$prefix" >/dev/null
export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix PKG_CONFIG_PATH=$prefix/lib/pkgconfig
export XDG_STATE_HOME=$scratch/state XDG_CACHE_HOME=$scratch/cache XDG_CONFIG_HOME=$scratch/config
unset DISPLAY WAYLAND_DISPLAY

# Writes commands.sh, and line-N.json or line-N.lua for each block, into the working folder.
split_blocks() {
    awk '
        /^ *```/ { kind = kind ? "" : substr($1, 4) " "; start = NR; next }
        kind == "console " && (continued || sub(/^ *\$ /, "")) {
            print >"commands.sh"
            if (match($0, /<<.?[A-Z]+/)) { marker = substr($0, RSTART, RLENGTH); gsub(/[^A-Z]/, "", marker) }
            else if ($0 == marker) marker = ""
            continued = marker != "" || /\\$/
        }
        kind == "json " { print >("line-" start ".json") }
        kind == "lua " { print >("line-" start ".lua") }
    ' "$1"
}

world_with_script() {
    printf '{"cairn": 1, "parts": [{"name": "pod", "shape": {"type": "sphere", "radius": 0.5}}],
        "app": {"cairn.scene": {"entities": [{"name": "%s", "part": "pod", "scripts": [{"source":
        "%s"}]}]}}}' "$1" "$(sed 's/[\\"]/\\&/g; s/$/\\n/' "$1" | tr -d '\n')"
}

failures=0 tried=0
# try WHAT COMMAND...
try() {
    tried=$((tried + 1))
    if ! "${@:2}" >"$scratch/output" 2>&1 </dev/null; then
        echo "FAILED: ${page#"$source"/}: $1"
        tail -n 15 "$scratch/output" | cut -c 1-300
        failures=$((failures + 1))
    fi
}

shopt -s nullglob
for page in "$source"/*.md "$source"/docs/*.md; do
    cd "$(mktemp -d -p "$scratch")"
    cp -r "$prefix/share/cairn/samples" "$prefix/share/cairn/examples" .
    split_blocks "$page"
    for script in line-*.lua; do
        world_with_script "$script" >"${script%.lua}.json"
    done
    for world in line-*.json; do
        if grep -q '"cairn": *1' "$world"; then
            try "the block at ${world%.json}" cairn run "$world" --steps 60
        fi
    done
    if [[ -e commands.sh ]]; then
        try "its commands" bash -ex commands.sh
    fi
    while read -r link; do
        try "the link to $link" test -e "$(dirname "$page")/$link"
    done < <(grep -oP '\]\(\K[^)#:]+(?=[)#])' "$page")
done
echo "$tried tried, $failures failed"
((tried > 0 && failures == 0))
