#!/usr/bin/env bats
# The README and the walk-throughs do what they say, and the manual's links lead somewhere.
# shellcheck disable=SC2016  # the backticks and dollars are Markdown
load ../support/common

follow() {
  AVRHIL_CACHE_DIR=$BATS_FILE_TMPDIR/cache "$BATS_TEST_DIRNAME/follow-page" "$1"
}

# The anchors that GitHub gives to a page's headings.
anchors() {
  sed -nE '/^```/,/^```/d; s/^#+ //p' "$1" | tr -cd 'A-Za-z0-9 _\n-' | tr 'A-Z ' 'a-z-'
}

broken_links() {
  local page link target
  for page in "$@"; do
    sed '/^```/,/^```/d' "$page" | grep -oP '\]\(\K(?!https://)[^)]+' | while read -r link; do
      target=$(dirname "$page")/${link%#*}
      [[ $link != '#'* ]] || target=$page
      [[ -e $target ]] && { [[ $link != *'#'* ]] || anchors "$target" | grep -qFx "${link#*#}"; } ||
        echo "$page: $link"
    done
  done
}

@test "the README's example" {
  follow "$SOURCE_DIR/README.md"
}

@test "the walk-through for a student" {
  follow "$SOURCE_DIR/docs/for-students.md"
}

@test "the walk-through for a teacher" {
  follow "$SOURCE_DIR/docs/for-teachers.md"
}

@test "the walk-through for a team" {
  follow "$SOURCE_DIR/docs/for-teams.md"
}

@test "a page that has gone stale is noticed" {
  printf '%s\n' 'Save `a`:' '```text' '[one] *' 'in 0.5 s' two '```' 'Change `a`:' '```diff' -two \
    +three '```' '```console' '$ cat a; false' '[one] *' ... three '$ echo $?' 1 '```' >page.md
  follow page.md
  for change in s/^three/four/ '/^\.\.\./d' 's/^1$/0/' s/^-two/-six/ '3s/\*/x/' '1s/`//g' '$d'; do
    sed "$change" page.md >stale.md
    run -1 follow stale.md
    output_has stale.md:
  done
}

@test "every link leads to a file and a heading, and the README lists every page" {
  printf '%s\n' '# A `b`, c' '[1](#a-b-c) [2](#a) [3](lost.md)' >page.md
  [ "$(broken_links page.md)" = $'page.md: #a\npage.md: lost.md' ]

  cd "$SOURCE_DIR"
  run -0 broken_links README.md docs/*.md
  [ -z "$output" ] || { echo "$output" && false; }
  for page in docs/*.md; do
    grep -qF "($page)" README.md || { echo "the README lacks $page" && false; }
  done
}

@test "every board file in the manual can be read" {
  printf ':02000000FFCF30\n:00000001FF\n' >idle.hex
  mkdir card devices
  echo 'return { controls = { temperature = {} }, pins = { "alert" },
    i2c = { read = function() return 0 end } }' >devices/thermometer.lua
  cp "$SOURCE_DIR/examples/devices/tracker/gps.chip.lua" devices/gps.lua
  awk '/^```/ { if (file) close(file); file = "" } file { print >file }
    /^```toml/ { file = FILENAME; sub(".*/", "", file); file = file "-" FNR ".toml" }' \
    "$SOURCE_DIR"/docs/*.md
  for board in *.toml; do
    avrhil play "$board" --firmware idle.hex --for 1ms --speed max </dev/null
  done
}
