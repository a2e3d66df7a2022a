#!/usr/bin/env bats
# The archive's tree, in a path with spaces, with nothing of the host's AVR tools in reach.
load ../support/common

setup_file() {
  [ "$(uname -m)" = x86_64 ] || skip "the archive is for x86-64"
  export TOP="$BATS_FILE_TMPDIR/my tools/avrhil"
  mkdir "$BATS_FILE_TMPDIR/my tools" "$BATS_FILE_TMPDIR/base"
  AVRHIL_BUILD_DIR=$BUILD_DIR "$SOURCE_DIR/tools/bundle" "$TOP"
  ln -s "$(command -v dirname)" "$(command -v readlink)" "$TOP/bin/avrhil" "$BATS_FILE_TMPDIR/base"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

bundled() {
  env -i PATH="$BATS_FILE_TMPDIR/base" HOME="$PWD" "$@"
}

@test "it runs its own copy of a game's scenarios, and loads no library of the host's" {
  run -0 bundled avrhil run demo:simon --shard 1/16 --json results.json
  [[ $(jq -r '.scenarios[0].file' results.json) == *"my tools/avrhil/share/"* ]]
  run -0 bundled LD_DEBUG=libs "$TOP/runtime/bin/avrhil" --version
  grep 'calling init' <<<"$output" >loaded
  grep -qF libm.so loaded
  run -1 grep -vF "$TOP/runtime/lib/loader/" loaded
}

@test "it builds a sketch in the sandbox, with its own compiler and core" {
  mkdir hello
  echo 'void setup() { Serial.begin(9600); Serial.println(6 * 7); } void loop() {}' >hello/hello.ino
  printf 'board = "uno"\nfirmware = "hello.ino"\n' >hello/board.toml
  echo 'scenario("it speaks", function() serial.expect "42" end)' >hello/hello.lua
  run -0 bundled avrhil run hello
  run -0 bundled avrhil build hello --debug -o hello.elf
  grep -qF "$TOP/runtime/share/arduino" hello.elf
  run -1 grep -qF /usr/lib/avr/include/avr hello.elf
}

@test "the manual is at its top, with the examples and suites that it names" {
  cd "$TOP"
  ls -L README.md LICENSE docs/install.md
  run -0 env -i PATH="$BATS_FILE_TMPDIR/base" avrhil run --list examples/devices scenarios/simon
}

@test "it has the licence of the compiler, and of each library that it holds" {
  for package in avrhil gcc-avr avr-libc arduino-core-avr bubblewrap libc6 liblua5.4-dev; do
    [ -s "$TOP/licences/$package" ]
  done
  grep -q ': simavr ' "$TOP/licences/SOURCES"
  grep -q '^libc6: glibc ' "$TOP/licences/SOURCES"
}
