#!/usr/bin/env bats
# Devices written in Lua: on every bus, with every kind of mistake, and under each command.

load ../../support/common

FIRMWARE=$BUILD_DIR/tests/firmware/buses/controller.elf

# device TABLE [KEYS]: a board with that device, whose table starts on line 2 of part.lua.
device() {
  printf -- '-- A device.\nreturn {%s}\n' "$1" > part.lua
  printf 'board = "uno"\n[device]\npart = { script = "part.lua"%s }\n' "${2:+, $2}" > board.toml
  cat > try.lua << 'END'
scenario("try", function()
  pcall(function()
    serial.send "r48 1\ns0 1\n"
    wait "20ms"
  end)
  expect.equal(now() > 0, true)
end)
END
}

# mistake TABLE KEYS TEXT...
mistake() {
  device "$1" "$2"
  run -2 avrhil run . --firmware "$FIRMWARE" --max-lua-instructions 3000000
  output_has "${@:3}"
}

@test "each bus, pins, timers and power, with and without fast-forward" {
  run avrhil run "$BATS_TEST_DIRNAME/suite" --firmware "$FIRMWARE" --json fast.json --html report.html
  run -0 jq --raw-output --argjson quiet true --from-file "$SOURCE_DIR/tests/support/surprises.jq" fast.json
  echo "$output"
  [[ -z $output ]]
  jq --exit-status 'any(.scenarios[]; .log == "device.modem: heard\thello.\n")' fast.json
  iconv --from-code utf-8 --to-code utf-8 report.html > /dev/null

  run avrhil run "$BATS_TEST_DIRNAME/suite" --firmware "$FIRMWARE" --json plain.json --no-fast-forward
  diff <(jq '.scenarios[].trace_digest' fast.json) <(jq '.scenarios[].trace_digest' plain.json)
}

@test "the examples pass with no warning" {
  AVRHIL_CACHE_DIR=cache run -0 avrhil run "$SOURCE_DIR/examples/devices" --strict
  output_has "4 passed"
}

@test "a device's file is no scenario file" {
  device ""
  run -0 avrhil run . --firmware "$FIRMWARE"
  run -0 avrhil run part.lua try.lua --firmware "$FIRMWARE"
  rm try.lua
  run -2 avrhil run . --firmware "$FIRMWARE"
  output_has "part.lua" "no scenario"
}

@test "a mistake in the table is refused with its line" {
  mistake $'\n pins = {,}' "" "part.lua:3:"
  mistake $'\n\n on_contrl = print' "" "part.lua:4:" '"on_contrl"' "on_control"
  mistake $'state = { read = 1 },\n i2c = {\n read = 5 }' "" "part.lua:4:" "must be a function"
  mistake $'\n controls = { a = { default = 9, max = 5 } }' "" "part.lua:3:" "default must be from"
  mistake $'controls = { "a" }' "" "part.lua:2:" "needs a name"
  mistake $'state = { limit = 1 },\n readings = { "limt" }' "" "part.lua:3:" '"limt"' "has limit"
  mistake $'\n pins = { "a b" }' "" "part.lua:3:" "no name"
  mistake $'spi = {},\n pins = { "cs" }' "" "part.lua:3:" 'cannot be named "cs"'
  mistake $'} and 5 or {' "" "part.lua:" "must return a table"
  mistake $'\n state = (function() while true do end end)()' "" "part.lua:3:" "endless loop"
}

@test "a mistake in the wiring is refused with its line" {
  mistake 'i2c = {}' "" "board.toml:3:" '"address" is missing'
  mistake 'spi = {}' "" "board.toml:3:" '"cs" is missing'
  mistake 'uart = {}' "baud = 9600" "board.toml:3:" '"rx" or "tx" is missing'
  mistake 'pins = { "alert" }' "alrt = 2" "board.toml:3:" "alrt" "alert"
  mistake 'controls = { a = { max = 5 } }' "a = 6" "board.toml:3:" "5"
  rm part.lua
  run -2 avrhil run . --firmware "$FIRMWARE"
  output_has "board.toml:3:" "part.lua"
}

@test "a mistake in a function is an error with its line, whatever the scenario catches" {
  local at="address = 0x48"
  mistake $'i2c = { read = function(self)\n return self.no + 1 end }' "$at" "part.lua:3" "'no'"
  mistake $'i2c = {\n read = function() return 256 end }' "$at" "part.lua:3" "0 to 255, not 256"
  mistake $'i2c = {\n read = function() end }' "$at" "part.lua:3" "not nil"
  mistake $'spi = { exchange = function()\n while true do pcall(error) end end }' "cs = 10" \
    "part.lua:3" "endless loop"
  mistake $'spi = { select = function(self)\n self:drive("a", "low") end }' "cs = 10" \
    "part.lua:3" 'no pin "a"'
  mistake $'pins = { "a" }, on_start = function(self)\n self.drive("a", "low") end' "" \
    "part.lua:3" "colon"
  mistake $'pins = { "a" }, on_start = function(self)\n self:drive("a", 6) end' "" \
    "part.lua:3" "volts from 0 to 5"
  mistake $'on_start = function()\n io.open "x" end' "" "part.lua:3" "pure libraries"
  mistake $'on_start = function()\n coroutine.wrap(print) end' "" "part.lua:3" "coroutines"
  mistake $'state = { a = 1 }, readings = { "a" },\n on_start = function(self) self.a = {} end' "" \
    "part.lua:3" "not a table"
}

