#!/usr/bin/env bats
# Files as people save them give the clean file's result, or a message that names the cause.
load ../support/common
load ../harness/wokwi/project

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  project uno-breadboard
  cd uno-breadboard || return
  cat >board.toml <<'TOML'
# Carte de l'élève
board = "uno"
firmware = "build/sketch.hex"

[led]
lamp = "D8"

[button]
go = { pin = "D2", active = "high", pull = "down", bounce = "1.5ms" }

[params]
unit = "20 °C"
TOML
  cat >lamp.lua <<'LUA'
scenario("la lampe s'éclaire", function()
  serial.expect("ready, " .. params.unit)
  expect.equal([[°
]], "\u{b0}\n")
  button.go:press { hold = "300ms" }
  led.lamp:expect_steady("1.5s")
end)
LUA
}

results() {
  avrhil run "$@" --quiet --json "$BATS_TEST_TMPDIR/results.json" >&2
  jq -c '[.scenarios[] | [.name, .line, .status, .trace_digest]]' "$BATS_TEST_TMPDIR/results.json"
}

# Passes every text file through the command, and expects what the clean ones gave.
same_when_saved_by() {
  local clean file
  clean=$(results)
  rm build/sketch.elf
  for file in ./*.toml ./*.lua ./*.json ./*.yaml build/sketch.hex; do
    bash -o pipefail -c "$1" <"$file" >saved
    mv saved "$file"
  done
  [ "$(results)" = "$clean" ]
}

# same_after FILE SED-SCRIPT ...
same_after() {
  local clean
  clean=$(results)
  while (($# > 0)); do
    sed "$2" "$1" >edited
    run -1 cmp -s edited "$1"
    mv edited "$1"
    shift 2
  done
  [ "$(results)" = "$clean" ]
}

@test "a byte order mark and CRLF" {
  same_when_saved_by "printf '\xef\xbb\xbf'; sed 's/\r*$/\r/'"
}

@test "CR alone, and no final line end" {
  same_when_saved_by "tr -d '\r' | tr '\n' '\r' | head -c -1"
}

@test "UTF-16 as PowerShell writes it" {
  same_when_saved_by "printf '\xff\xfe'; sed 's/\r*$/\r/' | iconv -f UTF-8 -t UTF-16LE"
}

@test "big-endian UTF-16 with no mark" {
  same_when_saved_by "iconv -f UTF-8 -t UTF-16BE"
}

@test "Windows-1252" {
  same_when_saved_by "iconv -f UTF-8 -t WINDOWS-1252"
}

@test "letter case in pins, values and HEX digits" {
  same_after board.toml 's/"uno"/"UNO"/; s/"D8"/"d8"/; s/"D2"/"pd2"/; s/"high"/"High"/' \
    diagram.json 's/lamp:A/Lamp:a/; s/uno:GND/uno:gnd/; s/5t\.e/5T.E/; s/wokwi-led/Wokwi-LED/' \
    lamp.test.yaml 's/pin: A/pin: a/; s/id: lamp/id: LAMP/; s/pressed/Pressed/; s/100ms/100MS/' \
    build/sketch.hex 'y/ABCDEF/abcdef/'
}

@test "decimal commas and spaces in durations" {
  same_after board.toml 's/1.5ms/1,5 ms/' lamp.lua 's/1.5s/1,5s/; s/300ms/300 ms/' \
    lamp.test.yaml 's/100ms/0,1 s/'
}

@test "comments in a diagram, and Windows paths" {
  same_after diagram.json 's|"version": 1,|& // rev. B|' \
    wokwi.toml 's|build/|build\\|' board.toml "s|\"build/sketch.hex\"|'build\\\\sketch.hex'|"
}

@test "spaces and accents in paths" {
  clean=$(results)
  mv build 'résultat final'
  sed -i 's|build/|résultat final/|' board.toml wokwi.toml
  cd ..
  mv uno-breadboard 'TP n°1 – été'
  [ "$(results 'TP n°1 – été')" = "$clean" ]
}

@test "what has two readings is refused with its line" {
  sed -i 's/100ms/1,500ms/' lamp.test.yaml
  run -2 avrhil run lamp.test.yaml
  output_has 'lamp.test.yaml:21' '1,500'
  printf -- '-- \xe9\n' >>lamp.lua
  run -2 avrhil run lamp.lua
  output_has 'lamp.lua:8' 'not UTF-8'
}

@test "a thousands point and a Windows path in double quotes are refused" {
  cp board.toml clean
  printf '[serial]\nbaud = 115.200\n' >>board.toml
  run -2 avrhil run lamp.lua
  output_has 'board.toml:14' 'whole number'
  sed 's|build/sketch|build\\new|' clean >board.toml
  run -2 avrhil run lamp.lua
  output_has 'board.toml:3' 'single quotes'
}

@test "what a word processor or a web page does to a file is named" {
  for file in board.toml lamp.lua diagram.json; do
    cp "$file" clean
    sed -i 's/"/“/' "$file"
    run -2 avrhil run
    output_has "$file:" quote
    sed 's/ /\xc2\xa0/g' clean >"$file"
    run -2 avrhil run
    output_has "$file:" 'no-break space'
    mv clean "$file"
  done
}
