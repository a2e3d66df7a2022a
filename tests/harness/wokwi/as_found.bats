#!/usr/bin/env bats
# Projects as people leave them: with loose wires, spare files, and sources in other folders.

load ../../support/common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export AVRHIL_CACHE_DIR=$BATS_FILE_TMPDIR/cache
}

# diagram FOLDER [MORE PARTS] [CONNECTIONS]
diagram() {
  mkdir -p "$1"
  printf '{"parts": [{"type": "wokwi-%s", "id": "chip"}%s],\n"connections": [%s]}' \
    "${BOARD:-arduino-uno}" "${2:+, $2}" "${3:-}" >"$1/diagram.json"
}

# sketch FILE WORD: a program that prints the word.
sketch() {
  mkdir -p "$(dirname "$1")"
  echo "void setup() { Serial.begin(9600); Serial.println(\"$2\"); } void loop() {}" >"$1"
}

# names_image FOLDER PATH
names_image() {
  printf '[wokwi]\nversion = 1\nfirmware = "%s"\n' "$2" >"$1/wokwi.toml"
}

@test "a loose wire, a harmless short and a spare part are warnings, which --strict fails" {
  diagram . '{"type": "wokwi-7segment", "id": "digit"}, {"type": "wokwi-toaster", "id": "spare"},
    {"type": "wokwi-arduino-nano", "id": "old"}' \
    '["digit:Z", "chip:2"], ["digit:COM.1", "chip:5V"], ["digit:COM.2", "chip:GND.1"]'
  sketch sketch.ino ready
  run -0 avrhil run . --expect-text ready
  output_has 'diagram.json:3' 'has no pin "Z"' 'it joins GND to VCC' \
    'wokwi-toaster "spare" has no wire and no model' '"old" has no wire'
  run -1 avrhil run . --expect-text ready --strict
}

@test "a project with no scenario runs to its timeout for a log or a screenshot" {
  diagram . '{"type": "wokwi-lcd1602", "id": "lcd"}'
  sketch sketch.ino ready
  run -1 avrhil run . --timeout 100 --serial-log-file serial.log
  output_has "--timeout-exit-code 0 passes it"
  [[ $(cat serial.log) == $'ready\r' ]]
  run -1 avrhil run . --timeout 100 --screenshot-part lcd --screenshot-time 50
  [[ -s screenshot.png ]]
}

@test "run, build and grade take sketch.ino, and build takes the diagram's board" {
  BOARD=arduino-mega diagram class/game
  sketch class/game/sketch.ino ready
  sketch class/game/game.ino draft
  run -0 avrhil run class/game --expect-text ready --timeout 100
  run -0 avrhil build class/game -o game.elf
  output_has atmega2560
  run -0 avrhil run class/game --elf game.elf --expect-text ready --timeout 100
  mkdir suite
  echo 'board = "mega"' >suite/board.toml
  echo 'scenario("ready", function() serial.expect "ready" end)' >suite/ready.lua
  run avrhil grade suite class --out marks
  grep -q '^game,1,1,passed' marks/grades.csv
}

@test "sources are found below the diagram, above a folder for it, and by the image's name" {
  diagram below
  sketch below/src/sketch.ino ready
  sketch below/old/old.ino draft
  run -0 avrhil run below --expect-text ready --timeout 100
  rm -r below/old
  echo 'board = "uno"' >below/wokwi.toml
  run -0 avrhil run below --expect-text ready --timeout 100
  output_has "wokwi.toml: this file is left out"

  diagram above/wokwi
  sketch above/game/game.ino ready
  run -0 avrhil run above/wokwi --expect-text ready --timeout 100
  output_has "no source lies beside it, so the sources in above/ are built"

  sketch above/other/other.ino draft
  run -2 avrhil run above/wokwi --expect-text ready --timeout 100
  output_has "more than one program"
  names_image above/wokwi ../game/build/arduino.avr.uno/game.ino.hex
  run -0 avrhil run above/wokwi --expect-text ready --timeout 100
  output_has "so above/game/game.ino is built"

  diagram above/lab2
  run -2 avrhil run above/lab2 --expect-text ready
  output_has "--firmware FILE"
}

