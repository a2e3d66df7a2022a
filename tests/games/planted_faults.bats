#!/usr/bin/env bats
# Proof that the games' scenarios can fail. Above its diff, each patch in faults/ names the scenario
# that is meant to catch it, and words that the failure must hold.
load ../support/common

field() {
  sed -n "s/^$1: //p" "$2"
}

# expect_all_caught GAME LEAST_COUNT
expect_all_caught() {
  local patches=("$BATS_TEST_DIRNAME/faults/$1"/*.patch) patch
  [ "${#patches[@]}" -ge "$2" ]
  for patch in "${patches[@]}"; do
    echo "planted: $patch"
    run -1 avrhil run "$SOURCE_DIR/scenarios/$1/$(field File "$patch")" \
      --filter "$(field Scenario "$patch")" \
      --firmware "$BUILD_DIR/tests/games/faults/$1/$(basename "$patch" .patch).elf"
    output_has "$(field Message "$patch")"
  done
}

@test "each fault planted in Simon is caught" {
  expect_all_caught simon 10
}

@test "each fault planted in Genius is caught" {
  expect_all_caught genius 8
}

@test "each fault planted in Memory is caught" {
  expect_all_caught memory 8
}
