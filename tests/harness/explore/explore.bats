#!/usr/bin/env bats
# avrhil explore, on firmware with faults that take several particular steps.
load ../../support/common

# prepare NAME: the suite, broken.elf and mended.elf.
prepare() {
  cp -r "$BATS_TEST_DIRNAME/$1" suite
  for image in broken mended; do
    avr-gcc -mmcu=atmega328p -DF_CPU=16000000 -Os -gdwarf-4 "-D${image^^}" \
      "$SOURCE_DIR/tests/firmware/explore/$1.c" -o "$image.elf"
  done
}

fail_until_mended() {
  run -1 avrhil run findings --board suite/board.toml --firmware broken.elf
  output_has "0 passed, $1 failed"
  run -0 avrhil run findings --board suite/board.toml --firmware mended.elf
}

@test "it finds an order of presses and a broken standing check, and writes the fewest steps" {
  prepare lock
  run -1 avrhil explore suite --firmware broken.elf --runs 300
  output_has "FOUND firmware fault (restart)" "never to be high together" "300 runs reached" \
    "% of the code" "found 2 faults"
  fail_until_mended 2
  [[ $(grep -o 'button\.[a-z]*' findings/restart*.lua | uniq | xargs) == \
    "button.left button.right button.left button.right" ]]
  [[ $(grep -c 'knob:set' findings/pins*.lua) == 1 ]]
  run -1 grep "another scenario" findings/*.lua
}

@test "it learns words and numbers from comparisons, and cuts the power during a save" {
  prepare shell
  run -1 avrhil explore suite --firmware broken.elf --runs 800
  output_has 'serial.send "arm' 'serial.send "set 4711' 'serial.send "save' 'power.cycle()'
  fail_until_mended 2
}

@test "it makes all settings as long as they can be" {
  prepare badge
  run -1 avrhil explore suite --firmware broken.elf --runs 900
  output_has 'serial.send "first ' 'serial.send "last ' 'serial.send "room ' 'fault (abort)'
  fail_until_mended 1
}

@test "it types its own words again, and repeats a command until a counter wraps" {
  prepare ledger
  run -1 avrhil explore suite --firmware broken.elf --runs 700
  output_has 'serial.send "add ' 'serial.send "find ' 'for _ = 1, 256 do'
  fail_until_mended 2
}

@test "it gives one command to another, and adds the letters that strchr looks for" {
  prepare macros
  run -1 avrhil explore suite --firmware broken.elf --runs 600
  output_has 'serial.send "keep run' 'firmware fault (stack)' 'abort'
  fail_until_mended 2
}

@test "it makes two names refer to each other" {
  prepare aliases
  run -1 avrhil explore suite --firmware broken.elf --runs 600
  output_has 'firmware fault (stack)' 'serial.send "link a b' 'serial.send "link b a'
  fail_until_mended 1
}

@test "it repeats a cycle of steps that goes deeper into the stack, and writes it as one loop" {
  prepare menu
  run -1 avrhil explore suite --firmware broken.elf --runs 200
  output_has 'firmware fault (stack)' 'for _ = 1, '
  fail_until_mended 1
  (($(grep -c ':press()' findings/*.lua) <= 8))
}

@test "it goes on from a cursor that has met a count, and cuts the detours from the way there" {
  prepare playlist
  run -1 avrhil explore suite --firmware broken.elf --runs 700
  output_has 'for _ = 1, 6 do'
  fail_until_mended 1
  [[ $(grep -o 'button\.[a-z]*' findings/*.lua | xargs) == \
    "button.next button.mode button.enter button.mode button.enter" ]]
}

@test "it types what strcmp is given, follows the EEPROM, and tells of one overflow once" {
  prepare console
  run -1 avrhil explore suite --firmware broken.elf --runs 500
  output_has 'serial.send "ahovcjqxels' 'serial.send "empty' 'serial.send "name ' 'found 2 faults'
  fail_until_mended 2
}

@test "it holds two buttons again, to leave a mode with an output still on" {
  prepare panel
  run -1 avrhil explore suite --firmware broken.elf --runs 400
  output_has 'never to be high together' 'pressed = true'
  fail_until_mended 1
}

@test "an earlier search's findings and modules are no obstacle, and a user's module hides nothing" {
  prepare lock
  mkdir suite/lib
  echo 'scenario("x", { tags = "explore" }, require "rule")' > suite/rules.lua
  for name in old new; do
    echo "return function() never.that(function() return now() > 500 end, '$name') end" > suite/lib/rule.lua
    touch -d 2001-01-01 suite/lib/rule.lua
    run -1 avrhil explore suite --firmware mended.elf --runs 1 --out suite/findings
  done
  echo '-- mine' > suite/findings/lib/rule.lua
  run -2 avrhil explore suite --firmware mended.elf --runs 1 --out suite/findings
  output_has "FOUND" "found 1 fault" "this file differs"
  [[ $(cat suite/findings/lib/rule.lua) == '-- mine' ]]
}

@test "a seed gives the same findings with any number of jobs, and sound firmware gives none" {
  prepare lock
  run -1 avrhil explore suite --firmware broken.elf --runs 200 -j1 --out one
  run -1 avrhil explore suite --firmware broken.elf --runs 200 -j3 --out three
  diff -r one three
  run -0 avrhil explore suite --firmware mended.elf --runs 100
  output_has "found nothing" "use --runs 500"
  [[ ! -e findings ]]
}

@test "an opening in any style is carried into the finding, and a user's file is left alone" {
  prepare lock
  mkdir suite/lib findings
  echo 'return function() never.that(function() return now() > 500 end, "late") end' > suite/lib/rule.lua
  echo 'scenario("x", { tags = "explore" }, require "rule")' > suite/rules.lua
  echo '-- mine' > findings/never-late.lua
  run -1 avrhil explore suite --firmware mended.elf --runs 1
  [[ $(cat findings/never-late.lua) == '-- mine' ]]
  run -1 avrhil run findings/never-late-2.lua --board suite/board.toml --firmware mended.elf
  output_has "never: late"
}

@test "an opening that fails by itself, and bad flags, are errors" {
  prepare lock
  echo 'scenario("x", { tags = "explore" }, function() pin.red:expect_high() end)' > suite/rules.lua
  run -2 avrhil explore suite --firmware mended.elf
  output_has "rules.lua:1" "from which the search starts, fails"
  run -2 avrhil explore suite --firmware mended.elf --runs 0
  run -2 avrhil explore suite --firmware mended.elf --out broken.elf
  run -2 avrhil explore nowhere
  rm suite/rules.lua
  run -2 avrhil explore suite --firmware mended.elf --max-trace-events 1
}
