# Completion of avrhil for bash. In ~/.bashrc: source <(avrhil completion bash)
# shellcheck shell=bash

_avrhil() {
  local current=$2 candidate
  COMPREPLY=()
  while IFS=$'\t' read -r candidate _; do
    case $candidate in
      :files)
        compopt -o filenames 2> /dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
        ;;
      :folders)
        compopt -o filenames 2> /dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -d -- "$current")
        ;;
      *) COMPREPLY+=("$candidate") ;;
    esac
  done < <(command "$1" completion --for "${COMP_LINE:0:COMP_POINT}" 2> /dev/null)
}

complete -o bashdefault -F _avrhil avrhil
