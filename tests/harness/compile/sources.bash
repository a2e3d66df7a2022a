# Helpers for the tests that build sources.
# shellcheck shell=bash

# One cache for a whole file of tests, so that the Arduino core is compiled once.
export AVRHIL_CACHE_DIR=$BATS_FILE_TMPDIR/cache
export ARDUINO_DIRECTORIES_USER=$BATS_TEST_TMPDIR/sketchbook

# put FILE LINE...
put() {
  mkdir -p "$(dirname "./$1")"
  printf '%s\n' "${@:2}" >"./$1"
}

# sketch FILE STATEMENTS [LINE...]: a sketch with these statements in setup(), after the lines.
sketch() {
  put "$1" "${@:3}" "void setup() { $2 }" 'void loop() {}'
}

# builds SOURCE [FLAG...]: to out.elf.
builds() {
  run -0 avrhil build "$@" -o out.elf
}

# refuses SOURCE [FLAG...]
refuses() {
  rm -f out.elf
  run -2 avrhil build "$@" -o out.elf
  [[ ! -e out.elf ]]
}

flash_has() {
  avr-objcopy -O binary -R .eeprom out.elf out.bin
  grep -qaF "$1" out.bin
}
