#!/usr/bin/env bats
# avrhil test, on firmware that prints what Unity, AUnit and ArduinoUnit do.
load ../../support/common

FIRMWARE=$SOURCE_DIR/tests/firmware/unit
RULE='\n-----------------------\n'

compile() {
  avr-gcc -mmcu="${CHIP:-atmega328p}" -DF_CPU=16000000 -Os -gdwarf-4 "$@" -o tests.elf
}

# recite STATUS TEXT [ENDING [FLAG...]]: the text is that of a C string.
recite() {
  compile "$FIRMWARE/recital.c" -DTEXT="\"$2\"" -DENDING="${3:-}"
  run "-$1" avrhil test tests.elf --json out.json "${@:4}"
}

# results_are "NAME STATUS"...
results_are() {
  diff <(printf '%s\n' "$@") <(jq -r '.scenarios[] | "\(.name) \(.status)"' out.json)
}

@test "each Unity test is a result, with its file, line and message" {
  recite 1 'test/a.c:11:adds:PASS\nC:\\src\\a.c:12:ns::PASSING:FAIL: Expected 1 Was 2. a:3:b:PASS\n'\
'test/a.c:13:later:IGNORE: not yet\ntest/a.c:14:talks:INFO: x\ntime 12:30:45 a.c:15:talks:PASS (3 ms)\n'\
'a.c:16:torn:FAILtearing down\na.c:17:bright:\033[42mPASS\033[0m\n'"$RULE"'6 Tests 2 Failures 1 Ignored \nFAIL\n' \
    "" --junit out.xml
  results_are "adds passed" "ns::PASSING failed" "later skipped" "talks passed" "torn failed" \
    "bright passed"
  output_has "test/a.c:11:adds:PASS" "6 Tests 2 Failures" "FAIL tests › ns::PASSING" \
    "Expected 1 Was 2. a:3:b:PASS" "3 passed, 2 failed, 1 skipped" "avrhil test tests.elf"
  [[ $output != *$'\033'* ]]
  [[ $(xmllint --xpath 'concat(//testcase[1]/@file, ":", //testcase[1]/@line, " ",
    count(//failure), " ", //skipped/@message)' out.xml) == "test/a.c:11 2 not yet" ]]
}

@test "Unity's forms for editors, and its verbose fixture" {
  recite 0 '(a.c:1) one:PASS\nfile://a.c:2 two:PASS\n<SRCREF line=3 file=\"a.c\">three</SRCREF> PASS\n'\
"$RULE"'3 Tests 0 Failures 0 Ignored \nOK\n'
  [[ $(jq -c '[.scenarios[] | [.name, .file, .line]]' out.json) == \
    '[["one","a.c",1],["two","a.c",2],["three","a.c",3]]' ]]
  recite 1 'Unity test run 1 of 1\nTEST(g, a)hello\n PASS\nTEST(g, b)a.c:7::FAIL: no\n'\
'IGNORE_TEST(g, c)\n'"$RULE"'3 Tests 1 Failures 1 Ignored \nFAIL\n'
  results_are "TEST(g, a) passed" "TEST(g, b) failed" "IGNORE_TEST(g, c) skipped"
}

@test "a fixture's silent passes get their names from the chip's memory" {
  compile "$FIRMWARE/runner.c" -DFIXTURE -DTROUBLE=
  run -0 avrhil test tests.elf --json out.json --coverage out.info
  results_are "TEST(tank, empty) passed" "IGNORE_TEST(tank, leaking) skipped" \
    "TEST(tank, full) passed"
  line=$(grep -n '// the second test$' "$FIRMWARE/runner.c" | cut -d: -f1)
  [[ $(jq ".scenarios[2].line - $line" out.json) == [01] ]]
  grep -qx "DA:$((line + 3)),1" out.info
}

@test "AUnit and ArduinoUnit" {
  recite 1 'TestRunner started on 4 test(s).\r\nt.ino:9: Assertion failed: Test c is passed.\r\n'\
'Test a failed.\r\nTest b skipped.\r\nTest c passed.\r\nTest d timed out.\r\n'\
'TestRunner summary: 1 passed, 1 failed, 1 skipped, 1 timed out, out of 4 test(s).\r\n'
  results_are "a failed" "b skipped" "c passed" "d failed"
  output_has "t.ino:9"
  recite 1 'Assertion failed: (x=1) == (2=2), file t.ino, line 5 [why].\r\nTest a failed.\r\n'\
'Test b passed.\r\nTest summary: 1 passed, 1 failed, and 0 skipped, out of 2 test(s).\r\n'
  results_are "a failed" "b passed"
  output_has "t.ino:5" "failed    Assertion failed: (x=1) == (2=2) [why]"
}

@test "the summary is believed when it counts more, and a failure is never forgotten" {
  recite 1 'Test a passed.\nTest summary: 2 passed, 1 failed, and 0 skipped, out of 3 test(s).\n'
  results_are "a passed" "unnamed failed test 1 failed" "unnamed passed test 2 passed"
  recite 1 'a.c:1:a:FAIL\n'"$RULE"'1 Tests 0 Failures 0 Ignored \nOK\n'
  recite 0 'a.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored \na.c:2:b:PASS\n2 Tests 0 Failures 0 Ignored \n'
  results_are "a passed" "b passed"
  recite 0 "" 'for (;;) print(PSTR("a.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored \nOK\n"))'
  results_are "a passed"
}

@test "a run that hangs, restarts, crashes or halts names its test, even after a summary" {
  for each in 'for (;;) GPIOR1++=still running after 30 s' '((void (*)(void))0)()=restart' \
    'abort()=abort' 'exit(0)=halted before the summary'; do
    compile "$FIRMWARE/runner.c" -DTROUBLE="${each%=*}"
    run -1 avrhil test tests.elf --json out.json
    results_are "TEST_tank_empty_ passed" "TEST_tank_full_ failed"
    output_has "${each#*=}"
  done
}

@test "a crash loses no result that was still in the firmware's buffer" {
  run -1 avrhil test "$BUILD_DIR/tests/firmware/unit/buffered.elf" --json out.json
  results_are "adds passed" "crashes failed"
  output_has "fault     restart" "buffered.ino:14"
}

@test "tests that never reach their summary are not green" {
  recite 1 'a.c:1:a:PASS\n' 'for (;;) GPIOR1++' --timeout 50
  results_are "a passed" "(the test run) failed"
  output_has "still running after 50 ms"
  recite 1 'TestRunner started on 2 test(s).\n'
  recite 1 'Unity test run 1 of 2\n.\n1 Tests 0 Failures 0 Ignored \n'
  recite 1 'a.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored \nOK\n' '*(volatile char*)0x1000 = 1'
}

@test "rounds that repeat hide no later failure, and may go on for ever" {
  local good='a.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored \nOK\n'
  recite 1 "$good$good"'a.c:1:a:FAIL\n1 Tests 1 Failures 0 Ignored \nFAIL\n'
  recite 0 "$good" 'for (;;) print(PSTR(TEXT))'
  results_are "a passed"
  recite 0 "$good" 'for (;;) { print(PSTR("a.c:1:a:PASS\n")); _delay_ms(70); print(PSTR(TEXT) + 13); }' \
    --timeout 500
  results_are "a passed"
}

@test "a helper whose name ends a test's is no test that is yet to run" {
  printf '%s\n' 'volatile struct { const char *file, *name; } Unity = { 0, "test_no_alarm" };' \
    'void alarm(void) { Unity.file = 0; }' >helper.c
  compile "$FIRMWARE/recital.c" helper.c -DENDING='loop_until_bit_is_set(SPSR, SPIF)' \
    -DTEXT='"a.c:1:test_no_alarm:PASS\n1 Tests 0 Failures 0 Ignored \nOK\n"'
  run -0 avrhil test tests.elf
}

@test "a hang between two groups, and a summary that counts too few, are not green" {
  printf '%s\n' 'volatile struct { const char *file, *name; } Unity;' \
    'void test_later(void) { Unity.name = "test_later"; }' >later.c
  compile "$FIRMWARE/recital.c" later.c -DENDING='loop_until_bit_is_set(SPSR, SPIF)' \
    -DTEXT='"a.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored \nOK\n"'
  run -1 avrhil test tests.elf
  output_has "test_later is in the image, and has not run"
  recite 1 'TestRunner started on 2 test(s).\n'\
'TestRunner summary: 1 passed, 0 failed, 0 skipped, 0 timed out, out of 1 test(s).\n'
}

@test "a summary that a test prints does not end the run" {
  local fake='Test summary: 1 passed, 0 failed, and 0 skipped, out of 1 test(s).\n'
  local rest='Test c failed.\nTest summary: 1 passed, 1 failed, and 0 skipped, out of 2 test(s).\n'
  recite 1 'Test a passed.\n'"$fake" "_delay_ms(500); print(PSTR(\"$rest\"))"
  results_are "a passed" "c failed"
  echo 'struct Test { static Test* root; } one; Test* Test::root = &one;' >list.cpp
  compile "$FIRMWARE/recital.c" list.cpp -DENDING= -DTEXT="\"$fake\""
  run -1 avrhil test tests.elf
  output_has "halted before the summary"
}

@test "a line that only looks like a result is no test, if the summary adds up without it" {
  local name='static const char name[] PROGMEM = "adds"; GPIOR0 = (int)name'
  recite 0 'log.c:1:motor:FAIL: as meant\na.c:2:adds:PASS\n1 Tests 0 Failures 0 Ignored \n' "$name"
  results_are "adds passed"
  recite 1 'log.c:1:motor:FAIL\na.c:2:adds:PASS\n2 Tests 1 Failures 0 Ignored \n' "$name"
  results_are "motor failed" "adds passed"
}

@test "a HEX file that hangs after a summary is not green" {
  to_hex() { avr-objcopy -O ihex tests.elf tests.hex; }
  echo 'const char failures[] = " Failures ", *const later = "test_later";' >texts.c
  compile "$FIRMWARE/runner.c" texts.c -DTROUBLE='Unity.file = "runner.c"; for (;;) asm("" ::: "memory")'
  to_hex
  run -1 avrhil test tests.hex --json out.json
  results_are "TEST_tank_empty_ passed" "TEST_tank_full_ failed"
  compile "$FIRMWARE/recital.c" texts.c -DENDING='loop_until_bit_is_set(SPSR, SPIF)' \
    -DTEXT='"a.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored \nOK\n"'
  to_hex
  run -1 avrhil test tests.hex
  output_has "test_later is in the image, and has not run"
}

@test "no test at all cannot be judged, and neither can bad flags" {
  recite 2 'hello\n'
  output_has "hello" "no test was seen"
  recite 2 "$RULE"'0 Tests 0 Failures 0 Ignored \nOK\n'
  recite 0 'a.c:1:a:IGNORE\n1 Tests 0 Failures 1 Ignored \n'
  output_has "every test is ignored, so nothing was tested"
  recite 1 'hello\n' 'abort()'
  run -2 avrhil test tests.elf --target mega -m atmega2560 --json out.json
  [[ $(jq -r '.scenarios[0].status' out.json) == error ]]
  run -2 avrhil test tests.elf -f fast
  output_has "--frequency takes a whole number"
}

@test "the chip is that of the flags, or else of the image" {
  CHIP=atmega2560 recite 0 'a.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored \n'
  run -0 avrhil test -m atmega2560 -f 8000000L tests.elf
  run -2 avrhil test --target uno tests.elf
}
