# Bash completion for cairn. It reads the program's own help, so it knows every command and option.
# shellcheck shell=bash
_cairn() {
    local program=$1 word=$2 previous=$3 commands command=() help words=
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  cairn \([a-z][a-z-]*\).*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
        command=("${COMP_WORDS[1]}")
    fi
    help=$("$program" "${command[@]}" --help 2>/dev/null)

    if [[ $word == -* ]]; then
        words="--help $(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")"
        ((COMP_CWORD > 1)) || words+=" --version"
    elif [[ $previous == --* ]]; then
        words=$(grep -F -e "  $previous " <<<"$help" | grep -oE '[a-z0-9]+(\|[a-z0-9]+)+' | tr '|' ' ')
    elif ((COMP_CWORD == 1)); then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _cairn cairn
