# Lays out a Wokwi project from the fixtures, as a user's build would leave it.
# shellcheck shell=bash

# project NAME [_wrong]: copies it to ./NAME with its firmware, or with the firmware's mistake.
project() {
  local extension
  cp -r "$SOURCE_DIR/tests/harness/wokwi/fixtures/$1" .
  mkdir -p "$1/build"
  for extension in hex elf; do
    cp "$BUILD_DIR/tests/firmware/wokwi/${1//-/_}${2:-}.$extension" "$1/build/sketch.$extension"
  done
}

# steps FILE STEP...: writes a scenario whose first step is on line 4.
steps() {
  printf 'name: %s\nversion: 1\nsteps:\n' "$(basename "$1")" >"$1"
  printf '  - %s\n' "${@:2}" >>"$1"
}
