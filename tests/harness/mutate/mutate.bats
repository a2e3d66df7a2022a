#!/usr/bin/env bats
# avrhil mutate, on a lamp that is lit for half a second after each press.
load ../../support/common

export AVRHIL_CACHE_DIR=$BATS_FILE_TMPDIR/cache

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir suite
  printf '[led]\nlamp = 13\n[button]\nswitch = 2\n' >suite/board.toml
  echo 'scenario("lights", function() button.switch:down() led.lamp:expect_on() end)' >suite/lamp.lua
  printf '%s\r\n' '#include <avr/io.h>' '#include <util/delay.h>' '#define UNUSED 7' \
    'int main(void) {' '  DDRB = 0x20;' '  PORTD = 0x04;' '  for (;;) {' \
    '    loop_until_bit_is_clear(PIND, 2);' '    PORTB = 0x20;' '    _delay_ms(500);' \
    '    PORTB = 0x00;' '  }' '}' >lamp.c
}

status_of() {
  jq -r ".mutants[] | select(.line == $1 and .change == \"$2\") | .status" out.json
}

@test "a weak suite's misses are shown as lines, and a stronger suite catches them" {
  run -1 avrhil mutate suite --firmware lamp.c --json out.json --min-caught 0.9
  output_has $'MISSED lamp.c:10   500 becomes 1000\n  - _delay_ms(500);\n  + _delay_ms(1000);' \
    "Not counted: 2 that gave the same image."
  [[ $(jq -c '[.format, (.mutants[0] | keys)]' out.json) == '[1,["change","file","line","status"]]' ]]
  [[ $(status_of 5 "the statement is left out") == caught ]]
  [[ $(status_of 11 "the statement is left out") == missed && -z $(status_of 3 "7 becomes 8") ]]

  echo 'scenario("goes out", function()
          button.switch:press()
          led.lamp:expect_steady "300ms"
          led.lamp:expect_off { within = 250 }
        end)' >suite/more.lua
  run -0 avrhil mutate suite --firmware lamp.c --json out.json
  [[ $(status_of 10 "500 becomes 1000") == caught ]]
  [[ $(status_of 11 "the statement is left out") == caught ]]
}

@test "a copy that keeps a patient scenario going far too long is stopped" {
  echo 'scenario("goes out", { timeout = "5000s" }, function()
          for _ = 1, 1000 do
            button.switch:press { hold = 100, within = 1 }
            led.lamp:expect_on()
            wait "2s"
            if not led.lamp:is_on() then return end
          end
          led.lamp:expect_off()
        end)' >suite/lamp.lua
  run -0 avrhil mutate suite --firmware lamp.c --json out.json
  output_has "Counted as caught: " "took more than 4 times as long"
  [[ $(status_of 11 "the statement is left out") == caught ]]
  [[ $(status_of 10 "500 becomes 1000") == missed ]]
}

@test "--with adds source that is built but not changed" {
  mkdir -p top/{game,hal}
  echo 'void light(void);' >top/hal/light.h
  printf '#include <avr/io.h>\nvoid light(void) { DDRB = PORTB = 0x20; }\n' >top/hal/light.c
  printf '#include "top/hal/light.h"\nint main(void) {\n  light();\n  for (;;) {}\n}\n' >top/game/main.c
  run -0 avrhil mutate suite --firmware top/game --with top/hal --build-flags=-I. --json out.json
  [[ $(jq -c '[.mutants[] | [.file, .status]] | unique' out.json) == '[["top/game/main.c","caught"]]' ]]
  [[ $output != *"Not counted"* ]]
  run -2 avrhil mutate suite --firmware top/game --with ..
  output_has "below the working folder"
}

@test "firmware that fails unbroken, an image and a bad share give status 2, and no old JSON" {
  echo old >out.json
  sed -i 's/DDRB/DDRC/' lamp.c
  run -2 avrhil mutate suite --firmware lamp.c --json out.json
  output_has FAIL "must pass the suite before it is broken"
  [[ ! -e out.json ]]
  run -2 avrhil mutate suite --firmware demo:simon
  output_has "mutate changes a source"
  run -2 avrhil mutate suite --firmware lamp.c --min-caught 80
  output_has "from 0 to 1"
  run -2 avrhil mutate suite --firmware lamp.c --json lamp.c
  [[ -s lamp.c ]]
}
