#!/usr/bin/env bash
# installed.sh SOURCE BUILD: installs Cairn, moves it, and uses it as a stranger would.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
source=$1
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_STATE_HOME=$scratch/state XDG_CACHE_HOME=$scratch/cache
cd "$scratch"
cmake --install "$2" --prefix "$scratch/first" >/dev/null

echo "The program runs from a moved tree, and through a link"
mv first "moved here"
ln -s "moved here/bin/cairn" cairn
[[ $(./cairn plugins | grep -o '"path": *"[^"]*"' | grep -vcF "$scratch/moved here/") == 0 ]]
samples=("moved here"/share/cairn/samples/*.json)
[[ $(./cairn run "${samples[0]}" --steps 60) == "$("$2/bin/cairn" run "${samples[0]}" --steps 60)" ]]
./cairn render "${samples[0]}" sample.png --size 64x48
[[ $(identify -format %wx%h sample.png) == 64x48 ]]

prefix=$scratch/prefix
mv "moved here" "$prefix"
ln -sf prefix/bin/cairn cairn
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
read -ra flags <<<"$(pkg-config --cflags cairn)"
physics=$(pkg-config --variable=plugindir cairn)/physics.so

echo "Each header stands alone, in C and in C++"
for header in "$prefix"/include/cairn/*.h; do
    for language in "cc -x c -std=c17" "c++ -x c++ -std=c++20"; do
        echo "#include <cairn/${header##*/}>" |
            $language -Wall -Wextra -Wpedantic -Werror -fsyntax-only "${flags[@]}" -
    done
done

echo "Another program embeds the physics plugin, found by pkg-config"
cc "$prefix/share/cairn/examples/embed/embed.c" "${flags[@]}" -o embed
[[ $(./embed "$physics") == *"step 120: height 0.50 m" ]]

echo "Another project takes the SDK by FetchContent"
cmake -S "$here/fetch" -B fetch -G Ninja -DCAIRN_SOURCE="$source" >/dev/null
cmake --build fetch >/dev/null
[[ ! -e fetch/bin && $(fetch/embed "$physics") == "$(./embed "$physics")" ]]

echo "With CAIRN_LIBRARY it takes the library too, which asks for none of the editor's packages"
cmake -S "$here/fetch" -B whole -G Ninja -DCAIRN_SOURCE="$source" -DCAIRN_LIBRARY=ON >asked
[[ $(grep -ci 'sdl\|vulkan\|imgui\|assimp\|png\|cglm\|lua' asked) == 0 ]]
[[ $(ninja -C whole -t commands game) == *libcairn.a* ]]

