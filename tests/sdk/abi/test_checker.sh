#!/usr/bin/env bash
# The ABI check must see each kind of break, and pass each kind of growth.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
headers=$here/../../../sdk/include/cairn

# The checker's own baseline, so that this test stands whatever the stored one says.
cp "$here/abi.sh" "$scratch"
"$scratch/abi.sh" refresh "$headers"

# expect STATUS WHAT HEADER SED_SCRIPT
expect() {
    rm -rf "$scratch/cairn"
    cp -r "$headers" "$scratch/cairn"
    sed -i "$4" "$scratch/cairn/$3"
    local status=0
    "$scratch/abi.sh" check "$scratch/cairn" >"$scratch/report" 2>&1 || status=$?
    if cmp -s "$headers/$3" "$scratch/cairn/$3" || ((status != $1)) ||
        grep -q error: "$scratch/report"; then
        cat "$scratch/report"
        echo "wrong verdict, or nothing edited: $2"
        exit 1
    fi
}

append='s/^} cairn_physics;/void (*later)(void);\n&/'
expect 0 "a function at the end of a table" physics.h "$append"
expect 0 "a new type" physics.h 's/^#endif/typedef struct cairn_new { int a; } cairn_new;\n&/'
expect 0 "a new enumerator" physics.h 's/^} cairn_simd;/, CAIRN_SIMD_LATER\n&/'
expect 1 "a function amid a table" physics.h 's/^    void (\*close)/void (*early)(void);\n&/'
expect 1 "a function removed" physics.h '/(\*events)/d'
expect 1 "two like members exchanged" physics_queries.h 's/origin\[3\]/@/; s/direction\[3\]/origin[3]/; s/@/direction[3]/'
expect 1 "a new parameter, beside growth" physics.h "$append; s/(\*hash)(cairn_world \*world/&, int seed/"
expect 1 "a frozen struct grown" physics.h 's/^} cairn_event;/double later;\n&/'
expect 1 "a member's type" physics.h 's/float mass;/int32_t mass;/'
expect 1 "enumerators renumbered" physics.h 's/CAIRN_SIMD_AUTO,/& CAIRN_SIMD_SSE,/'
expect 1 "a flag moved" physics.h 's/CAIRN_PART_ASLEEP = 1u << 3/CAIRN_PART_ASLEEP = 1u << 5/'
expect 1 "an interface renamed" physics.h 's|cairn.physics/1|cairn.physics/2|'
expect 1 "a parameter of the library's" cairn.h 's/cairn_step(cairn_sim \*sim/&, double seconds/'
