// The baseline of tools/bench: a plain loop over avr_run, on the same libsimavr as avrhil.
// usage: baseline IMAGE.elf SIMULATED_SECONDS
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

int main(int count, char** arguments) {
  elf_firmware_t firmware{};
  if (count != 3 || elf_read_firmware(arguments[1], &firmware) != 0) {
    std::fputs("usage: baseline IMAGE.elf SIMULATED_SECONDS\n", stderr);
    return 2;
  }
  avr_t* avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr->frequency = 16'000'000;
  // Left as it comes, simavr sleeps in real time, and on each poll of the UART.
  avr->sleep = [](avr_t*, avr_cycle_count_t) {};
  std::uint32_t uart_flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &uart_flags);

  const auto end = static_cast<avr_cycle_count_t>(std::atof(arguments[2]) * avr->frequency);
  while (avr->cycle < end) {
    const int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed) {
      return 1;
    }
  }
  return 0;
}
