#compdef avrhil
# Completion of avrhil for zsh. In ~/.zshrc, after compinit: source <(avrhil completion zsh)

_avrhil() {
  local line outcome=1
  local -a described
  for line in ${(f)"$(command $words[1] completion --for "${words[1,CURRENT]}" 2> /dev/null)"}; do
    case $line in
      :files) _files && outcome=0 ;;
      :folders) _files -/ && outcome=0 ;;
      *) described+=("${${line//:/\\:}/$'\t'/:}") ;;
    esac
  done
  _describe avrhil described && outcome=0
  return outcome
}

if [[ $funcstack[1] == _avrhil ]]; then
  _avrhil "$@"
else
  compdef _avrhil avrhil
fi
