#!/usr/bin/env bats
# The rubric passes every kind of right Simon, and fails each wrong one for the right reason.
load ../support/common

# rubric VARIANT BOARD [option...]
rubric() {
  avrhil run "$SOURCE_DIR/scenarios/rubric" --board "$BATS_TEST_DIRNAME/boards/$2.toml" \
    --firmware "$BUILD_DIR/tests/firmware/rubric/$1.elf" "${@:3}"
}

expect_full_marks() {
  run -0 rubric "$@"
  output_has "10 of 10 points"
}

# Without the longest scenario, which errs as the one on middle entries does, but more often.
expect_three_passes() {
  run -0 rubric "$@" --filter "the game starts" --filter "grows by one" --filter "wrong middle"
  output_has "8 of 8 points"
}

@test "Genius passes, though its buttons are not named after its LEDs" {
  run -0 avrhil run "$SOURCE_DIR/scenarios/rubric" --board "$SOURCE_DIR/scenarios/genius/board.toml"
  output_has "10 of 10 points"
}

@test "an opening animation, buttons that go high, an echo while held, no sound and no seed pass" {
  expect_full_marks animated buttons-high
}

@test "a resistor ladder, active-low LEDs, a start by button and an echo after release pass" {
  expect_three_passes ladder ladder
}

@test "a Nano at 8 MHz with an ADC pin for each button and bit-banged sound passes" {
  expect_three_passes nano_8mhz nano-8mhz
}

@test "a start by serial and new series from three up, judged whole, pass" {
  expect_three_passes serial_start plain
}

@test "three lives, a fifth LED and no echo pass" {
  expect_full_marks lives five-leds
}

@test "a poll every 500 ms and no gap between colours pass" {
  expect_full_marks slow_and_gapless plain
}

@test "an attract mode, constant polling and a 2 s time limit pass, on shuffled wiring" {
  expect_three_passes non_blocking shuffled
}

@test "a game that restarts by a jump to 0 and by a missing handler passes" {
  expect_full_marks buggy plain
  output_has "address 0"
}

@test "a long opening is no attract mode after a power cycle either" {
  run -0 avrhil run "$SOURCE_DIR/scenarios/rubric" --filter "the game starts" \
    --firmware "$BUILD_DIR/tests/firmware/rubric/opening_chase.elf"
}

@test "a game that accepts anything loses the points for both wrong entries" {
  run -1 rubric accepts_anything plain
  output_has "6 of 10 points" "it went on after each of 5 wrong answers"
}

@test "a game may go on after a lost life, but not just run out of rounds" {
  run -0 rubric lives_going_on plain --filter "wrong last"
  run -1 rubric short_and_lenient plain --filter "wrong last"
  output_has "wrong answers led on to round 5"
}

@test "a game that ignores mistakes, or has endless lives, fails" {
  run -1 rubric ignores_mistakes plain --filter "wrong middle"
  output_has "a wrong entry to end the game"
  run -1 rubric endless_lives shuffled --filter "wrong last"
  output_has "a wrong entry to end the game"
}

@test "a game that leaves some entries unchecked fails on those" {
  run -1 rubric checks_only_last plain --filter "wrong middle"
  output_has "a wrong entry to end the game"
  run -1 rubric never_checks_last plain --filter "wrong last"
  output_has "a wrong entry to end the game"
}

# expect_points VARIANT POINTS: those of the four scenarios.
expect_points() {
  run -1 rubric "$1" plain --json out.json
  [[ $(jq -c '[.scenarios[].points]' out.json) == "$2" ]]
}

@test "a long opening and a long fanfare pass" {
  run -0 rubric leisurely plain --filter "grows by one"
}

@test "a dead button costs only its own scenario, and a colour that never comes is missed" {
  expect_points dead_button "[0,4,2,2]"
  output_has "button yellow did nothing"
  run -1 rubric three_colours plain --filter "the game starts"
  output_has "every colour to come up" "LED yellow stayed dark"
  run -1 rubric habit_three_of_four plain --filter "the game starts"
  output_has "every colour to come up"
}

@test "a series that is short of a flash only now and then fails" {
  run -1 rubric five_colours plain --filter "grows by one" --seed 2
  output_has "flashes, not "
}

@test "a game that lets only some mistakes pass fails: by their place, their button or their round" {
  expect_points never_checks_first "[2,4,2,0]"
  for fault in accepts_greater checks_only_five; do
    run -1 rubric $fault plain --filter "wrong last"
    output_has "and the game went on to the next round"
    [[ $output != *"stayed dark"* ]]
  done
  for fault in skips_late_second has_early_joker; do
    run -1 rubric $fault plain --filter "wrong middle"
    output_has "a wrong entry to end the game"
  done
}

@test "a game that ends at one colour, whatever is pressed, has not noticed a mistake" {
  for seed in 1 2; do
    run -1 rubric assigns_entry plain --filter "wrong middle" --seed $seed
    output_has "a wrong entry to end the game"
  done
}

@test "a signal for game over that looks like a series hides no fault" {
  cp "$BATS_TEST_DIRNAME/boards/plain.toml" board.toml
  echo 'params = { pairs_are_guessed = true }' >> board.toml
  run -1 avrhil run "$SOURCE_DIR/scenarios/rubric" --board board.toml --filter "the game starts" \
    --firmware "$BUILD_DIR/tests/firmware/rubric/shows_answer_dead.elf"
  output_has "a right answer with blue in it"
  run -1 rubric shows_answer_lenient plain --filter "wrong middle" --seed 2
  output_has "a wrong entry to end the game"
}

