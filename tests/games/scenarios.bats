#!/usr/bin/env bats
# The shipped games against the shipped scenarios.
load ../support/common

digests() {
  jq -er '.scenarios[] | "\(.name) \(.seed) \(.trace_digest)"' "$1"
}

@test "every shipped scenario passes with no warning, and with the same trace when nothing is skipped" {
  run -0 avrhil run "$SOURCE_DIR/scenarios" --strict --json fast.json
  output_has "PASS simon" "PASS genius" "PASS memory" "PASS rubric"

  # Without fast-forward, the long scenarios and the power cuts take minutes, and `tools/bench suites`
  # compares those. The rubric's shortest scenario stands for its others.
  mapfile -t names < <(jq -r '.scenarios
    | map(select(.simulated_ms < 20000 and (.file | contains("power-cuts") | not)))
      + [map(select(.suite == "rubric")) | min_by(.simulated_ms)]
    | "--name=\(.[].name)"' fast.json)
  run -0 avrhil run "$SOURCE_DIR/scenarios" "${names[@]}" --json plain.json --no-fast-forward
  digests plain.json >plain
  [ "$(wc -l <plain)" -ge 80 ]
  digests fast.json | grep -Fxf plain | diff plain -
}

@test "Simon leaves the same traces from its ELF with one job as from its HEX with two" {
  local simon=(avrhil run "$SOURCE_DIR/scenarios/simon" --tag spec --seeds 3)
  run -0 "${simon[@]}" --jobs 1 --json elf.json
  run -0 "${simon[@]}" --jobs 2 --json hex.json --firmware "$BUILD_DIR/firmware/simon.hex"
  digests elf.json >elf
  digests hex.json | diff elf -
}

@test "Genius builds as a sketch folder, and that image plays too" {
  mkdir out
  arduino-builder -compile -fqbn arduino:avr:uno -tools /usr/bin \
    -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder \
    -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ \
    -build-path "$PWD/out" "$SOURCE_DIR/firmware/genius/genius.ino"
  run -0 avrhil run "$SOURCE_DIR"/scenarios/genius/{bonus,menu}.lua --firmware out/genius.ino.elf
}
