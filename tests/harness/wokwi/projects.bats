#!/usr/bin/env bats
# Wokwi projects, run as they are.
load ../../support/common
load project

export AVRHIL_CACHE_DIR=$BATS_FILE_TMPDIR/cache

@test "projects for the Uno, the Nano and the Mega pass" {
  project uno-breadboard
  project nano
  project mega
  echo 'default_fqbn: arduino:avr:uno' >uno-breadboard/sketch.yaml
  run -0 avrhil run . --json results.json
  [ "$(jq -c '[.scenarios[] | .suite + " " + .status]' results.json)" = \
    '["mega passed","nano passed","uno-breadboard passed","uno-breadboard passed"]' ]
}

@test "a lamp on the wrong pin fails at its step" {
  project uno-breadboard _wrong
  run -1 avrhil run uno-breadboard
  output_has 'lamp.test.yaml:16' 'lamp:A to be 1' 'floating' 'the lamp is lit' \
    'avrhil run uno-breadboard/lamp.test.yaml'
}

@test "one colour LED too many fails the screenshot" {
  project nano _wrong
  run -1 avrhil run nano/test/level.yml
  output_has '64 of 256 pixels differ' 'x 16, y 0, is #ff8000, not #000000'
}

@test "a wrong character on the LCD fails the screenshot" {
  project mega _wrong
  run -1 avrhil run mega
  output_has 'the character at row 1, column 7 differs'
}

@test "a saved screenshot matches later, and only a picture of its size" {
  project mega
  steps mega/save.yaml 'wait-serial: jumper' 'take-screenshot: {part-id: lcd, save-to: new/a.png}' \
    'take-screenshot: {part-id: lcd, compare-with: new/a.png}'
  run -0 avrhil run mega --scenario save.yaml
  cp "$SOURCE_DIR/tests/harness/wokwi/fixtures/nano/test/two-lit.png" mega/code.png
  run -1 avrhil run mega --scenario code.test.yaml
  output_has '213x44 pixels, and the file is 32x8'
  rm mega/code.png
  run -2 avrhil run mega --scenario code.test.yaml
  output_has 'code.test.yaml:12' 'code.png: no such file'
}

@test "wait-serial matches part of a line or a number, once, and in its own letter case" {
  project uno-breadboard
  cd uno-breadboard
  steps part.yaml 'write-serial: k' "wait-serial: 'ob: 2'" "wait-serial: '56'"
  run -0 avrhil run part.yaml
  steps twice.yaml 'wait-serial: ready' 'wait-serial: ready'
  run -1 avrhil run twice.yaml --timeout 50
  output_has 'twice.yaml:5' 'before the timeout at 50 ms'
  steps case.yaml 'wait-serial: Lamp Ready'
  run -1 avrhil run case.yaml --timeout 50
  output_has '"Lamp ready, 20 °C"'
}

@test "text that came during a delay is not waited for, and the failure says so" {
  project uno-breadboard
  steps uno-breadboard/late.yaml 'delay: 20ms' 'wait-serial: ready'
  run -1 avrhil run uno-breadboard --scenario late.yaml --timeout 50
  output_has 'before this step began'
}

@test "expect-pin reads once, at that instant, even on a wave that nothing is wired to" {
  project uno-breadboard
  cd uno-breadboard
  steps wave.yaml 'write-serial: w' 'delay: 10.2ms' 'expect-pin: {part-id: uno, pin: 9, value: 1}' \
    'delay: 1.02ms' 'expect-pin: {part-id: uno, pin: 9, value: 0}'
  run -0 avrhil run wave.yaml
  steps soon.yaml 'wait-serial: ready' 'set-control: {part-id: btn1, control: pressed, value: 1}' \
    'expect-pin: {part-id: lamp, pin: A, value: 1}'
  run -1 avrhil run soon.yaml
}

@test "a delay past the timeout fails, and --timeout 0 lifts it" {
  project uno-breadboard
  steps uno-breadboard/long.yaml 'wait-serial: ready' 'write-serial: h' 'delay: 31s'
  run -1 avrhil run uno-breadboard --scenario long.yaml
  output_has 'the delay 31 s to end before the timeout at 30 s'
  run -0 avrhil run uno-breadboard --scenario long.yaml --timeout 0
}

