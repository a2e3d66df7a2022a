# Helpers for the tests that grade a class by the suite in fixtures/lamp.
# shellcheck shell=bash
load ../../support/common

FIXTURES=$BATS_TEST_DIRNAME/fixtures
export AVRHIL_CACHE_DIR=$BATS_FILE_TMPDIR/cache
export ARDUINO_DIRECTORIES_USER=$BATS_FILE_TMPDIR/sketchbook

# hand_in FILE [SED_SCRIPT]: the right answer, changed by the script, as class/FILE.
hand_in() {
  mkdir -p "$(dirname "class/$1")"
  sed -e "${2:-}" "$FIXTURES/lamp.ino" >"class/$1"
}

# rows_of CSV: without the byte order mark and the carriage returns.
rows_of() {
  sed $'1s/^\xEF\xBB\xBF//; s/\r$//' "$1"
}

# has_row CSV ROW
has_row() {
  if ! rows_of "$1" | grep -qxF -- "$2"; then
    printf 'missing: %s\nrows:\n%s\n' "$2" "$(rows_of "$1")"
    return 1
  fi
}
