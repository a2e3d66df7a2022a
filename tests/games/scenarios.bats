#!/usr/bin/env bats
# The shipped games against the shipped scenarios.
load ../support/common

@test "every shipped scenario passes" {
  run -0 avrhil run "$SOURCE_DIR/scenarios"
  output_has "PASS simon" "PASS genius" "PASS memory" "PASS rubric"
}

@test "Genius builds as a sketch folder, and that image plays too" {
  mkdir out
  arduino-builder -compile -fqbn arduino:avr:uno -tools /usr/bin \
    -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder \
    -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ \
    -build-path "$PWD/out" "$SOURCE_DIR/firmware/genius/genius.ino"
  run -0 avrhil run "$SOURCE_DIR"/scenarios/genius/{bonus,menu}.lua --firmware out/genius.ino.elf
}
