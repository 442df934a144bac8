#compdef shorthaul
# Completion of shorthaul for zsh. Commands, options and choices come from --help.

local line
local -a asked subcommands flags choices match mbegin mend

asked=(${~words[1]})
((CURRENT > 2)) && asked+=($words[2])

for line in ${(f)"$($asked --help 2>/dev/null)"}; do
    case $line in
    ((#b)'  '(-?', '|)(--[a-z-]##)(' '[^ ]##|)(' '##*|))
        flags+=("$match[2]:${match[4]## #}")
        # Choices are in lower case, as in `--type f32|f64`; a placeholder is in upper case.
        if [[ $match[2] == $words[CURRENT-1] && $match[3] == ' '[[:lower:]]* ]]; then
            choices=(${(s:|:)${match[3]# }})
        fi
        ;;
    ((#b)'  '([a-z-]##)'  '##(*))
        subcommands+=("$match[1]:${match[2]## #}")
        ;;
    esac
done

if [[ $PREFIX == -* ]]; then
    _describe -t options option flags
elif ((CURRENT == 2)); then
    _describe -t commands command subcommands
elif (($#choices)); then
    compadd -a choices
else
    _files
fi