echo "Every other example builds by find_package. Its plugins conform, and its programs succeed"
warnings="-Wall -Wextra -Werror"
for folder in "$source"/sdk/examples/*/; do
    example=$(basename "$folder")
    [[ $example != embed ]] || continue
    cmake -S "$prefix/share/cairn/examples/$example" -B "$example" -G Ninja --no-warn-unused-cli \
        -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS="$warnings" -DCMAKE_CXX_FLAGS="$warnings" >/dev/null
    cmake --build "$example"
    mapfile -t products < <(find "$example" -maxdepth 1 -type f -executable)
    ((${#products[@]}))
    for product in "${products[@]}"; do
        case $product in
        *.so) ./cairn verify-plugin "$product" | tee "$example/verdicts" ;;
        *) "$product" ;;
        esac
    done
done
plugin=particles/particles.so
# Bullet holds all that is tried but forces, and has the table of queries.
[[ $(grep -v 'force\|resume\|interface' bullet/verdicts | grep -c ^skip) == 0 ]]
grep -q '^pass  rays follow' bullet/verdicts

echo "A game links the library by pkg-config, shared or static, in C or in C++"
read -ra shared <<<"$(pkg-config --cflags --libs cairn)"
read -ra static <<<"$(pkg-config --cflags --libs --static cairn | sed 's/-lcairn/-l:libcairn.a/')"
cc "$prefix/share/cairn/examples/game/game.c" "${shared[@]}" -o shared_game
cc "$prefix/share/cairn/examples/game/game.c" "${static[@]}" -o static_game
c++ "$source/tests/library/from_cpp.cpp" "${static[@]}" -o from_cpp
./from_cpp
[[ $(./shared_game) == *"hit crate 2"* && $(./static_game) == "$(./shared_game)" ]]
[[ $(ldd static_game) != *libcairn* && $(wc -l <"$source/sdk/examples/game/game.c") -lt 100 ]]
[[ $(nm -g --defined-only "$prefix/lib/libcairn.a" | grep ' [A-Z] ' | grep -vc ' cairn_') == 0 ]]
[[ $(nm -Du "$prefix/lib/libcairn.so" | grep -c 'dlopen\|dlsym\| vk\|SDL') == 0 ]]

echo "The kit is found by pkg-config too, and shows only its own names"
read -ra kit_flags <<<"$(pkg-config --cflags --libs cairn-kit)"
cc -shared -fPIC "$prefix/share/cairn/examples/particles/particles.c" "${kit_flags[@]}" \
    -Wl,-z,defs -o plain.so
[[ $(nm -g --defined-only "$prefix/lib/libcairn-kit.a" | grep ' [A-Z] ' | grep -vc ' cairn_kit_') == 0 ]]

echo "The first release's example plugin, which has no kit, still conforms"
cc -shared -fPIC "$here"/released/*.c "${flags[@]}" -ljansson -o released.so
./cairn verify-plugin ./released.so >/dev/null

echo "Another project describes its own structs with Cairn::properties, and links Cairn::static"
mkdir described
cat >described/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(Described LANGUAGES C)
find_package(Cairn REQUIRED)
add_executable(described "$here/properties.c")
target_link_libraries(described PRIVATE Cairn::properties cmocka)
add_executable(static_game "$source/sdk/examples/game/game.c")
target_link_libraries(static_game PRIVATE Cairn::static)
END
cmake -S described -B described/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build described/build >/dev/null
described/build/described
described/build/static_game >/dev/null

# summary RUN_ARGUMENT...: the step, the swaps, and the height of the spark to a tenth of a metre.
fountain=$prefix/share/cairn/examples/particles/fountain.json
summary() {
    ./cairn run "$@" --only spark |
        grep -oP '"(step|swaps)": *\K\d+|"position": *\[[^,]*, *\K-?\d+\.\d' | xargs
}

echo "It takes a world of particles over in mid-air, and hands it back"
# A spark thrown up at 10 m/s is 0.38 m high after two seconds.
[[ $(summary "$fountain" --steps 120 --swap 40:$plugin) == "120 1 0.3" ]]
[[ $(summary "$fountain" --steps 120 --swap 40:$plugin --swap "80:$physics") == "120 2 0.3" ]]
[[ $(summary "$fountain" --steps 120 --swap 40:./released.so --swap 80:./plain.so) == "120 2 0.3" ]]
./cairn run "$fountain" --steps 60 --physics $plugin --save half.cairn >/dev/null
[[ $(summary half.cairn --steps 60) == "120 0 0.3" ]]

echo "It refuses a world of boxes, which runs on"
sed 's/{"type": "point"}/{"type": "box", "size": [0.1, 0.1, 0.1]}/' "$fountain" >boxes.json
status=0
./cairn run boxes.json --steps 20 --swap 10:$plugin >report 2>errors || status=$?
[[ $status == 3 && $(<report) == "$(./cairn run boxes.json --steps 20)" ]]
grep -q 'cannot hold "box", only "point"' errors

echo "Bullet takes a box over in mid-fall, lands it, and hands it back"
echo '{"cairn": 1, "parts": [{"layer": "terrain", "shape": {"type": "plane"}}, {"name": "spark",
    "shape": {"type": "box", "size": [1.1, 1.1, 1.1]}, "position": [0, 5, 0]}]}' >fall.json
[[ $(summary fall.json --steps 45 --swap 20:bullet/bullet.so 2>errors) == "45 1 2.2" ]]
grep -q '"Bullet" does not resume exactly' errors
[[ $(summary fall.json --steps 150 --swap 20:bullet/bullet.so --swap "100:$physics") == "150 2 0.5" ]]

echo "The desktop's and the shell's files are there, and know the commands"
share=$prefix/share
[[ -s $share/icons/hicolor/scalable/apps/cairn.svg && -s $share/doc/cairn/LICENSE ]]
desktop-file-validate "$share/applications/cairn.desktop"
update-mime-database "$share/mime" 2>/dev/null
grep -qa "$(head -c 4 half.cairn)" "$share/mime/magic"
grep -qF '\fB\-\-swap\fI STEP:LIB' "$share/man/man1/cairn.1"
completions() {
    # shellcheck disable=SC2016 # the inner shell expands these
    bash -c 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _cairn "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"' \
        "$share/bash-completion/completions/cairn" ./cairn "$@"
}
[[ $(completions conv) == convert && $(completions run world --sw) == --swap ]]
[[ $(completions run world --simd av) == "avx2 avx512" ]]