@test "a game that never grows earns nothing, and one that grows by two loses only that scenario" {
  run -1 rubric never_grows plain
  output_has " 0 of 10 points" "round 2 had 1 flash, not 2"
  expect_points grows_by_two "[2,0,2,2]"
  output_has "round 2 had 3 flashes, not 2"
}

@test "a series that never has a second colour fails" {
  run -1 rubric one_colour plain --filter "the game starts"
  output_has "every series was all blue"
}

@test "a light show fails, even one that grows and reads the buttons" {
  run -1 rubric light_show plain --filter "the game starts"
  output_has "never showed a series and then waited"
  run -1 rubric polling_light_show plain
  output_has " 0 of 10 points" "it went on with no button pressed"
}

# habit NAME [option...]: a game of habits.ino.
habit() {
  rubric "habit_$1" plain "${@:2}"
}

@test "a game may be won in round 3, but not refuse a right answer" {
  run -0 habit won_at_three --filter "grows by one"
  run -1 habit lost_at_three --filter "grows by one"
  output_has "the game to reach round 4"
  run -0 habit won_at_five --filter "the game starts"
  run -1 habit lost_at_five --filter "the game starts"
  output_has "the right answer to round 5" "and a wrong one were both followed by"
}

@test "a slow signal for a win is no round, and a game of two rounds loses only for growing" {
  run -0 habit won_at_five_slowly --filter "grows by one"
  expect_points habit_won_at_two "[2,0,2,2]"
  run -1 habit won_at_two_leniently --filter "wrong middle"
  output_has "the game was won all the same"
  run -0 habit won_at_two_by_pace --filter "wrong middle"
}

@test "a signal that comes when the time is up is no win" {
  run -1 habit deaf_until_timeout --filter "the game starts"
}

@test "what depends only on the button or on an echo is no signal for a win" {
  run -0 habit won_at_four_telling --filter "the game starts"
  for name in lost_at_four_{telling,echoing,showing}; do
    run -1 habit "$name" --filter "the game starts"
    output_has "the right answer to round 4" "and a wrong one were both followed by"
  done
}

@test "a refusal is noticed at a colour whose button was still a guess" {
  { cat "$BATS_TEST_DIRNAME/boards/plain.toml" && echo 'params.pairs_are_guessed = true'; } >board.toml
  run -1 avrhil run "$SOURCE_DIR/scenarios/rubric" --board board.toml --filter "the game starts" \
    --firmware "$BUILD_DIR/tests/firmware/rubric/habit_lost_at_four_showing.elf"
  output_has "the game to tell right from wrong"
}

@test "a short game that is the same each time need not show every colour, but must draw from all" {
  expect_full_marks habit_won_at_three_unseeded plain
  run -0 habit constant_seed --filter "the game starts"
  for name in three_of_four_unseeded three_of_four_redrawn; do
    run -1 habit $name --filter "the game starts"
    output_has "every colour to come up"
  done
}

@test "a word menu, a slow attract mode, a countdown, a quick first round and a stray read pass" {
  for name in menu slow_attract countdown quick_first_round stray_read; do
    run -0 habit $name --filter "grows by one"
  done
  output_has "firmware fault (memory)" "habits.ino"
}

@test "a signal that runs into the series, and odd ways to start a game or a round, pass" {
  for rule in signal_runs_on asks_each_round all_buttons_start long_press_starts third_button_starts; do
    expect_full_marks $rule plain
  done
}

@test "a round that begins at the release is no echo of another colour" {
  { cat "$BATS_TEST_DIRNAME/boards/plain.toml" && echo 'params.pairs_are_guessed = true'; } >board.toml
  run -0 avrhil run "$SOURCE_DIR/scenarios/rubric" --board board.toml --filter "grows by one" \
    --firmware "$BUILD_DIR/tests/firmware/rubric/shows_at_release.elf" --json out.json
  [[ $(jq -r '.scenarios[0].log' out.json) != *"did not light"* ]]
}

@test "a series that stops growing, or grows at another pace, loses only that scenario" {
  for rule in grows_slowly redrawn_by_two stops_growing; do
    expect_points $rule "[2,0,2,2]"
  done
  output_has "round 5 had 4 flashes, not 5"
}

@test "a right entry that is refused in the middle of a late round is noticed" {
  expect_points refuses_midway "[0,4,2,2]"
  output_has "entry 3 of round 5"
}

@test "endless tries do not pass for lives, nor do the few mistakes that end a game" {
  for rule in restarts_answer feigns_restart notices_few_mistakes lenient_for_{three,four}; do
    expect_points "$rule" "[2,4,0,0]"
  done
  expect_points repeats_second_round "[2,4,0,2]"
  expect_full_marks five_strikes plain
}

@test "a signal for a win is no round, even with its pace and its colours" {
  expect_full_marks replays_when_won plain
  run -0 rubric chases_when_won plain --filter "the game starts" --seed 3 --seeds 4
}

@test "series that happen to grow, or to have one colour each, win nothing" {
  expect_points any_length "[0,0,0,0]"
  run -1 rubric compares_with_first plain --filter "wrong middle" --filter "grows by one"
  output_has " 0 of 6 points"
}

@test "a press of the start button does not stand in for an entry too many" {
  run -1 rubric wants_extra_entry plain --filter "grows by one"
}

@test "params can fix the wiring, so that a cross-wired game fails" {
  cp "$BATS_TEST_DIRNAME/boards/plain.toml" board.toml
  printf '%s\n' '[params]' 'leds = ["green", "red", "blue", "yellow"]' \
    'buttons = ["red", "green", "yellow", "blue"]' >> board.toml
  run -1 avrhil run "$SOURCE_DIR/scenarios/rubric" --board board.toml --filter "the game starts" \
    --firmware "$BUILD_DIR/tests/firmware/rubric/buggy.elf"
  output_has "the game to reach round 2"
}
