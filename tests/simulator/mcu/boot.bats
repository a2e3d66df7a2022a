#!/usr/bin/env bats
# Fuses, bootloaders and the RESET pin, as a board file or a diagram gives them.
load ../../support/common

# build CHIP [FUSES]: a program that toggles PB0 every 8000 cycles and notes what it reads.
build() {
  cat >main.c <<END
#include <avr/io.h>
#ifndef SIGRD
#define SIGRD 5
#endif
#include <avr/boot.h>
#ifndef MCUSR
#define MCUSR MCUCSR
#endif
${2:+FUSES = { $2 \};}
volatile uint8_t cause, fuses[4], model;
int main(void) {
  cause = MCUSR;
  for (uint8_t each = 0; each < 4; ++each) fuses[each] = boot_lock_fuse_bits_get(each);
  model = boot_signature_byte_get(4);
  ${EXTRA:-}
  for (DDRB = 1;; PORTB ^= 1) __builtin_avr_delay_cycles(7995);
}
END
  avr-gcc -mmcu="$1" -std=gnu11 -Os -gdwarf-4 main.c -o main.elf
}

# try KEYS LUA [FLAG...]
try() {
  printf 'firmware = "main.elf"\n%b\n[pin]\nbeat = "PB0"\n' "$1" >board.toml
  printf 'scenario("it", function() %s end)\n' "$2" >it.lua
  run avrhil run . -j1 "${@:3}"
  echo "$output"
}

passes() {
  try "$@" --strict
  [ "$status" -eq 0 ]
}

reads() {
  echo "wait(5); expect.equal(firmware.read '$1', $2)"
}

@test "a board reads its own fuses and signature" {
  build atmega328p
  passes 'board = "uno"' "$(reads fuses 0xdefdcfff); $(reads model 0x0f)"
  passes 'board = "uno"\nbootloader = true' "$(reads fuses 0xdefdcfff)"
  passes 'board = "nano"\nfuses = { extended = 0xff, lock = 0xfc }' "$(reads fuses 0xdafffcff)"
  build atmega32u4
  passes 'board = "leonardo"' "$(reads fuses 0xd8cbefff); $(reads model 0x87)"
  build attiny84
  passes 'mcu = "attiny84"' "$(reads fuses 0xdffeffff); $(reads model 0x0c)"
}

@test "the fuses choose the clock" {
  build atmega328p '.low = 0x7f, .high = 0xd9, .extended = 0xff'
  passes 'fuses = "image"' 'pin.beat:expect_pulse "4ms"'
  passes 'fuses = { low = 0x62 }' 'pin.beat:expect_pulse "8ms"'
  passes 'fuses = { low = 0xe2 }' 'pin.beat:expect_pulse "1ms"'
  build atmega32
  passes 'mcu = "atmega32"\nfuses = { low = 0xe3 }' 'pin.beat:expect_pulse "2ms"'
  build attiny85
  passes 'mcu = "attiny85"\nclock = "1MHz"\nfuses = { low = 0xf1 }' 'pin.beat:expect_pulse "500us"'
}

@test "an image's fuses that would matter get a warning that names them, and others get none" {
  while IFS='|' read -r chip fuses name; do
    build "$chip" "$fuses"
    try "mcu = \"$chip\"" 'pin.beat:expect_pulse "500us"'
    [ "$status" -eq 0 ]
    output_has "fuses are not followed" "$name"
  done <<'END'
atmega328p|0x7f, 0xd9, 0xff|CKDIV8 would run the chip at 2 MHz and not 16 MHz
atmega328p|0x62, 0xd9, 0xff|CKSEL and CKDIV8 would run the chip at 1 MHz
atmega328p|0xff, 0xc9, 0xff|WDTON
atmega8|0xe1, 0xd9|CKSEL would
attiny84|0x62, 0xdf, 0xff|not modelled on this chip
END
  build atmega328p '0x62, 0xde, 0xfd'
  passes 'clock = "1MHz"' 'pin.beat:expect_pulse "8ms"'
  build atmega32 '0xff, 0x99'
  passes 'mcu = "atmega32"' 'pin.beat:expect_pulse "500us"'
}

