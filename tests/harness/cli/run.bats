#!/usr/bin/env bats
# avrhil run: finding and choosing scenarios, and what it says of them.
load lamp

@test "a passing suite exits 0, with a line for each scenario and a summary" {
  run -0 avrhil run lamp
  [[ ${lines[0]} == "PASS lamp › it greets   (seed 1, 0.0"* ]]
  [[ ${lines[1]} == "PASS lamp › the switch lights the lamp "* ]]
  [[ ${lines[3]} == "3 passed; 4 of 4 points "* ]]
}

@test "a failure exits 1, with its line, what was expected and where the firmware was" {
  run -1 avrhil run lamp --firmware broken.elf --seed 7
  output_has "FAIL lamp › the switch lights the lamp   (seed 7, at 0.050 s)

  lamp/switch.lua:3
  > led.lamp:expect_on { within = \"50ms\" }

  expected  " "
  firmware  " "lamp.c:" "2 passed, 1 failed; 2 of 4 points"
}

@test "the rerun command runs that scenario alone, however things are named" {
  mv lamp "l'été \$HOME"
  mv broken.elf "my broken.elf"
  cp "l'été \$HOME/board.toml" "other board.toml"
  cat > "l'été \$HOME/names.lua" << 'END'
for _, name in ipairs { "-a", "-a `b` 'c' \"d\"", "tab\there\27", "[x,y]" } do
  scenario(name, function() serial.expect("never", { within = 1 }) end)
end
END
  run -1 avrhil run "l'été \$HOME" --firmware "my broken.elf" --board "other board.toml" \
    --seed 9 --json all.json
  failures='[.scenarios[] | select(.status == "failed")]'
  json_is all.json "$failures | length" 5
  for index in 0 1 2 3 4; do
    run -1 bash -c "$(jq -r "${failures}[$index].rerun" all.json) --json one.json"
    json_is one.json '[.scenarios[] | [.name, .seed, .trace_digest]]' \
      "$(jq -c "[${failures}[$index] | [.name, 9, .trace_digest]]" all.json)"
  done
}

@test "a path is a file, a suite or a folder of suites, and none runs twice" {
  mkdir -p all/left all/right/.hidden
  cp -r lamp all/left/tests
  cp -r lamp all/right/tests
  cp -r lamp all/right/.hidden
  ln -s .. all/left/loop
  echo 'return {}' > all/editor.lua
  run -0 avrhil run all lamp/greeting.lua ./lamp/greeting.lua --json out.json
  json_is out.json '[.scenarios[].suite] | group_by(.) | map([.[0], length])' \
    '[["lamp",1],["left/tests",3],["right/tests",3]]'
  cd lamp
  run -0 avrhil run
  output_has "3 passed"
}

@test "--filter, --name and --tag choose scenarios, and --list needs no firmware" {
  rm lamp/lamp.elf
  run -0 avrhil run lamp --list --filter "THE LAMP"
  [[ ${#lines[@]} == 2 ]]
  [[ ${lines[0]} == "lamp › the switch lights the lamp   lamp/switch.lua:1   [lamp]" ]]
  run -0 avrhil run --tag serial --tag lamp --list lamp
  [[ ${#lines[@]} == 3 ]]
  run -0 avrhil run lamp --list --tag lamp --name "the lamp starts dark"
  [[ ${#lines[@]} == 1 ]]
}

@test "points are earned only with every seed, and a pinned seed runs once" {
  add_scenario chance 'wait(1); expect.that(math.random(2) == 1)' 'points = 5'
  add_scenario pinned 'serial.expect "ready"' 'seed = 77'
  run -1 avrhil run lamp/chance.lua lamp/pinned.lua --seed 3 --seeds 12 --json out.json
  json_is out.json '[.scenarios[].seed]' '[3,4,5,6,7,8,9,10,11,12,13,14,77]'
  json_is out.json '.scenarios[:12] | [(map(.status) | unique), (map(.points) | unique)]' \
    '[["failed","passed"],[0]]'
  output_has "1 of 6 points"
}

@test "results and their order are the same for any jobs, format and fast-forward" {
  add_scenario a-slow 'wait "300ms"; serial.send "a"; serial.match "adc \\d+"'
  avrhil run lamp --seeds 3 --jobs 1 --json one.json
  avrhil run lamp --seeds 3 --jobs 4 --json four.json --firmware "$IMAGES/lamp.hex"
  avrhil run lamp --seeds 3 --no-fast-forward --json plain.json
  digests='[.scenarios[] | [.name, .seed, .trace_digest]]'
  json_is four.json "$digests" "$(jq -c "$digests" one.json)"
  json_is plain.json "$digests" "$(jq -c "$digests" one.json)"
  json_is one.json '[.scenarios[:3][].trace_digest] | unique | length' 3
}

@test "a skipped scenario gives its reason, and a run of nothing else is not green" {
  add_scenario later 'error "ran"' 'skip = "no sensor yet"'
  run -0 avrhil run lamp
  output_has "SKIP lamp › later   (no sensor yet)" "3 passed, 1 skipped"
  refused "every chosen scenario is skipped" -- run lamp/later.lua
}

@test "a fault fails the scenario, and a warning is shown with a pass" {
  add_scenario jumps 'serial.send "j"; serial.expect_no("never", "20ms")'
  run -1 avrhil run lamp/jumps.lua
  output_has "address 0"
  sed -i 's/^switch = .*/floating = "D4"/' lamp/board.toml
  add_scenario floats 'serial.send "d"; serial.expect "d4"'
  run -0 avrhil run lamp/floats.lua
  output_has "  warning   " "D4"
}

@test "a terminal gets colour and a progress line; NO_COLOR and a pipe get no colour" {
  run -0 on_terminal "env -u NO_COLOR avrhil run lamp"
  output_has $'\e[32mPASS' "] 1/3"
  run -0 on_terminal "NO_COLOR=1 avrhil run lamp"
  [[ $output != *$'\e[32m'* ]]
  run -0 avrhil run lamp
  [[ $output != *$'\e'* ]]
}

@test "--quiet leaves out the passes" {
  run -1 avrhil run lamp --quiet --firmware broken.elf
  [[ $output == FAIL* && $output != *PASS* ]]
}

@test "--verbose tells the story in order, and changes nothing in it" {
  add_scenario story 'button.switch:press(); serial.send "b"
  buzzer.main:expect_tone(1000); wait(99)'
  run -0 avrhil run lamp/story.lua --verbose --json verbose.json
  [[ $output == *'serial out  "lamp ready\r\n"'*'led lamp    off'*'serial in   "b"'* ]]
  [[ $output == *'serial in   "b"'*'buzzer main 99'?' Hz'*'ends after'*PASS* ]]
  output_has "led lamp    on" "lamp/story.lua:2"
  grep -E '^ +[0-9.]+ s ' <<< "$output" | LC_ALL=C sort --check --stable --numeric-sort
  avrhil run lamp/story.lua --json plain.json
  json_is verbose.json '.scenarios[0].trace_digest' "$(jq '.scenarios[0].trace_digest' plain.json)"
}

@test "--watch runs again when the image or a script changes, and outlives an error" {
  avrhil run lamp --watch --json lamp/out.json > log 2>&1 3>&- &
  # shellcheck disable=SC2034  # for teardown
  started=$!
  has_run() { [[ $(grep -c "Watching for changes" log) == "$1" ]]; }
  eventually has_run 1
  cp broken.elf new.elf
  mv new.elf lamp/lamp.elf
  eventually has_run 2
  echo 'scenario(' > new.txt
  mv new.txt lamp/new.lua
  eventually has_run 3
  rm lamp/new.lua
  eventually has_run 4
  run cat log
  [[ $output == *"3 passed"*"lamp/lamp.elf changed"*"1 failed"*"error: lamp/new.lua"*"1 failed"* ]]
}

sweep() {
  add_scenario sweep "power.cut_during(function() serial.send '$1' end)
  serial.send 'r'; serial.expect('record whole', { within = '50ms' })" 'power_cuts = true'
}

@test "a power-cut sweep passes a safe save, having cut each write three ways" {
  sweep s
  run -0 avrhil run lamp/sweep.lua
  output_has "9 power cuts"
}

@test "a power-cut sweep catches a naive save, and names the cut that reruns alone" {
  sweep n
  run -1 avrhil run lamp/sweep.lua --json out.json
  output_has "during EEPROM write 1" "record torn" \
    "rerun     avrhil run lamp/sweep.lua --seed 1 --power-cut 1:during"
  run -1 avrhil run lamp/sweep.lua --power-cut 1:during --json one.json
  json_is one.json '.scenarios[0].trace_digest' "$(jq '.scenarios[0].trace_digest' out.json)"
  run -0 avrhil run lamp/sweep.lua --power-cut 2:after
}

@test "a sweep that meets no write, and a cut that is not there, are errors" {
  sweep b
  refused "EEPROM" -- run lamp/sweep.lua
  sweep n
  refused "write 3" -- run lamp/sweep.lua --power-cut 3:before
  refused "1:sometime" -- run lamp/sweep.lua --power-cut 1:sometime
  refused "power_cuts = true" -- run lamp/greeting.lua --power-cut 1:before
}
