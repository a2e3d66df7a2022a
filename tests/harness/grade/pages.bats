#!/usr/bin/env bats
# The class page and a student's feedback, as a person reads them in Chromium.
load class
load ../../report/browser

MARKUP='<img src=x onerror=alert(1)> #1 & 100%'
LONG=$(printf 'Wolfeschlegelsteinhausen%.0s' 1 2 3 4)

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  hand_in student10.ino
  hand_in student9.ino 's/lamp = 13/lamp = 12/'
  hand_in Zoe.ino 's/digitalWrite(lamp, is_pressed());/if (is_pressed()) digitalWrite(lamp, 1);/'
  hand_in "$LONG.ino" "s/delay(5);/$LONG(5);/"
  hand_in "$MARKUP.ino" "s|\"Prêt\"|\"</pre><script>alert(2)</script>$LONG\"|; s/lamp = 13/lamp = 9/"
  cp -r "$FIXTURES/lamp" .
  sed -i 's|"greets"|"greets <i>politely</i>"|' lamp/lamp.lua
  avrhil grade lamp class --out out >console
  start_browser
}

teardown_file() {
  stop_browser
}

teardown() {
  console_is_empty
}

open_class_page() {
  open_page "$BATS_FILE_TMPDIR/out/index.html"
}

# Follows the class page's link.
open_feedback() {
  open_class_page
  click_on "link text" "$1"
  page_shows "document.querySelector('h1').innerText === $(jq -n --arg name "$1" '$name')"
}

# Prints the text that a reader sees of each such element, on a line of its own.
texts_of() {
  page "[...document.querySelectorAll('$1')].filter(element => element.checkVisibility())
    .map(element => element.innerText.replace(/\\s+/g, ' ')).join('\\n')"
}

fits_its_width() {
  [[ $(page "document.documentElement.scrollWidth") -le $1 ]]
}

@test "the most failed scenario comes first, and students are in the order of their names" {
  open_class_page
  diff <(texts_of 'tbody td:is(:nth-child(1), :nth-child(4))' | paste - -) \
    <(printf '%s\t%s\n' 3 '3 of 4' 2 '2 of 4' 1 '1 of 4')
  diff <(texts_of 'section a') <(printf '%s\n' "$MARKUP" student9 student10 "$LONG" Zoe)
}

@test "the reason for each lost point is on the class page, with no need to hover" {
  open_class_page
  run -0 texts_of section
  [[ ${lines[1]} == student9*'✗ 2, 3 '*'LED "lamp" to be on'* ]]
  [[ ${lines[2]} == student10*passed && ${lines[2]} != *✗* ]]
  [[ ${lines[3]} == *build-failed*"was not declared"* ]]
  [[ ${lines[4]} == Zoe*'✗ 3 '*'LED "lamp" to be off'* ]]
  run -0 texts_of 'td .reason'
  output_has '2 times: '
}

@test "a student sees the failure and its picture at once, and the details with a click" {
  open_feedback student9
  run -0 texts_of section.failed
  output_has 'the test expected LED "lamp" to be on'
  [[ $output != *"button switch was pressed"* ]]
  page_shows "document.querySelector('svg.moment').getBoundingClientRect().height > 30"
  click_on "css selector" summary
  run -0 texts_of section.failed
  output_has "button switch was pressed"
}

@test "names and serial output with markup stay text" {
  open_class_page
  run -0 texts_of main
  output_has "$MARKUP" "greets <i>politely</i>"
  [[ $(page "document.querySelectorAll('script, img, i').length") == 0 ]]
  open_feedback "$MARKUP"
  [[ $(page document.title) == "$MARKUP: "* ]]
  run -0 page document.body.textContent
  output_has "greets <i>politely</i>" "</pre><script>alert(2)</script>"
  [[ $(page "document.querySelectorAll('script, img, i').length") == 0 ]]
}

@test "no page scrolls sideways on a phone, even with long words and every detail open" {
  local name
  act_as_phone 320
  open_class_page
  fits_its_width 320
  for name in student9 "$MARKUP" "$LONG"; do
    open_feedback "$name"
    page "document.querySelectorAll('details').forEach(details => details.open = true)"
    fits_its_width 320
  done
  page "document.body.style.minWidth = '400px'"
  run ! fits_its_width 320
}
