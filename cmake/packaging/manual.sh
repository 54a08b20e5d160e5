#!/usr/bin/env bash
# manual.sh PROGRAM OUT: writes the man page from the program's own help.
set -euo pipefail
program=$1

escape() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/"
}

# A line such as "  --steps N   Steps to simulate." becomes a tagged paragraph.
options() {
    escape | sed -nE 's/^  (\\-\\-[a-z\\-]+)( [A-Z][^ ]*)? +(.*)/.TP\n\\fB\1\\fI\2\\fR\n\3/p'
}

overview=$("$program" --help)
{
    cat <<END
.TH CAIRN 1 "" "$("$program" --version | cut -d ' ' -f 1,2)"
.SH NAME
cairn \\- physics engine and sandbox editor
.SH SYNOPSIS
.nf
$(sed -n 's/^  \(cairn .*\)/\1/p' <<<"$overview" | escape)
.fi
.SH DESCRIPTION
Cairn simulates rigid bodies. With no command, it opens its editor on WORLD, or on a sample.
$(sed -n '/^A WORLD/,/^Exit status/p' <<<"$overview" | sed '$d' | escape)
$(options <<<"$overview")
.SH COMMANDS
END
    sed -n 's/^  cairn \([a-z][a-z-]*\).*/\1/p' <<<"$overview" | while read -r command; do
        help=$("$program" "$command" --help)
        sed -n '1s/^Usage: //p' <<<"$help" | escape | sed 's/^/.SS /'
        sed -n 3p <<<"$help" | escape
        options <<<"$help"
    done
    cat <<END
.SH EXIT STATUS
$(sed -n '/^Exit status: /,$p' <<<"$overview" | sed 's/^Exit status: //' | escape)
.SH FILES
These lie beside the folder that holds the program.
.TP
.I lib/cairn
The plugins.
.TP
.I share/cairn
Sample worlds, and the SDK's examples.
.TP
.I share/doc/cairn
The manual.
END
} >"$2"
