#!/usr/bin/env bats
# What avrhil run cannot judge gets status 2 and a cause, and costs no more than it must.
load lamp

@test "bad usage names the choices" {
  refused 'no command "runn"' "run, " -- runn
  refused 'no option "--seedz"' "--seeds" -- run lamp --seedz 3
  refused "--seeds takes a whole number from 1" -- run lamp --seeds 0
  refused "--seed takes a whole number" -- run lamp --seed -1
  refused "--jobs takes a whole number" -- run lamp --jobs 2x
  refused "--json" -- run lamp --json
  refused "--seed" -- run lamp --seed 1 --seed 2
  for shard in 0/2 3/2 1 1/ /2 1/2/3 a/b; do
    refused "--shard takes I/N" -- run lamp --shard "$shard"
  done
}

@test "nothing to run is never green" {
  mkdir empty
  refused "empty: no scenario here" -- run lamp empty
  refused "absent: No such file" -- run lamp absent
  refused "broken.elf: not a scenario file" -- run broken.elf
  refused 'no scenario has "absent" in its name' -- run lamp --filter absent
  refused 'tag "lmap"; the tags here are lamp, serial' -- run lamp --tag serial --tag lmap
  refused "at once" -- run lamp --tag serial --filter switch
  refused 'no shipped suite "tetris"' "simon" -- run demo:tetris
  rm lamp/*.lua
  refused "lamp: no scenario here" -- run .
}

@test "scenarios with no board are not passed over" {
  mkdir lamp/more
  cp lamp/greeting.lua lamp/more
  refused "lamp/more/greeting.lua: no board.toml" -- run lamp
  run -0 avrhil run lamp --board lamp/board.toml
  output_has "4 passed"
}

@test "a missing, damaged or foreign image is refused before anything runs" {
  head -c 300 broken.elf > cut.elf
  refused "cut.elf" -- run lamp --firmware cut.elf
  refused "atmega2560" "atmega328p" -- run lamp --firmware "$IMAGES/mega_lamp.elf"
  refused 'no shipped game "tetris"' -- run lamp --firmware demo:tetris
  rm lamp/lamp.elf
  refused "lamp/board.toml:2: lamp/lamp.elf" -- run lamp
  sed -i /firmware/d lamp/board.toml
  refused "lamp/board.toml: no firmware is named" -- run lamp
}

@test "a bad board file is refused with its line" {
  echo 'second = "D13"' >> lamp/board.toml
  refused "lamp/board.toml:12: buzzer.second is on pin D13, and so is led.lamp" -- run lamp
}

@test "every script that does not load is named" {
  add_scenario first 'if then'
  echo 'return {}' > lamp/helper.lua
  refused "lamp/first.lua:2:" "lamp/helper.lua: it declares no scenario" -- run lamp
}

@test "two scenarios of one name are refused" {
  cp lamp/greeting.lua lamp/again.lua
  refused 'two scenarios are named "it greets"' lamp/again.lua:1 lamp/greeting.lua:1 -- run lamp
}

@test "a script's error outranks a failure, and costs one scenario" {
  add_scenario misspelt 'led.lmap:expect_on()'
  add_scenario empty 'wait(1)'
  add_scenario endless 'while true do end'
  refused "ERROR lamp › misspelt" "lamp/misspelt.lua:2" 'no LED "lmap"; this board has lamp' \
    "lamp/endless.lua:2" "limit of 100000 Lua instructions" "2 passed, 1 failed, 3 errors" \
    -- run lamp --firmware broken.elf --max-lua-instructions 100000
}

@test "a script stuck in native code costs one scenario, or its file when it is loading" {
  stuck='string.find(("a"):rep(200), ("a*"):rep(20) .. "b")'
  limits=(--max-stall-seconds 1 --max-lua-instructions 1000000000000000000)
  add_scenario stuck "$stuck"
  refused "ERROR lamp › stuck" "the script computed for 1 s" "3 passed, 1 error" \
    -- run lamp "${limits[@]}"
  echo "$stuck" > lamp/stuck.lua
  refused "lamp/stuck.lua: the script computed" -- run lamp "${limits[@]}"
}

@test "firmware that only computes is not taken for a stuck script" {
  add_scenario computes 'serial.send "c"; serial.expect_no("never", "25s")'
  run -0 avrhil run lamp/computes.lua --max-stall-seconds 1
}

@test "each limit is refused by its flag's name" {
  add_scenario busy 'local big = ("x"):rep(3e6); wait "1.1s"; serial.expect "ready"'
  printf '[params]\ndeep = [[[1]]]\n' >> lamp/board.toml
  for limit in image-bytes=100 text-bytes=50 nesting=2 trace-events=5 serial-bytes=5 \
    lua-bytes=1000000; do
    run -2 avrhil run lamp/busy.lua "--max-$limit"
    grep -v rerun <<< "$output" | grep -q -- "--max-${limit%=*}"
  done
  run ! avrhil run lamp/busy.lua --max-simulated-seconds 1
  grep -v rerun <<< "$output" | grep -q -- --max-simulated-seconds
}

@test "a report that cannot be written is refused before the run" {
  mkdir folder
  touch file
  for path in folder file/out.json; do
    refused "$path: cannot be written" -- run lamp --json "$path"
    [[ $output != *PASS* ]]
  done
  refused "two reports" -- run lamp --json out --junit ./out
  refused "/dev/full: cannot be written" -- run lamp --json /dev/full --junit out.xml
  xmllint --noout out.xml
}

# Starts a run whose first scenario keeps its worker busy, and sets `worker`.
start_long_run() {
  add_scenario a-long 'while true do wait "1us" end'
  # A shell would have its background job ignore SIGINT.
  env --default-signal=INT avrhil run lamp --verbose --json out.json > log 3>&- &
  started=$!
  eventually grep -q "RUN  lamp › a-long" log
  worker=$(pgrep --parent "$started")
}

is_gone() {
  [[ $(ps -o stat= -p "$1") != [RSD]* ]]
}

@test "a worker that dies costs one scenario, and the results keep their order" {
  start_long_run
  kill -KILL "$worker"
  wait "$started" || ended=$?
  unset started
  [[ $ended == 2 ]]
  json_is out.json '[.scenarios[].status]' '["error","passed","passed","passed"]'
  grep -q "killed by signal 9" out.json
}

@test "an interrupted or killed run leaves no worker, and the old report whole" {
  echo old > out.json
  for signal in INT TERM KILL; do
    rm -f log
    start_long_run
    kill "-$signal" "$started"
    wait "$started" || ended=$?
    unset started
    [[ $ended == $((128 + $(kill -l "$signal"))) ]]
    eventually is_gone "$worker"
  done
  [[ $(< out.json) == old ]]
  [[ -z $(find . -name '*.tmp') ]]
}
