#!/usr/bin/env bats
# One class with every kind of submission, graded whole and in shards.
load class

hand_in_wrong_answers() {
  hand_in '<img src=x onerror=alert(1)>.ino' 's|"Prêt"|"</pre><script>alert(2)</script>"|'
  hand_in crashes.ino 's|Serial.begin(9600);|((void (*)())0x3000)();|'
  hand_in endless.ino 's|digitalWrite(lamp, is_pressed());|for (;;) {}|'
  hand_in floods.ino 's|Serial.begin(9600);|DDRB = 0x20; for (;;) { PINB = 0x20; }|'
  hand_in does-not-compile.ino 's|delay(5);|delai(5); // <b>|'
  hand_in lacks-a-library.ino '1i #include <Servo.h>'
  mkdir class/includes-a-neighbour
  printf '#include "%s"\n' "$PWD/class/right.ino" >class/includes-a-neighbour/game.ino
  hand_in own-rubric/game.ino 's|lamp = 13|lamp = 12|'
  sed 's/D13/D12/' "$FIXTURES/lamp/board.toml" >class/own-rubric/board.toml
  echo 'scenario("greets", { points = 99 }, function() end)' >class/own-rubric/lamp.lua
  echo 'no code' >class/essay.pdf
}

hand_in_right_answers() {
  hand_in right.ino
  hand_in '=SUM(1,2).ino'
  hand_in 'accentuée avec espaces/mon jeu/Lampe é.ino'
  hand_in rewired.ino 's|lamp = 13|lamp = 12|'
  mkdir boards
  printf 'board = "nano"\n[led]\nlamp = 12\n[button]\nswitch = 2\n' >boards/rewired.toml
  hand_in lab/sketch.ino
  (cd class && zip -qrm zipped.zip lab)
  avrhil build class/right.ino -o right.elf
  avr-objcopy -O ihex right.elf class/hex-image.hex
  head -c 500 right.elf >class/damaged-image.elf
}

hand_in_through_course_sites() {
  hand_in 'Moodle Namesake_11_assignsubmission_file/Lamp.ino'
  hand_in 'Moodle Namesake_12_assignsubmission_file_Lamp.ino' 's|digitalWrite(lamp, is_pressed())|if (is_pressed()) digitalWrite(lamp, 1)|'
  hand_in canvaslate_LATE_501_90001_Lamp-1.ino 's|const int lamp = 13;|#include "pins.h"|'
  echo 'const int lamp = 13;' >class/canvaslate_LATE_501_90002_pins-1.h
  touch class/.DS_Store
}

grade() {
  avrhil grade "$FIXTURES/lamp" "$BATS_FILE_TMPDIR/class.zip" --boards "$BATS_FILE_TMPDIR/boards" \
    --max-trace-events 100000 "$@"
}

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  hand_in_wrong_answers
  hand_in_right_answers
  hand_in_through_course_sites
  (cd class && zip -qr ../class.zip .)
  avrhil grade "$FIXTURES/lamp" class --boards boards --max-trace-events 100000 --out out >console
}

OUT=$BATS_FILE_TMPDIR/out

@test "every row is as expected" {
  diff "$FIXTURES/grades.csv" <(rows_of "$OUT/grades.csv")
  # With accents in it, Excel needs the mark.
  [[ $(head -c 3 "$OUT/grades.csv") == $'\xEF\xBB\xBF' ]]
  run cat "$BATS_FILE_TMPDIR/console"
  output_has "19 submissions: 8 passed, 6 failed, 4 build-failed, 1 bad-image" \
    "Servo.h was not found (lacks-a-library)"
}

@test "three shards of the class's zip merge into the same grades" {
  for shard in 1 2 3; do
    run -0 grade --shard $shard/3 --out part$shard
  done
  output_has "This is 6 of the 19 submissions"
  run -0 avrhil merge part3 part1 part2/grades-2-of-3.json --out all
  cmp all/grades.csv "$OUT/grades.csv"
  cmp all/index.html "$OUT/index.html"
  diff <(cd all && find students -name results.json | sort) \
    <(cd "$OUT" && find students -name results.json | sort)

  run -2 avrhil merge part1 part3 --out broken
  output_has "shard 2/3 is missing"
  run -2 avrhil merge part1 part2 part2 part3 --out broken
  output_has "shard 2/3 is given twice"
  run -0 grade --shard 2/3 --out part2 --seed 5
  run -2 avrhil merge part1 part2 part3 --out broken
  output_has "another run"
  [[ ! -e broken ]]
}

@test "Gradescope's results hold the scores, the failures and the compiler's message" {
  # jq 1.7 prints 1.0 as it was written, unless it has been calculated with.
  results() {
    jq -c "(.. | numbers) += 0 | $2" "$OUT/students/$1/results.json"
  }
  [[ $(results endless '[.score, .output_format]') == '[1,"text"]' ]]
  [[ $(results endless '[.tests[] | [.score, .max_score, .status]]') == \
    '[[1,1,"passed"],[0,2,"failed"],[0,0.5,"failed"]]' ]]
  run jq -r '.tests[1].output' "$OUT/students/endless/results.json"
  output_has 'the test expected LED "lamp" to be on' "of endless.ino"
  [[ $output != *"$FIXTURES"* ]]
  run results does-not-compile '[.score, .output]'
  output_has '[0,' "does-not-compile.ino:13:" "'delai' was not declared"
  run results floods '[.tests[].output]'
  output_has "its limit of 100000 events"
  run results includes-a-neighbour .output
  output_has "is not among the program's own files"
}

@test "the pages keep names, serial output and compiler messages as text" {
  run cat "$OUT/index.html" "$OUT"/students/*/feedback.html
  output_has "&lt;img src=x" "&lt;script&gt;alert(2)" "// &lt;b&gt;"
  [[ $output != *"<img"* && $output != *"<script"* && $output != *"<b>"* ]]
}

@test "the class page puts the most failed scenario first, and links to every student" {
  run grep -o -m1 '<td>[^<]*' "$OUT/index.html"
  [[ $output == "<td>a release darkens it, too" ]]
  grep -q '5 of 14' "$OUT/index.html"
  mapfile -t links < <(sed -n 's/.*href="\(students[^"]*\)".*/\1/p' "$OUT/index.html")
  [[ ${#links[@]} == 19 ]]
  for link in "${links[@]}"; do
    [[ -f $OUT/$(printf '%b' "${link//%/\\x}") ]]
  done
}
