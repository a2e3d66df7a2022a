# For the tests that keep avrhil running: in the background, in a terminal, or under avr-gdb.
# shellcheck shell=bash
load ../../support/common

FIXTURES=$SOURCE_DIR/tests/harness/play/fixtures
COUNTER=$BUILD_DIR/tests/firmware/counter.elf

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$FIXTURES/counter" .
  cp "$COUNTER" counter/counter.elf
  export LC_ALL=C.UTF-8
  unset NO_COLOR TMUX
  started=()
}

teardown() {
  if [[ -S tmux.socket ]]; then
    terminal kill-server 2> /dev/null || true
  fi
  if ((${#started[@]} > 0)); then
    kill -KILL "${started[@]}" 2> /dev/null || true
    wait "${started[@]}" 2> /dev/null || true
  fi
}

# Tries a command until it succeeds, for a minute at most.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@" > /dev/null 2>&1; do
    if ((SECONDS > deadline)); then
      echo "never succeeded: $*"
      tail -n 40 ./*.log 2> /dev/null || true
      screen_text 2> /dev/null
      return 1
    fi
    sleep 0.05
  done
}

# Runs avrhil in the background, with its output in out.log and its errors in err.log.
start_avrhil() {
  avrhil "$@" > out.log 2> err.log < "${INPUT:-/dev/null}" 3>&- &
  avrhil_pid=$!
  started+=("$avrhil_pid")
}

has_ended() {
  ! kill -0 "$1"
}

# Sets `status` to that of the avrhil which start_avrhil began.
await_avrhil() {
  eventually has_ended "$avrhil_pid"
  status=0
  # shellcheck disable=SC2034  # read by the tests
  wait "$avrhil_pid" || status=$?
}

# Sets `port` to the one that avrhil announced in err.log.
await_port() {
  eventually grep -q 'waiting for gdb on' err.log
  port=$(sed -n 's/.*waiting for gdb on 127\.0\.0\.1:\([0-9]*\).*/\1/p' err.log)
}

# Connects avr-gdb to `port` and gives it each argument as a command.
debug() {
  local command options=(-ex "target remote 127.0.0.1:$port")
  for command in "$@"; do
    options+=(-ex "$command")
  done
  timeout 120 avr-gdb -batch -nx counter/counter.elf "${options[@]}"
}

terminal() {
  tmux -u -f /dev/null -S tmux.socket "$@"
}

# open_terminal COLUMNS ROWS ARGUMENT...: `avrhil play` in a tmux of the test's own.
open_terminal() {
  terminal new-session -d -x "$1" -y "$2" "$FIXTURES/in-terminal" "${@:3}" 3>&-
}

screen_text() {
  terminal capture-pane -p
}

screen_has() {
  [[ $(screen_text) == *"$1"* ]]
}

sees() {
  eventually screen_has "$1"
}

# Prints the window's clock, in tenths of a simulated second.
board_tenths() {
  [[ $(screen_text | head -n 1) =~ ([0-9]+)\.([0-9])\ s ]] &&
    echo $((10 * BASH_REMATCH[1] + BASH_REMATCH[2]))
}

board_has_reached() {
  (($(board_tenths) >= $1))
}

# Waits for more than so many tenths of a simulated second, however slow the host is.
let_board_run() {
  local now
  now=$(board_tenths)
  eventually board_has_reached $((now + $1 + 1))
}

# click TEXT: presses and releases the left mouse button on the text's first character.
click() {
  local line before report row=0
  while IFS= read -r line; do
    row=$((row + 1))
    if [[ $line == *"$1"* ]]; then
      before=${line%%"$1"*}
      report=$'\e'"[<0;$((${#before} + 1));$row"
      terminal send-keys -l "${report}M${report}m"
      return
    fi
  done < <(screen_text)
  echo "nothing to click: $1"
  return 1
}

# Waits for play to end with this status, and for the terminal to be as it was before.
ends_cleanly_with() {
  sees "play ended with $1"
  sees "the shell's own line"
  cmp settings.before settings.after
  local modes='#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{wrap_flag}'
  [[ $(terminal display-message -p "$modes") == 0011 ]]
}
