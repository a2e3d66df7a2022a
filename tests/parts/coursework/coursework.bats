#!/usr/bin/env bats
# Each folder is a suite for the sketch of its name. A scenario must pass, unless its name ends in
# "[failed: TEXT]" or "[error: TEXT]": then it must end that way, and say TEXT. Fast-forward must not
# move one event.

load ../../support/common

# judge FOLDER [SKETCH [FLAGS OF JQ]]
judge() {
  run avrhil run "$BATS_TEST_DIRNAME/$1" --json results.json \
    --firmware "$BUILD_DIR/tests/firmware/coursework/${2:-$1}.elf"
  jq --exit-status '.scenarios | length > 0' results.json
  local surprises
  surprises=$(jq --raw-output "${@:3}" \
    --from-file "$SOURCE_DIR/tests/support/surprises.jq" results.json)
  echo "$surprises"
  [[ -z $surprises ]]

  run avrhil run "$BATS_TEST_DIRNAME/$1" --json plain.json --no-fast-forward \
    --firmware "$BUILD_DIR/tests/firmware/coursework/${2:-$1}.elf"
  diff <(jq '.scenarios[].trace_digest' results.json) <(jq '.scenarios[].trace_digest' plain.json)
}

# refused TABLE ENTRY MESSAGE
refused() {
  printf 'board = "uno"\n[%s]\n%s\n' "$1" "$2" > board.toml
  echo 'scenario("idle", function() serial.expect_no("x", 1) end)' > idle.lua
  run -2 avrhil run . --firmware "$BUILD_DIR/tests/firmware/coursework/inputs.elf"
  output_has "board.toml:" "$3"
}

@test "HD44780 and PCF8574" {
  judge lcd
}

@test "RGB LED, servo and WS2812" {
  judge lights
}

@test "7-segment displays and 74HC595" {
  judge digits
}

@test "SSD1306" {
  judge oled
}

@test "a PAL television" {
  judge tv
}

@test "keypad, switch, potentiometer, joystick, HC-SR04, DHT and bare pin" {
  judge inputs
}

@test "photoresistor, thermistor, PIR, HX711, 74HC165, gates and MPU-6050" {
  judge sensors
}

@test "resistors, and the bare sensors and potentiometers between them" {
  judge resistors sensors --argjson quiet true
  refused resistor 'a = { pins = ["5V", "A0"] }' '"ohms" is missing'
  refused resistor 'a = { pins = ["5V", "A0"], ohms = "red" }' "a resistance such as"
  refused resistor 'a = { pins = ["A0", "a0"], ohms = 1 }' "A0 is in the list twice"
  refused resistor 'a = { pins = ["A0", "node.tpa"], ohms = 1 }' '"node.tpa" must join'
  refused resistor "$(seq -f 'r%g = { pins = [2, 3], ohms = 1 }' 257)" "at most 256 resistors"
  refused led 'a = "5V"' 'no pin "5V"'
}

@test "TM1637, MAX7219, ILI9341 and FT6206" {
  judge panels panels --argjson quiet true
}

@test "stepper motors, A4988, DC motors and L293D" {
  judge motors motors --argjson quiet true
}

@test "IR receiver and rotary encoder" {
  judge hands hands --argjson quiet true
}

@test "SD cards, 24C EEPROMs, MCP23008 and its LCD backpack" {
  judge storage storage --argjson quiet true
}

@test "a relay, and the calls that every part with readings has" {
  judge relay
}

@test "a relay works in a diagram, from YAML and from Lua" {
  cat > diagram.json <<'END'
{"version": 1, "parts": [{"type": "wokwi-arduino-uno", "id": "uno"},
  {"type": "wokwi-relay-module", "id": "fan", "attrs": {"transistor": "pnp"}}],
 "connections": [["uno:7", "fan:IN"], ["fan:COM", "uno:5V"], ["fan:NO", "uno:2"],
  ["fan:NC", "uno:3"]]}
END
  cat > fan.yaml <<'END'
name: a stuck relay
version: 1
steps:
  - set-control: {part-id: fan, control: stuck, value: 1}
  - write-serial: "l7\n"
  - wait-serial: done
  - expect-pin: {part-id: uno, name: 3, value: 1}
  - set-control: {part-id: fan, control: stuck, value: 0}
  - delay: 1ms
  - expect-pin: {part-id: uno, name: 2, value: 1}
END
  printf '%s\n' 'scenario("on", function() serial.send "l7\n" relay.fan:expect { on = true } end)' > fan.lua
  run -0 avrhil run . --firmware "$BUILD_DIR/tests/firmware/coursework/relay.elf"
  output_has "2 passed"
}