@test "an ATtiny85 talks through the registers of TinyDebug" {
  BOARD=franzininho diagram .
  cat >main.c <<'END'
#include <avr/io.h>
int main(void) {
  _SFR_IO8(0x1b) = 1;
  for (;;) {
    if (_SFR_IO8(0x1b) >> 4) {
      _SFR_IO8(0x1a) = _SFR_IO8(0x1a) + 1;
    }
  }
}
END
  echo 'scenario("next", function()
    serial.send(("HAL"):rep(10))
    serial.expect(("IBM"):rep(10))
  end)' >next.lua
  run -0 avrhil run . --strict
}

@test "the monitor works on software serial, and a custom chip's C is no firmware" {
  BOARD=attiny85 diagram . '' \
    "[\"chip:PB0\", \"\$serialMonitor:TX\"], [\"chip:PB1\", \"\$serialMonitor:RX\"]"
  echo '#include "wokwi-api.h"' >sensor.chip.c
  cat >sketch.ino <<'END'
#include <SoftwareSerial.h>
SoftwareSerial Serial(PB0, PB1);
void setup() { Serial.begin(115200); Serial.println("ready"); }
// At this rate and 8 MHz, the code of avr-gcc 14 is so late for the top bit that it reads the stop bit.
void loop() { if ((Serial.read() & 0x7f) == 'p') Serial.println("pong"); }
END
  printf '%s\n' 'name: ping' 'version: 1' 'steps:' '  - wait-serial: "ready\r\n"' \
    '  - write-serial: p' '  - wait-serial: pong' >ping.test.yaml
  run -0 avrhil run . --timeout 100
}

@test "serial ports and a MIDI player are lines, and the one on the first UART is the monitor" {
  BOARD=arduino-mega diagram . \
    '{"type": "wokwi-serial-port", "id": "pc", "attrs": {"baud": "57600"}},
    {"type": "wokwi-serial-port", "id": "modem"}, {"type": "wokwi-serial-port", "id": "spare"},
    {"type": "wokwi-midi-player", "id": "midi"}' \
    '["chip:0", "pc:TX"], ["chip:1", "pc:RX"], ["chip:19", "modem:TX"], ["chip:18", "modem:RX"],
    ["chip:16", "midi:RX"]'
  cat >sketch.ino <<'END'
void setup() { Serial.begin(57600); Serial1.begin(4800); Serial2.begin(31250); }
void loop() {
  if (Serial.available()) Serial1.write(Serial.read() + 1);
  if (Serial1.available()) { Serial.write(Serial1.peek()); Serial2.write(Serial1.read()); }
}
END
  echo 'scenario("relays", function()
    uart.pc:send "HAL"
    uart.modem:expect "IBM"
    uart.modem:send "note"
    serial.expect "note"
    uart.midi:expect "note"
  end)' >lines.lua
  run -0 avrhil run . --strict
}

@test "a TV and a Splendida are displays, and a meter on the pixels' wire changes nothing" {
  diagram . '{"type": "wokwi-tv", "id": "set"}, {"type": "wokwi-splendida", "id": "disc"},
    {"type": "wokwi-neopixel-meter", "id": "meter"}' \
    '["chip:7", "set:IN"], ["chip:9", "set:SYNC"], ["chip:3", "disc:DIN"], ["chip:3", "meter:DIN"]'
  echo 'scenario("shows", function()
    tv.set:expect("#", { x = 140, y = 80 })
    expect.equal(#neopixel.disc:colours(), 256)
  end)' >shows.lua
  run -0 avrhil run . --strict --firmware "$BUILD_DIR/tests/firmware/coursework/tv.elf"
}
