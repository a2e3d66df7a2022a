#!/usr/bin/env bats
# Logic chips, analog modules, the BMP180 and the MFRC522, from a board file and from a diagram.

load ../../support/common

FIRMWARE=$BUILD_DIR/tests/firmware/buses/controller.elf

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$SOURCE_DIR/tests/harness/device/suite/lib" .
}

@test "flip-flop, multiplexer, oscillator, gas sensor, LM35, BMP180 and MFRC522" {
  cp "$BATS_TEST_DIRNAME"/suite/* .
  run -0 avrhil run . --firmware "$FIRMWARE" --strict
}

@test "Wokwi's names for them, and its parts that board files lack" {
  cp "$BATS_TEST_DIRNAME"/diagram/* .
  run -0 avrhil run . --firmware "$FIRMWARE" --strict
}

@test "SH1107, ST7789, e-paper, analog waves, a rotary dial and overloaded outputs" {
  local suite
  for suite in screens waves elements; do
    mkdir "$suite"
    cp -r lib "$BATS_TEST_DIRNAME/$suite"/* "$suite"
    run avrhil run "$suite" --firmware "$FIRMWARE" --json results.json
    jq --exit-status '.scenarios | length > 0' results.json
    run -0 jq --raw-output --argjson quiet true \
      --from-file "$SOURCE_DIR/tests/support/surprises.jq" results.json
    [[ -z $output ]]
  done
}

@test "a card's UID is 4 or 7 bytes, and what the reader lacks is warned of" {
  echo 'scenario("self test", function() require "controller"("s0 6c 09", "00 00") end)' > test.lua
  printf '[mfrc522]\ndoor = { cs = 10, uid = "DE:AD:BE" }\n' > board.toml
  run -2 avrhil run . --firmware "$FIRMWARE"
  output_has "board.toml:2" "4 or 7 bytes"
  printf '[mfrc522]\ndoor = 10\n' > board.toml
  run -0 avrhil run . --firmware "$FIRMWARE"
  output_has "its self test on mfrc522.door, which is not modelled"
}