@test "two parts of a diagram at one I2C address give a warning" {
  cat > diagram.json <<'END'
{"version": 1, "parts": [{"type": "wokwi-arduino-uno", "id": "uno"},
  {"type": "wokwi-ds1307", "id": "clock"}, {"type": "wokwi-mpu6050", "id": "imu"}],
 "connections": [["uno:A4", "clock:SDA"], ["uno:A4", "imu:SDA"]]}
END
  echo 'scenario("date", function()
    ds1307.clock:set { year = 2024, month = 2, day = 31 }
    ds1307.clock:expect { time = "2024-02-29 00:00:00" }
    wait(1)
  end)' > date.lua
  run -0 avrhil run . --firmware "$BUILD_DIR/tests/firmware/coursework/relay.elf"
  output_has 'I2C address 0x68 is taken by ds1307 "clock"' "day 31, which its month does not have"
}

@test "YAML finds a control among parts of one name, and beyond the end of its slider" {
  printf '[analog]\nkey = "A0"\n[ultrasonic]\nkey = 4\n' > board.toml
  printf '%s\n' 'name: far' 'version: 1' 'steps:' \
    '  - set-control: {part-id: key, control: distance, value: 500}' \
    '  - write-serial: "d2\n"' '  - wait-serial: done' > far.yaml
  run -0 avrhil run . --firmware "$BUILD_DIR/tests/firmware/coursework/relay.elf"
}

@test "a script keeps the name of a newer part for itself on a board without one" {
  printf '[pin]\nrelay = 7\n' > board.toml
  printf '%s\n' 'relay = relay or pin.relay
    scenario("own", function() serial.send "h7\n" relay:expect_high() end)' > own.lua
  run -0 avrhil run . --firmware "$BUILD_DIR/tests/firmware/coursework/relay.elf"
}

@test "a bare ATtiny85 takes the pin numbers of its Arduino cores" {
  printf 'mcu = "attiny85"\n[pin]\nport = { pin = "PB4", drive = "high" }\n' > board.toml
  printf '%s\n' 'number = 4' 'digital = "D4"' 'analog = "A2"' 'other = "A3"' >> board.toml
  echo 'scenario("one net", function()
    wait(0.01)
    for _, name in ipairs { "number", "digital", "analog" } do
      expect.equal(pin[name]:level(), "high")
    end
    expect.equal(pin.other:level(), "floating")
  end)' > same.lua
  echo 'int main(void) { for (;;) {} }' > idle.c
  run -0 avrhil run same.lua --firmware idle.c
}

@test "the reference and the Lua types are those that tools/describe-parts writes" {
  "$BUILD_DIR/tests/describe_parts" reference | diff - "$SOURCE_DIR/docs/part-reference.md"
  "$BUILD_DIR/tests/describe_parts" lua | diff - "$SOURCE_DIR/harness/script/definitions/catalogue.lua"
}

@test "each example of the reference is a board that loads" {
  echo 'scenario("idle", function() serial.expect_no("x", 1) end)' > idle.lua
  local table entry count=0
  while read -r table && read -r entry; do
    printf '%s\n%s\n' "$table" "$entry" > board.toml
    run -0 avrhil run . --firmware "$BUILD_DIR/tests/firmware/coursework/relay.elf"
    count=$((count + 1))
  done < <(sed -n '/^```toml/{n;N;p}' "$SOURCE_DIR/docs/part-reference.md")
  ((count >= 20))
}

@test "a part that cannot be wired so is refused with its line and the cause" {
  refused lcd 'a = { rs = 2, e = 3, data = [4, 5, 6, 7, 8] }' "4 pins (D4 to D7) or 8"
  refused lcd 'a = { rs = 2, e = 3, data = [4, 5, 6, 6] }' "D6"
  refused lcd 'a = { rs = 2, e = 3, data = [4, 5, 6, 7], address = 0x27 }' "either by I2C, or by rs, e and data"
  refused lcd 'a = { columns = 40, rows = 4 }' "must be from 1 to 2, not 4"
  refused lcd $'a = 0x27\nb = 0x27' "I2C address 0x27 is taken"
  refused oled 'a = { dc = 9, cs = 13 }' "cs is on D13, which is this chip's own sck pin"
  refused oled 'a = { height = 48 }' "64 or 32"
  refused st7789 'a = { dc = 9, height = 280 }' "240 or 320"
  refused potentiometer 'a = "D2"' "not an analog input"
  refused keypad 'a = { rows = [2, 3], columns = [4, 5], keys = ["a"] }' "must list 4 labels"
  refused neopixel 'a = { pin = 2, count = 2.5 }' "whole number"
  refused neopixel 'a = "b.dout"' "no pin"
  refused servo 'a = { pin = 9, min_pulse = "3ms" }' "longer than min_pulse"
  refused stepper 'a = { step = 2, dir = 3, microsteps = 3 }' "1, 2, 4, 8 or 16"
  refused stepper 'a = { step = 2, pins = [3, 4, 5, 6] }' "either by its coils, or by an A4988"
  refused i2c_eeprom 'a = { address = 0x51, model = "24c04" }' "its first must be 0x50"
  refused sd_card 'a = { cs = 4, folder = "none" }' "cannot read none"
  refused sd_card 'a = { cs = 4, image = "board.toml" }' "is no image of a card"
  refused sd_card 'a = { cs = 4, image = "a", folder = "b" }' "only one of"
  refused dht 'a = { pin = 2, model = "dht33" }' "dht22, dht11"
}
