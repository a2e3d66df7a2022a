#!/usr/bin/env bats
load ../support/common

# Runs every probe built for a board, with and without fast-forward, and prints how many there were.
run_probes() {
  local image count=0
  for image in "$BUILD_DIR/tests/firmware/probes/$1"/*.elf; do
    local command=(avrhil run "$BATS_TEST_DIRNAME" --board "$BATS_TEST_DIRNAME/$2" --firmware "$image")
    "${command[@]}" --json fast.json >log || { cat log && return 1; }
    "${command[@]}" --json plain.json --no-fast-forward >log || { cat log && return 1; }
    diff <(grep trace_digest fast.json) <(grep trace_digest plain.json) || return
    count=$((count + 1))
  done
  echo "$count"
}

@test "every probe is in range on the Uno" {
  run -0 run_probes uno board.toml
  [ "$output" -eq "$(grep -c ' = {' "$BATS_TEST_DIRNAME/lib/ranges.lua")" ]
}

@test "the probes that do not depend on the chip are in range on the Mega" {
  run -0 run_probes mega mega.toml
  [ "$output" -ge 58 ]
}

@test "a value out of range fails" {
  cp -r "$BATS_TEST_DIRNAME" suite
  sed -i 's/irq_cost = .*/irq_cost = { 7, 10 },/' suite/lib/ranges.lua
  run -1 avrhil run suite --firmware "$BUILD_DIR/tests/firmware/probes/uno/irq_cost.elf"
  output_has irq_cost 11
}
