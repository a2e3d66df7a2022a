// Has something in every memory, and the sections that simavr's own loader trips on.
#include <avr/eeprom.h>
#include <avr/fuse.h>
#include <avr/io.h>
#include <avr/lock.h>

FUSES = {.low = 0xFF, .high = 0xDE, .extended = 0xFD};
LOCKBITS = 0xCF;

unsigned char stored[3] EEMEM __attribute__((used)) = {1, 2, 3};
const char extra[] __attribute__((section(".extra"), used)) = "in an extra section";
// simavr's tag 12 names a VCD file to write.
const char simavr_tags[] __attribute__((section(".mmcu"), used)) = "\x0c\x10written-by.vcd";
volatile char text[] = "initialised data";

int main(void) {
  PORTB = text[0] + eeprom_read_byte(stored);
  __asm__ volatile("" ::"r"(extra), "r"(simavr_tags));
  for (;;) {
  }
}
