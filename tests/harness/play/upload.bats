#!/usr/bin/env bats
# The real avrdude uploads a program through a bootloader and `play --pty --auto-reset`.
load helpers

# program CHIP NAME DECLARATIONS STATEMENTS: one that says its name once.
program() {
  cat > "$2.c" << END
#include <avr/io.h>
#include <stdlib.h>
$3
int main(void) {
  UBRR0 = 103;
  UCSR0B = _BV(TXEN0);
  $4
  for (const char *text = "I am $2\\n"; *text; UDR0 = *text++) loop_until_bit_is_set(UCSR0A, UDRE0);
  for (;;) {}
}
END
  avr-gcc -mmcu="$1" -std=gnu11 -Os -gdwarf-4 "$2.c" -o "$2.elf"
  avr-objcopy -O ihex "$2.elf" "$2.hex"
}

# upload BOARD CHIP PROGRAMMER [OPTION...]
upload() {
  # The new program's stack reaches where the old one had its variables.
  program "$2" old 'volatile char large[RAMEND - RAMSTART - 200];' 'if (large[0]) abort();'
  program "$2" new '' 'volatile char deep[400]; deep[0] = 1;'
  printf 'board = "%s"\nbootloader = true\nfirmware = "old.elf"\n' "$1" > board.toml
  start_avrhil play . --pty --auto-reset
  eventually grep -q 'I am old' out.log
  local device
  device=$(grep -o '/dev/pts/[0-9]*' err.log)
  # A host that is very busy can miss the second in which the bootloader listens.
  eventually timeout 50 avrdude -p "$2" -c "$3" -P "$device" -D -U flash:w:new.hex:i -l avrdude.log \
    "${@:4}"
  grep -q 'bytes of flash verified' avrdude.log
  eventually grep -aq 'I am new' out.log
  run ! grep fault err.log
}

@test "avrdude uploads to an Uno, and the new program runs" {
  # After a miss, only opening the port again resets the board, so further attempts waste the time.
  upload uno atmega328p arduino -x attempts=1
}

@test "avrdude uploads to a Mega, and the new program runs" {
  upload mega atmega2560 wiring
}

@test "avrdude uploads to a Pro Mini, and the new program runs" {
  upload pro-mini atmega328p arduino -x attempts=1
}

@test "--auto-reset needs a port" {
  run -2 avrhil play counter --auto-reset
  output_has "needs --pty"
}