@test "a slip that would leave a device quiet is told" {
  mistake $'on_start = function(self)\n self:after(1, "a") end' "" "part.lua:3" "on_timer"
  device 'pins = { "a" }, state = { powered = false }, readings = { "powered" },
    on_start = function(self) self.powered = nil; self.powered = 1; self.powerd = true; self:drive("a", 1) end'
  run -0 avrhil run . --firmware "$FIRMWARE"
  output_has 'the field "powerd"' 'drives "a" to 1 V'
  [[ $output != *'field "powered"'* ]]
}

@test "each limit of a device is an error with its line" {
  local start='on_start = function(self) self:after(1, "t") end,'
  mistake "$start"$'\n on_timer = function(self) self:after(0, "t") end' "" \
    "part.lua:3" "more than 10000 times"
  mistake $'on_timer = print, on_start = function(self)\n for n = 1, 101 do self:after(1, n) end end' "" \
    "part.lua:3" "more than 100 timers"
  mistake $'uart = {}, on_start = function(self)\n self:send(("x"):rep(65537)) end' "rx = 4" \
    "part.lua:3" "more than 65536 bytes"
  device $'on_start = function(self)\n self.a = ("x"):rep(3e6) end'
  run -2 avrhil run . --firmware "$FIRMWARE" --max-lua-bytes 2000000
  output_has "part.lua:2" "--max-lua-bytes"
}

@test "a mistake in on_control is the device's, and not the scenario's" {
  device $'controls = { a = {} }, on_control = function()\n error "broken" end'
  echo 'scenario("try", function() pcall(device.part.set, device.part, { a = 1 }) end)' > try.lua
  run -2 avrhil run . --firmware "$FIRMWARE" --json results.json
  output_has "part.lua:3" "error     broken"
}

@test "a device with several buses is on those whose keys are given" {
  device 'i2c = { address = 0x48, read = function() return 0x12 end },
    spi = { select = function() return 0x34 end }' "cs = 10"
  printf '%s\n' 'scenario("try", function()' 'serial.send "r48 1\ns0 1\n"' \
    'serial.expect "=;\n= 34;"' 'end)' > try.lua
  run -0 avrhil run . --firmware "$FIRMWARE"
  sed -i 's/cs = 10/cs = 10, address = 0x48/' board.toml
  sed -i 's/=;/= 12;/' try.lua
  run -0 avrhil run . --firmware "$FIRMWARE"
}

@test "a diagram's chip takes its attributes, and YAML sets its controls" {
  cp "$SOURCE_DIR/examples/devices/thermostat/devices/thermometer.lua" heat.chip.lua
  cat > diagram.json << 'END'
{ "version": 1,
  "parts": [{ "type": "wokwi-arduino-uno", "id": "uno" },
    { "type": "chip-heat", "id": "chip1", "attrs": { "address": "0x48", "temperature": "33" } }],
  "connections": [["chip1:SDA", "uno:A4"], ["chip1:SCL", "uno:A5"], ["chip1:ALERT", "uno:2"]] }
END
  cat > heat.test.yaml << 'END'
name: heat
version: 1
steps:
  - write-serial: "r48 1\np2\n"
  - wait-serial: "= 21;"
  - wait-serial: "= 01;"
  - set-control: { part-id: chip1, control: temperature, value: 90 }
  - write-serial: "p2\n"
  - wait-serial: "= 00;"
END
  run -0 avrhil run . --firmware "$FIRMWARE" --strict

  sed -i 's/"address": "0x48", //' diagram.json
  run -2 avrhil run . --firmware "$FIRMWARE"
  output_has "diagram.json:3" '"address"'
  rm heat.chip.lua
  run -2 avrhil run . --firmware "$FIRMWARE"
  output_has "diagram.json:3" "heat.chip.lua"
}

@test "grade judges again when a device changes, and its mistake is no student's zero" {
  mkdir suite class
  cp "$FIRMWARE" class/ada.elf
  (cd suite && mkdir lib && echo 'return 0x12' > lib/answer.lua &&
    device 'i2c = { read = function() return (require "answer") end }' "address = 0x48" &&
    mkdir parts && mv lib part.lua parts && sed -i 's|part.lua|parts/part.lua|' board.toml &&
    printf '%s\n' 'scenario("try", function()' 'serial.send "r48 1\n"' 'serial.expect "12"' 'end)' \
      > try.lua)
  graded() {
    AVRHIL_CACHE_DIR=cache run avrhil grade suite class --out marks
    run -0 jq --compact-output '.submissions[0] | [.status, (.score | numbers += 0)]' marks/grades.json
    [[ $output == "$1" ]]
  }
  graded '["passed",1]'
  echo 'return 0x13' > suite/parts/lib/answer.lua
  graded '["failed",0]'
  sed -i 's/(require "answer")/0x12/' suite/parts/part.lua
  graded '["passed",1]'
  sed -i 's/0x12/nil + 1/' suite/parts/part.lua
  graded '["error",null]'
  grep -q "part.lua:2" marks/grades.json
}

@test "a device runs under play, where its mistake ends the run" {
  device 'i2c = { read = function() return 0x12 end },
    spi = { select = function() error "broken" end }' "address = 0x48, cs = 10"
  run -0 avrhil play . --firmware "$FIRMWARE" --speed max <<< "r48 1"
  output_has "= 12;"
  run -2 avrhil play . --firmware "$FIRMWARE" --speed max <<< "s0 1"
  output_has "part.lua:3: broken"
}