@test "JTAGEN takes four pins until JTD is written twice" {
  local lamp='mcu = "atmega32"\nfuses = "image"\n[led]\nlamp = "PC3"'
  EXTRA='DDRC = PORTC = 0xff;' build atmega32 '0xff, 0x99'
  try "$lamp" 'wait(20); led.lamp:expect_off()'
  [ "$status" -eq 0 ]
  try "${lamp/fuses/#}" 'led.lamp:expect_on()'
  output_has "JTAGEN would keep PC2 to PC5"
  local key='mcu = "atmega32"\nfuses = "image"\n[button]\nkey = "PC3"'
  EXTRA='PORTC = 0x09; model = PINC & 0x09;' build atmega32 '0xff, 0x99'
  try "$key" "$(reads model 1)"
  output_has "1 passed" "the fuse JTAGEN keeps PC2 to PC5"
  try "${key/fuses/#}" "$(reads model 9)"
  output_has "1 passed" "JTAGEN would keep"
  EXTRA='MCUCSR = 0x80; MCUCSR = 0x80; DDRC = PORTC = 0xff;' build atmega32 '0xff, 0x99'
  passes "$lamp" 'led.lamp:expect_on()'
  passes "${lamp/fuses/#}" 'led.lamp:expect_on()'
}

@test "WDTON keeps the watchdog on, and BODLEVEL can keep the chip from starting" {
  build atmega328p
  try 'fuses = { high = 0xc9 }' 'wait(20); expect.that(true)'
  output_has "the watchdog timed out"
  try 'supply = 3.3\nfuses = { extended = 0xfc }' 'pin.beat:expect_pulse "500us"'
  output_has "BODLEVEL holds the chip in reset below 4.3 V" "held in reset"
}

@test "a button or a switch holds the chip in reset" {
  build atmega328p
  passes '[button]\nagain = "RESET"' "
    $(reads cause 1)
    button.again:down(); wait(20)
    pin.beat:expect_steady '50ms'
    button.again:up(); wait(30)
    $(reads cause 3)
    button.again:press()
    pin.beat:expect_pulse '500us'"
  passes '[switch]\nrun = { pin = "reset", active = "low" }' "
    switch.run:set(true); wait(20); power.cycle()
    pin.beat:expect_steady '50ms'
    switch.run:set(false)
    pin.beat:expect_pulse '500us'"
  passes 'fuses = { high = 0x59 }\n[button]\nagain = "RESET"' "
    button.again:down(); wait(20); $(reads cause 1)"
  build attiny85
  passes 'mcu = "attiny85"\nfuses = {}\n[button]\nagain = "PB5"' "
    button.again:press(); wait(30); $(reads cause 3)"
}

@test "a sketch can reset itself through a wire to RESET in a diagram" {
  EXTRA='if (cause == 1) DDRD = 4;' build atmega328p
  cat >diagram.json <<'END'
{ "version": 1, "parts": [{ "type": "wokwi-arduino-uno", "id": "uno" }],
  "connections": [["uno:RESET", "uno:2", "", []]] }
END
  printf 'scenario("it", function() wait(10); %s end)\n' "$(reads cause 3)" >it.lua
  run -0 avrhil run . --firmware main.elf --strict
}

@test "Optiboot clears the reset flags, and waits for an upload after a reset by the pin" {
  build atmega328p
  passes 'bootloader = true\n[led]\nlamp = "D13"' "
    $(reads cause 0)
    power.reset()
    led.lamp:expect_on()
    pin.beat:expect_steady '1200ms'
    pin.beat:expect_pulse('500us', { within = '300ms' })"
}

