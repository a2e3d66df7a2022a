# Runs the beacon's scenarios, of which "beeps" and "dims" pass and the third fails.
# shellcheck shell=bash

run_beacon() {
  avrhil run "$SOURCE_DIR/tests/report/fixtures/beacon" \
    --firmware "$BUILD_DIR/tests/firmware/beacon.elf" "$@"
}
