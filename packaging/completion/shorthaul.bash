# shellcheck shell=bash
# Completion of shorthaul for bash. Commands, options and choices come from --help.

# Prints the words that may stand at the cursor. None means a file.
_shorthaul_candidates() {
    local program=${COMP_WORDS[0]/#\~/$HOME} current=$1 previous=$2 help
    if ((COMP_CWORD == 1)); then
        help=$("$program" --help 2>/dev/null)
    else
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    fi

    if [[ $current == -* ]]; then
        sed -nE 's/^  (-[a-z], )?(--[a-z-]+).*/\2/p' <<<"$help"
    elif ((COMP_CWORD == 1)); then
        sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+).*/\1/p' <<<"$help"
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        # Choices are in lower case, as in `--type f32|f64`; a placeholder is in upper case.
        sed -nE "s/^  (-[a-z], )?$previous ([a-z][a-z0-9|-]*).*/\\2/p" <<<"$help" | tr '|' '\n'
    fi
}

_shorthaul() {
    mapfile -t COMPREPLY < <(compgen -W "$(_shorthaul_candidates "$2" "$3")" -- "$2")
}

complete -o bashdefault -o default -F _shorthaul shorthaul
