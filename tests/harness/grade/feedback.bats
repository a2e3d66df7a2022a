#!/usr/bin/env bats
# What a student is told of ordinary mistakes.
load class

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  hand_in wrong-pin.ino 's/lamp = 13/lamp = 12/'
  hand_in no-pull-up.ino 's/INPUT_PULLUP/INPUT/; s/== LOW/== 2 - digitalRead(2) * 3/'
  hand_in assigns.ino 's/digitalWrite(lamp, is_pressed());/int on = is_pressed();\n  if (on = 0) digitalWrite(lamp, 1);/'
  hand_in stuck.ino 's/delay(5);/while (is_pressed() || digitalRead(lamp)) {}/; s/$/\r/'
  hand_in crashes.ino 's/delay(5);/((void (*)())0x3000)();/'
  hand_in no-loop.ino 's/void loop/void Loop/'
  hand_in windows.ino 's/delay(5);/delay(5)/; s/$/\r/'
  hand_in too-large.ino 's/delay(5);/static volatile int samples[1500]; samples[1] = 1;/'
  hand_in laps.ino 's/^const int lamp.*/&\nconst int laps = 2;\nint total = -3; unsigned most = 40000;/
    s/digitalWrite(lamp, is_pressed());/for (int lap = 0; lap <= laps; ++lap) if (millis() > 99999) digitalWrite(lamp, total++ + most++);/'
  cp -r "$FIXTURES/lamp" .
  avrhil grade "$PWD/lamp" class --out out >console
}

# The page's words, and then those for Gradescope.
read_feedback() {
  local folder=$BATS_FILE_TMPDIR/out/students/$1
  page=$(sed '1,/<\/style>/d; s/<[^>]*>//g; s/&quot;/"/g' "$folder/feedback.html")
  gradescope=$(jq -r '.output, .tests[]?.output' "$folder/results.json")
}

both_have() {
  output=$page output_has "$@"
  output=$gradescope output_has "$@"
}

@test "a failure opens with what was done and expected, and a picture of that moment" {
  read_feedback wrong-pin
  both_have 'After the press of button "switch" at' 'the test expected LED "lamp" to be on' \
    "button switch was pressed"
  grep -q '<svg class="moment"' "$BATS_FILE_TMPDIR/out/students/wrong-pin/feedback.html"
}

@test "the wiring shows the pins that were never used, and those that lead nowhere" {
  read_feedback wrong-pin
  both_have "never set up D13" "used D12 (as an output), where this board has nothing" \
    "LOW when pressed; no resistor, so it needs INPUT_PULLUP"
  [[ $page != *"never set up D2"* ]]
}

@test "one cause is told once, and warnings come before it" {
  read_feedback wrong-pin
  both_have 'It failed in the same way as "a press lights it"'
  [[ $(grep -c "the test expected" <<<"$page") == 1 ]]
  read_feedback no-pull-up
  [[ $page == *"D2 was read while it floats"*Scenarios* ]]
  [[ $(grep -c "while it floats" <<<"$page") == 1 ]]
}

@test "in place of a bare delay, the call that led to it is quoted" {
  mkdir sleepers
  printf '%s\n' '__attribute__((noinline)) void rest() {' '  delay(60000);' '  PORTC = 0;' '}' \
    'void setup() { pinMode(13, OUTPUT); }' 'void loop() { rest(); }' >sleepers/sleeps.ino
  run avrhil grade "$FIXTURES/lamp" sleepers --out slept
  grep -q "line 6 of sleeps.ino" slept/students/sleeps/feedback.html
}

@test "the student's own lines are quoted, for what they are" {
  read_feedback stuck
  both_have "of stuck.ino" "only where the chip was"
  read_feedback assigns
  both_have "line 13 of assigns.ino" "if (on = 0)" "To compare, write =="
  read_feedback crashes
  both_have "your program crashed"
}

@test "a pin under the wrong name, a lap too many and the variables' values are shown" {
  read_feedback wrong-pin
  both_have 'It puts lamp on D12, but the board has LED "lamp" on D13' "const int lamp = 12;"
  read_feedback laps
  both_have "so it runs laps + 1 times" "total = -3" "most = 40000"
  [[ $page != *"It puts lamp"* && $page != *timer0* ]]
}

@test "the usual build errors are explained" {
  read_feedback no-loop
  both_have "no function loop()"
  read_feedback windows
  both_have "A semicolon is missing"
  read_feedback too-large
  both_have "the chip has 2048" "samples (3000 bytes)"
}

@test "no feedback has the grader's code, advice, paths or carriage returns" {
  run -1 grep -E '\.lua|expect_|allow = |\\\\?r|board file' \
    "$BATS_FILE_TMPDIR"/out/students/*/{feedback.html,results.json}
  run -1 grep -F "$BATS_FILE_TMPDIR" "$BATS_FILE_TMPDIR"/out/students/*/{feedback.html,results.json}
}