@test "the Mega's bootloader does not count in the program's stack" {
  EXTRA='static volatile uint8_t large[8100]; large[0] = 1;' build atmega2560
  passes 'board = "mega"\nbootloader = true' "pin.beat:expect_pulse '500us'" --json out.json
  jq -e '.scenarios[0].memory.peak_stack_bytes < 20' out.json
}

@test "assembly that never sets the stack pointer gets a warning where it starts at 0" {
  printf '%s\n' nop '1: rcall 2f' 'rjmp 1b' '2: ret' >main.S
  avr-gcc -mmcu=atmega328p -nostartfiles main.S -o main.elf
  passes '' 'wait(1); expect.that(true)'
  avr-gcc -mmcu=atmega32 -nostartfiles main.S -o main.elf
  try 'mcu = "atmega32"' 'wait(1); expect.that(true)'
  output_has "uses the stack before it has set SPH and SPL"
}

@test "a loop of watchdog resets gets a warning, and a bootloader ends it" {
  EXTRA='if (!model || cause == 1) WDTCSR = _BV(WDE);' build atmega328p
  try '' 'wait(100); expect.that(true)' --allow watchdog
  output_has "loop of watchdog resets" "bootloader = true"
  local once='if (EECR = 1, EEDR) EEDR = 0, EECR = 4, EECR = 6, WDTCSR = _BV(WDE);'
  local runs='wait "2s"; expect.that(pin.beat:count() > 100)'
  EXTRA=$once build atmega2560
  passes 'board = "mega"\nbootloader = true' "$runs" --allow watchdog
  EXTRA=$once build atmega328p
  passes 'bootloader = true' "$runs" --allow watchdog
  output_has "the watchdog timed out"
  # The older bootloader has this fault on real boards too.
  try 'board = "pro-mini"\nbootloader = true' "$runs" --allow watchdog
  output_has "1 failed" "loop of watchdog resets"
}

@test "a bootloader of one's own gets the fuses that it needs, and its own vectors" {
  cat >boot.c <<'END'
#include <avr/interrupt.h>
ISR(TIMER0_OVF_vect) { GPIOR0 = 42; }
int main(void) {
  MCUCR = _BV(IVCE);
  MCUCR = _BV(IVSEL);
  TIMSK0 = TCCR0B = 1;
  sei();
  while (!GPIOR0) {}
  cli();
  ((void (*)(void))0)();
}
END
  avr-gcc -mmcu=atmega328p -Os -Wl,--section-start=.text=0x7c00 boot.c -o boot.elf
  avr-objcopy -O ihex boot.elf boot.hex
  EXTRA='model = GPIOR0;' build atmega328p
  passes 'bootloader = "boot.hex"' "$(reads model 42); $(reads fuses 0xdcfdcfff)"
  try 'bootloader = "boot.hex"\nfuses = { high = 0xdd }' "$(reads model 0)"
  output_has "1 passed" "do not make the chip start at its bootloader"
}

@test "what cannot be programmed is refused with its line" {
  build atmega328p
  avr-objcopy -O ihex main.elf main.hex
  while IFS='|' read -r keys message; do
    try "$keys" 'expect.that(true)'
    [ "$status" -eq 2 ]
    output_has "board.toml:" "$message"
  done <<'END'
board = "leonardo"\nbootloader = true|has no bootloader for the leonardo
clock = "8MHz"\nbootloader = true|is built for 16 MHz
bootloader = 3|true, false or the path of a HEX file
bootloader = "missing.hex"|missing.hex
bootloader = "main.hex"|the boot section of an atmega328p is within 0x7000 to 0x7fff
mcu = "attiny85"\nbootloader = "main.hex"|has no boot section
fuses = "factory"|"image" or a table
fuses = { low = 256 }|255
mcu = "atmega32"\nfuses = { extended = 1 }|low, high, lock
mcu = "attiny84"\nfuses = "image"|not modelled on an attiny84
END
  EXTRA='static const __flash uint8_t big[32300] = {1}; model = big[cause];' build atmega328p
  try 'bootloader = true' 'expect.that(true)'
  output_has "but the bootloader leaves"
}
