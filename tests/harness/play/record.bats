#!/usr/bin/env bats
# `avrhil play --record`: what it writes replays green, and fails on firmware that differs.
# shellcheck disable=SC2154  # helpers.bash sets avrhil_pid
load helpers

replay() {
  avrhil run played.lua --board "$@"
}

@test "a recording of keys, buttons, clicks and a reset replays, and notices each change" {
  open_terminal 120 30 counter --record played.lua --seed 7
  sees "ready at 0"
  terminal send-keys +
  sees "count 1"
  terminal send-keys F1
  sees "count 2"
  # The tone then ends before the reset, and its check comes after the release of the button.
  let_board_run 3
  terminal send-keys C-r
  sees "ready at 2"
  terminal send-keys m
  sees "mouse on"
  click "use on"
  sees ";2m"
  terminal send-keys C-c
  ends_cleanly_with 0

  run -0 cat played.lua
  output_has 'seed = 7' 'serial.send "+"' 'button.more:down()' 'power.reset()' \
    'screen.click(2, 3)' 'led.green:expect_on' 'buzzer.main:expect_tone(4'
  # A check gets a `since` when the next key came before its text was complete.
  grep -Eq '\.expect( "count 1"|\("count 1", \{ since = [0-9]+ \}\))' played.lua
  run -0 replay counter --strict
  local change
  for change in step pitch led flash_ms; do
    run -1 replay counter --firmware "$BUILD_DIR/tests/firmware/counter_other_$change.elf"
  done
}

@test "any bytes, the EEPROM and a fault are recorded, by the command that it prints" {
  printf ++ | avrhil play counter --for 500ms --speed max --eeprom saved.bin
  printf '+"]]\\\xff\x01é\n!' > input
  run -1 avrhil play counter --speed max --eeprom saved.bin --record "it's played.lua" < input
  run -0 eval "${lines[-1]}"
  run -0 cat "it's played.lua"
  output_has 'eeprom.write(7, "\xfd")' 'serial.expect "count 3"' 'allow = { "memory" }' \
    '\xff\x01é\n'
}

@test "a recording is saved when a signal ends the play" {
  printf + > input
  INPUT=input start_avrhil play counter --for 10min --record played.lua
  eventually grep -q "count 1" out.log
  kill -TERM "$avrhil_pid"
  await_avrhil
  [[ $status == 143 ]]
  run -0 replay counter
  run -1 replay counter --firmware "$BUILD_DIR/tests/firmware/counter_other_step.elf"
}

@test "a recording of each game replays, and not with another seed" {
  local game
  for game in simon genius memory; do
    printf '1 ' | avrhil play $game --seed 3 --speed max --for 6s --record played.lua > /dev/null
    run -0 replay demo:$game
    sed -i 's/seed = 3/seed = 4/' played.lua
    run -1 replay demo:$game
  done
}

@test "--record leaves a written scenario alone, and refuses a bad path before the play" {
  run -2 avrhil play counter --record counter/counting.lua
  output_has "not an earlier recording"
  cmp counter/counting.lua "$FIXTURES/counter/counting.lua"
  run -2 avrhil play counter --record counter/counter.elf/played.lua
  [[ $output != *"ready at"* ]]
}

@test "a play that gdb has changed is not passed off as a good recording" {
  printf + > input
  INPUT=input start_avrhil play counter --for 400ms --record played.lua --gdb 0
  await_port
  debug 'break main' continue 'set var step = 5' detach
  await_avrhil
  [[ $status == 2 ]]
  grep -q "does not replay as it was played" err.log
}

# open_coursework NAME: records the board and the firmware of one of the parts' own test suites.
open_coursework() {
  suite=("$SOURCE_DIR/tests/parts/coursework/$1"
    --firmware "$BUILD_DIR/tests/firmware/coursework/$1.elf")
  open_terminal 124 34 "${suite[@]}" --record played.lua
  sees baud
}

@test "a part that has only its spec gets a control and a card, and is recorded" {
  open_coursework relay
  sees "on false, moves 0"
  terminal send-keys h7 C-j
  sees "on true, moves 1"
  click "stuck ●── 0"
  sees "stuck ──● 1"
  terminal send-keys C-c
  ends_cleanly_with 0
  run -0 cat played.lua
  output_has 'relay.heater:set_control("stuck", 1)' 'expect_shows "on true, moves 1"'
  run -0 replay "${suite[@]}"
}

@test "a keypad, a switch and a slider are worked by key and by mouse, and recorded" {
  open_coursework inputs
  click "on ●── 0"
  sees "on ──● 1"
  click "─ 0.25"
  sees "━━━● 1"
  terminal send-keys Tab Left 5
  sees "key 5"
  terminal send-keys C-c
  ends_cleanly_with 0
  run -0 cat played.lua
  output_has 'switch.mode:set_control("on", 1)' 'potentiometer.knob:set_control("position", 1)' \
    'potentiometer.knob:set_control("position", 0.9' 'keypad.pad:set_control("5", 1)'
  run -0 replay "${suite[@]}"
}

@test "a display is shown and recorded" {
  open_coursework lcd
  terminal send-keys sn Enter
  sees "done"
  terminal send-keys pHello Enter
  sees " Hello"
  terminal send-keys C-c
  ends_cleanly_with 0
  run -0 replay "${suite[@]}"
  sed -i '/serial.send/s/H/J/' played.lua
  run -1 replay "${suite[@]}"
  output_has 'lcd.narrow:expect_shows "Hello'
}
