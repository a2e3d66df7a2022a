# A suite of three passing scenarios in ./lamp, for each test to run or to spoil.
# shellcheck shell=bash
load ../../support/common

IMAGES=$BUILD_DIR/tests/firmware/cli

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$BATS_TEST_DIRNAME/fixtures/lamp" .
  cp "$IMAGES/lamp.elf" lamp/
  cp "$IMAGES/broken_lamp.elf" broken.elf
}

# Ends what a test started in the background, however the test ended.
teardown() {
  if [[ -n ${started:-} ]]; then
    { kill -KILL "$started" && wait "$started"; } 2> /dev/null || true
  fi
}

# add_scenario NAME BODY [OPTIONS]: writes lamp/NAME.lua, with the body on its second line.
add_scenario() {
  printf 'scenario("%s", { %s }, function()\n  %s\nend)\n' "$1" "${3:-}" "$2" > "lamp/$1.lua"
}

# refused TEXT... -- ARGUMENT...: avrhil exits with status 2, and says each text.
refused() {
  local texts=()
  while [[ $1 != -- ]]; do
    texts+=("$1")
    shift
  done
  run -2 avrhil "${@:2}"
  output_has "${texts[@]}"
}

# json_is FILE FILTER VALUE
json_is() {
  local actual
  actual=$(jq -c "$2" "$1")
  if [[ $actual != "$3" ]]; then
    printf '%s is %s, not %s\n' "$2" "$actual" "$3"
    return 1
  fi
}

# Waits up to a minute for a command to succeed.
eventually() {
  local tries
  for ((tries = 0; tries < 1200; tries++)); do
    if "$@"; then
      return 0
    fi
    sleep 0.05
  done
  echo "never came true: $*"
  return 1
}

# on_terminal COMMAND: its output, as written to a terminal.
on_terminal() {
  TERM=xterm script --quiet --return --command "$1" /dev/null < /dev/null
}