@test "a step that names what the board lacks is an error, even after a step that fails" {
  project uno-breadboard
  cd uno-breadboard
  refused() {
    steps bad.yaml 'wait-serial: never' "$1"
    run -2 avrhil run bad.yaml
    output_has 'bad.yaml:5' "$2"
  }
  refused 'set-control: {part-id: btn2, control: pressed, value: 1}' 'this board has btn1, knob'
  refused 'set-control: {part-id: btn1, control: down, value: 1}' 'it has pressed'
  refused 'set-control: {part-id: knob, control: position, value: 512}' 'takes 0 to 1, not 512'
  refused 'expect-pin: {part-id: lamp, pin: K, value: 1}' 'it has A, C'
  refused 'take-screenshot: {part-id: lamp, save-to: a.png}' 'that has a screen'
  refused 'expect-chip-output: hello' 'no step "expect-chip-output"'
}

@test "a scenario that checks nothing, and a project with none, cannot be judged" {
  project uno-breadboard
  rm uno-breadboard/*.yaml
  run -2 avrhil run uno-breadboard
  output_has '--expect-text'
  steps uno-breadboard/idle.yaml 'delay: 1ms'
  run -2 avrhil run uno-breadboard
}

@test "a firmware fault fails a scenario unless it is allowed" {
  project uno-breadboard
  cd uno-breadboard
  steps again.yaml 'wait-serial: "C\r\n"' 'write-serial: r' 'wait-serial: ready'
  run -1 avrhil run again.yaml
  output_has 'allow: [restart]'
  echo 'allow: [restart]' >>again.yaml
  run -0 avrhil run again.yaml
}

@test "scenarios may share a name" {
  project uno-breadboard
  cp uno-breadboard/knob.test.yaml uno-breadboard/copy.test.yaml
  run -0 avrhil run uno-breadboard --list
  output_has 'asked (uno-breadboard/copy.test.yaml)' 'asked (uno-breadboard/knob.test.yaml)'
}

@test "--expect-text and --fail-text judge a project by its lines" {
  project uno-breadboard _wrong
  run -0 avrhil run uno-breadboard --expect-text '20 °C' --fail-text ERROR
  run -1 avrhil run uno-breadboard --expect-text 'Hello' --timeout 50
  output_has 'avrhil run uno-breadboard --seed 1 --timeout 50 --expect-text Hello'
  run -1 avrhil run uno-breadboard --expect-text ready --fail-text Lamp
  output_has 'no line with "Lamp"'
  run -1 avrhil run uno-breadboard --fail-text ERROR --timeout 50
  output_has '--timeout-exit-code 0'
  run -0 avrhil run uno-breadboard --fail-text ERROR --timeout 50 --timeout-exit-code 0
  run -2 avrhil run uno-breadboard --expect-text Hello --timeout-exit-code 0
}

@test "a scenario and the flags' texts must all hold" {
  project uno-breadboard
  cd uno-breadboard
  run -0 avrhil run --scenario knob.test.yaml --expect-text ready
  run -1 avrhil run --scenario knob.test.yaml --expect-text Hello --timeout 50
  steps never.yaml 'wait-serial: never'
  run -1 avrhil run --scenario never.yaml --expect-text ready --timeout 50
  steps error.yaml 'write-serial: e' 'wait-serial: line end'
  run -1 avrhil run --scenario error.yaml --fail-text ERROR
  run -1 avrhil run --scenario error.yaml --expect-text ERROR --timeout 50
  output_has 'that line never ended'
}

@test "--serial-log-file keeps the exact bytes, of a failed run too" {
  project uno-breadboard
  steps uno-breadboard/raw.yaml 'write-serial: [255]' 'wait-serial: never'
  run -1 avrhil run uno-breadboard --scenario raw.yaml --timeout 50 --serial-log-file out/serial.log
  printf 'Lamp ready, 20 °C\r\n\xff' | cmp - out/serial.log
}

@test "--vcd-file and the screenshot flags write their files" {
  project nano
  run -0 avrhil run nano --scenario test/level.yml --vcd-file run.vcd \
    --screenshot-part strip --screenshot-time 200 --screenshot-file strip.png
  grep -q 'enddefinitions' run.vcd
  mv strip.png nano/test/two-lit.png
  run -0 avrhil run nano
}

@test "--elf needs no wokwi.toml, and --diagram-file is relative to the project" {
  project uno-breadboard
  mkdir uno-breadboard/boards
  mv uno-breadboard/diagram.json uno-breadboard/boards/uno.json
  run -0 avrhil run uno-breadboard --diagram-file boards/uno.json
  rm uno-breadboard/wokwi.toml
  run -2 avrhil run uno-breadboard --diagram-file boards/uno.json
  output_has '--firmware FILE'
  run -0 avrhil run uno-breadboard --diagram-file boards/uno.json \
    --elf uno-breadboard/build/sketch.elf
}

@test "wokwi.toml's firmware runs, not an ELF left from another build" {
  project uno-breadboard _wrong
  cp "$BUILD_DIR/tests/firmware/wokwi/uno_breadboard.elf" uno-breadboard/build/sketch.elf
  run -1 avrhil run uno-breadboard
  rm uno-breadboard/build/sketch.hex
  run -2 avrhil run uno-breadboard
  output_has 'wokwi.toml:3' 'sketch.hex: no such file'
}

@test "the sketch beside a diagram is built whatever its name, and in place of a missing image" {
  mkdir lamp
  echo '{"version": 1, "parts": [{"type": "wokwi-arduino-uno", "id": "uno"}], "connections": []}' \
    >lamp/diagram.json
  echo 'void setup() { Serial.begin(9600); Serial.println("ready"); } void loop() {}' >lamp/any.ino
  run -0 avrhil run lamp --expect-text ready
  printf '[wokwi]\nversion = 1\nfirmware = "build/any.hex"\n' >lamp/wokwi.toml
  run -0 avrhil run lamp --expect-text ready
  output_has 'wokwi.toml:3' 'any.hex is not there, so the sources beside the diagram are built'
}

@test "a project within a project does not lend it its program, unless there is no other" {
  mkdir -p lamp/sketch lamp/sample/src
  echo '{"version": 1, "parts": [{"type": "wokwi-arduino-uno", "id": "uno"}], "connections": []}' |
    tee lamp/diagram.json >lamp/sample/diagram.json
  printf '[wokwi]\nversion = 1\nfirmware = ".pio/build/uno/firmware.hex"\n' |
    tee lamp/wokwi.toml >lamp/sample/wokwi.toml
  printf '[env:uno]\nplatform = atmelavr\nboard = uno\nframework = arduino\n' \
    >lamp/sample/platformio.ini
  echo 'void setup() { Serial.begin(9600); Serial.println("own"); } void loop() {}' \
    >lamp/sketch/sketch.ino
  sed s/own/sample/ lamp/sketch/sketch.ino >lamp/sample/src/sample.ino
  run -0 avrhil run lamp --expect-text own --timeout 100
  rm -r lamp/sketch
  run -0 avrhil run lamp --expect-text sample --timeout 100
}

@test "Lua scenarios name a diagram's parts by id, beside it or through --board" {
  project uno-breadboard
  cat >lamp.lua <<'LUA'
scenario("a press lights the lamp", function()
  button.btn1:press()
  led.lamp:expect_on()
end)
LUA
  run -0 avrhil run lamp.lua --board uno-breadboard/diagram.json
  mv lamp.lua uno-breadboard
  run -0 avrhil run uno-breadboard --json results.json
  [ "$(jq '.scenarios | length' results.json)" = 3 ]
  run -2 avrhil run uno-breadboard/lamp.lua --fail-text ERROR
}

@test "a project may have a board.toml for its Lua and a diagram for its YAML" {
  project uno-breadboard
  cd uno-breadboard
  printf 'firmware = "build/sketch.elf"\n[led]\nyellow = 8\n' >board.toml
  echo 'scenario("dark at first", function() led.yellow:expect_steady("10ms") end)' >dark.lua
  run -0 avrhil run --json results.json
  [ "$(jq '.scenarios | length' results.json)" = 3 ]
}
