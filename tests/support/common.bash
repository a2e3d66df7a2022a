# Loaded by every .bats file: the built avrhil on PATH, and an empty working folder for each test.
# shellcheck shell=bash
bats_require_minimum_version 1.5.0

SOURCE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD_DIR=${AVRHIL_BUILD_DIR:-$SOURCE_DIR/build}
export SOURCE_DIR BUILD_DIR PATH="$BUILD_DIR/bin:$PATH"
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# Passes when the output of the last `run` holds each argument.
output_has() {
  local wanted
  for wanted in "$@"; do
    # shellcheck disable=SC2154  # set by bats
    if [[ $output != *"$wanted"* ]]; then
      printf 'missing: %s\noutput:\n%s\n' "$wanted" "$output"
      return 1
    fi
  done
}
