// Holds every chip's table to avr-libc's header for that chip.
#include <bit>
#include <cstdio>
#include <map>
#include <memory>
#include <set>

#include "simulator/image/vector_names.hpp"
#include "simulator/image/word_list.hpp"
#include "simulator/mcu/chips/chip_layout.hpp"
#include "simulator/mcu/chips/fuses.hpp"
#include "simulator/mcu/mcu.hpp"
#include "tests/support/catch.hpp"

namespace avrhil {
namespace {

// Where chips spell a name differently, its spellings have spaces between them, and the first that
// the header has is meant. '#' stands for the number of a timer or the like, and '@' for a letter.
class Header {
 public:
  struct Bit {
    std::string in;
    std::string name;
  };

  explicit Header(const std::string& chip) {
    const std::string command =
        "'" AVRHIL_AVR_GCC "' -mmcu=" + chip + " -E -dM -x c -include avr/io.h /dev/null";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(command.c_str(), "r"),
                                                                 pclose);
    std::array<char, 512> line{};
    std::array<char, 512> name{};
    std::array<char, 512> text{};
    while (std::fgets(line.data(), line.size(), output.get()) != nullptr) {
      if (std::sscanf(line.data(), "#define %511s %511[^\n]", name.data(), text.data()) == 2) {
        macros_[name.data()] = text.data();
      }
    }
  }

  void choose(int number, char letter = 'A') {
    number_ = std::to_string(number);
    letter_ = letter;
  }

  std::optional<int> find(const std::string& spellings) const {
    std::string names;
    for (const char letter : spellings) {
      names += letter == '#' ? number_ : std::string(1, letter == '@' ? letter_ : letter);
    }
    for (const std::string& name : words_of(names)) {
      if (const auto macro = macros_.find(name); macro != macros_.end()) {
        const std::string& text = macro->second;
        if (macros_.contains(text)) {
          return find(text);
        }
        const int value = std::stoi(text.substr(text.find('(') + 1), nullptr, 0);
        return value + (text.starts_with("_SFR_IO") ? 0x20 : 0);
      }
    }
    return std::nullopt;
  }
  bool has(const std::string& spellings) const { return find(spellings).has_value(); }

  // The number in a macro such as (unsigned char)~_BV(3).
  std::optional<int> fuse_bit(const std::string& name) const {
    const auto macro = macros_.find("FUSE_" + name);
    return macro == macros_.end()
               ? std::nullopt
               : std::optional(std::stoi(macro->second.substr(macro->second.rfind('(') + 1)));
  }

  void check(int value, const std::string& spellings) const {
    INFO(spellings << " with " << number_ << letter_);
    CHECK(value == find(spellings).value_or(0));
  }
  // From the lowest bit on. A bit that the header lacks must be missing from the table too.
  void check(const SplitField& fields, const std::vector<Bit>& bits) const {
    std::vector<int> ours;
    for (const Field field : fields) {
      for (unsigned rest = field.mask; rest != 0; rest &= rest - 1) {
        ours.push_back(field.address * 8 + std::countr_zero(rest));
      }
    }
    std::vector<int> theirs;
    for (const Bit& each : bits) {
      if (has(each.in) && has(each.name)) {
        theirs.push_back(find(each.in).value_or(0) * 8 + find(each.name).value_or(0));
      }
    }
    INFO(bits.front().name << " with " << number_ << letter_);
    CHECK(ours == theirs);
  }
  void check(Field field, const std::string& in, const std::string& name) const {
    check(SplitField{field}, {{in, name}});
  }
  // The bits STEM0, STEM1 and so on.
  void check_number(const SplitField& fields, const std::string& in, const std::string& stems,
                    int width) const {
    std::vector<Bit> bits(width, {in});
    for (int index = 0; index < width; ++index) {
      for (const std::string& stem : words_of(stems)) {
        bits[index].name += stem + std::to_string(index) + " ";
      }
    }
    check(fields, bits);
  }

 private:
  std::map<std::string, std::string> macros_;
  std::string number_;
  char letter_ = 'A';
};

void check_ports(Header& header, const ChipLayout& chip) {
  std::string letters;
  for (const PortLayout& port : chip.pins.ports) {
    letters += port.letter;
    header.choose(0, port.letter);
    header.check(port.input, "PIN@");
    header.check(port.direction, "DDR@");
    header.check(port.output, "PORT@");
    header.check_number({Field{port.output, port.pins}}, "PORT@", "P@ PORT@", 8);
  }
  for (char letter = 'A'; letter <= 'L'; ++letter) {
    header.choose(0, letter);
    CHECK(header.has("PORT@") == (letters.find(letter) != std::string::npos));
  }
  header.check(chip.pins.pull_ups_off, "SFIOR MCUCR", "PUD");

  std::map<std::string, Field> switches;
  for (const InputSwitch& each : chip.pins.input_switches) {
    switches[each.pin] = each.off;
  }
  for (int channel = 0; channel < std::ssize(chip.adc.pins); ++channel) {
    header.choose(channel);
    // An ATmega32U4's header names the switches of two inputs that it lacks.
    if (const PinName pin = chip.adc.pins[channel]; pin[0] == 'P' || !chip.usb) {
      header.check(switches[pin], channel < 8 ? "DIDR0" : "DIDR2", "ADC#D");
    }
  }
  header.check(switches[chip.comparator.pins.plus], "DIDR1 DIDR0", "AIN0D");
  if (chip.comparator.pins.minus != nullptr) {
    header.check(switches[chip.comparator.pins.minus], "DIDR1 DIDR0", "AIN1D");
  }
}

void check_pin_interrupts(Header& header, const ChipLayout& chip) {
  std::set<int> numbers;
  for (const ExternalInterruptLayout& external : chip.external_interrupts) {
    numbers.insert(external.number);
    header.choose(external.number);
    header.check(external.interrupt.vector, "INT#_vect");
    header.check(external.interrupt.enable, "EIMSK GICR GIMSK", "INT#");
    header.check(external.interrupt.flag, "EIFR GIFR", "INTF#");
    if (header.has("ISC#0")) {
      header.check_number({external.sense}, external.number < 4 ? "EICRA MCUCR" : "EICRB", "ISC#",
                          2);
    } else {
      header.check(external.sense, "MCUCSR", "ISC#");
    }
  }
  for (int number = 0; number < 8; ++number) {
    header.choose(number);
    CHECK(header.has("INT#_vect") == numbers.contains(number));
    REQUIRE(header.has("PCINT#_vect") == (number < std::ssize(chip.pin_changes)));
    if (header.has("PCINT#_vect")) {
      const PinChangeLayout& group = chip.pin_changes[number];
      header.check(group.interrupt.vector, "PCINT#_vect");
      header.check(group.interrupt.enable, "PCICR GIMSK", "PCIE# PCIE");
      header.check(group.interrupt.flag, "PCIFR GIFR", "PCIF# PCIF");
      header.check(group.mask, "PCMSK# PCMSK");
    }
  }
}

void check_channel(const Header& header, const TimerLayout& timer, const CompareLayout& channel,
                   char letter) {
  const bool is_extended = timer.number == 3 || letter == 'C';
  header.check(channel.value.low, "OCR#@L OCR#@ OCR#");
  header.check(channel.value.high, "OCR#@H");
  header.check_number({channel.output_mode}, letter == 'B' ? "TCCR#A GTCCR" : "TCCR#A TCCR#",
                      "COM#@ COM#", 2);
  header.check(channel.force,
               timer.number % 2 == 1 || timer.number == 4 ? "TCCR#C TCCR#A GTCCR" : "TCCR#B TCCR#",
               "FOC#@ FOC#");
  header.check(channel.pwm, letter == 'A' ? "TCCR#" : "GTCCR", "PWM#@");
  header.check_number({channel.dead_time}, "DT#@", "DT#@H", 4);
  header.check_number({channel.inverse_dead_time}, "DT#@", "DT#@L", 4);
  header.check(channel.interrupt.vector, "TIMER#_COMP@_vect TIMER#_COMP_vect");
  header.check(channel.interrupt.flag, is_extended ? "TIFR# ETIFR" : "TIFR# TIFR", "OCF#@ OCF#");
  header.check(channel.interrupt.enable, is_extended ? "TIMSK# ETIMSK" : "TIMSK# TIMSK",
               "OCIE#@ OCIE#");
}

void check_timer(Header& header, const TimerLayout& timer) {
  const std::string flags = timer.number == 3 ? "TIFR# ETIFR" : "TIFR# TIFR";
  const std::string enables = timer.number == 3 ? "TIMSK# ETIMSK" : "TIMSK# TIMSK";
  header.choose(timer.number);
  header.check(timer.count.low, "TCNT#L TCNT#");
  header.check(timer.count.high, "TCNT#H");
  header.check(timer.waveform, {{"TCCR#A TCCR#", "WGM#0"},
                                {"TCCR#A TCCR#", "WGM#1"},
                                {"TCCR#B", "WGM#2"},
                                {"TCCR#B", "WGM#3"}});
  header.check_number({timer.clock_select}, "TCCR#B TCCR#", "CS#", 4);
  header.check(timer.overflow.vector, "TIMER#_OVF_vect");
  header.check(timer.overflow.flag, flags, "TOV#");
  header.check(timer.overflow.enable, enables, "TOIE#");
  header.check(timer.on_crystal, "ASSR", "AS#");
  std::map<int, Field> busy(timer.busy_flags.begin(), timer.busy_flags.end());
  header.check(busy[timer.count.low], "ASSR", "TCN#UB");
  header.check(busy[timer.clock_select.address], "ASSR", "TCR#BUB TCR#UB");
  header.check(busy[header.find("OCR#A OCR#").value_or(0)], "ASSR", "OCR#AUB OCR#UB");
  // avr-libc 2.2 gives the ATmega32A's PSR2 the bit of PSR10, unlike the datasheet.
  if (!timer.on_crystal || !header.has("PSR10") || header.find("PSR2") != header.find("PSR10")) {
    header.check(timer.prescaler_reset, "GTCCR SFIOR",
                 timer.on_crystal ? "PSRASY PSR#" : "PSRSYNC PSR10 PSR321 PSR#");
  }
  header.check(timer.clears_at_top, "TCCR#", "CTC#");
  header.check_number({timer.dead_time_prescaler}, "DTPS#", "DTPS#", 2);
  header.check(timer.power_off, timer.number < 3 ? "PRR0 PRR" : "PRR1", "PRTIM#");
  CHECK((timer.prescaler == Prescaler::seven_steps) == header.has("AS#"));

  const CaptureLayout capture = timer.capture.value_or(CaptureLayout{});
  header.check(capture.value.low, "ICR#L");
  header.check(capture.value.high, "ICR#H");
  header.check(capture.rising_edge, "TCCR#B", "ICES#");
  header.check(capture.noise_canceller, "TCCR#B", "ICNC#");
  header.check(capture.interrupt.vector, "TIMER#_CAPT_vect");
  header.check(capture.interrupt.flag, flags, "ICF#");
  header.check(capture.interrupt.enable, enables, "ICIE# TICIE#");

  char letter = 'A';
  for (const CompareLayout& channel : timer.channels) {
    header.choose(timer.number, letter);
    check_channel(header, timer, channel, letter++);
  }
  // The next compare register is the top, or there is none.
  header.choose(timer.number, letter);
  header.check(timer.top, letter == 'A' ? "OCR#A OCR#" : "OCR#@");
}

void check_ten_bit_timer(Header& header, const TimerLayout& timer, const TenBitLayout& more) {
  header.check(timer.count.low, "TCNT4");
  header.check(timer.top, "OCR4C");
  header.check_number({timer.clock_select}, "TCCR4B", "CS4", 4);
  header.check_number({timer.dead_time_prescaler}, "TCCR4B", "DTPS4", 2);
  header.check(timer.prescaler_reset, "TCCR4B", "PSR4");
  header.check(timer.power_off, "PRR1", "PRTIM4");
  header.check(timer.overflow.vector, "TIMER4_OVF_vect");
  header.check(timer.overflow.flag, "TIFR4", "TOV4");
  header.check(timer.overflow.enable, "TIMSK4", "TOIE4");
  header.check({more.high_bits}, {{"TC4H", "TC48"}, {"TC4H", "TC49"}, {"TC4H", "TC410"}});
  header.check(more.dual_slope, "TCCR4D", "WGM40");
  header.check(more.six_outputs, "TCCR4D", "WGM41");
  header.check(more.fault_protection, "TCCR4D", "FPEN4");
  header.check(more.inverts, "TCCR4B", "PWM4X");
  header.check(more.half_steps, "TCCR4E", "ENHC4");
  header.check(more.locks_updates, "TCCR4E", "TLOCK4");
  header.check(
      {more.output_modes_copy},
      {{"TCCR4C", "COM4B0S"}, {"TCCR4C", "COM4B1S"}, {"TCCR4C", "COM4A0S"}, {"TCCR4C", "COM4A1S"}});
  REQUIRE(timer.channels.size() == 3);
  for (int index = 0; index < 3; ++index) {
    const CompareLayout& channel = timer.channels[index];
    const std::string control = index == 2 ? "TCCR4C" : "TCCR4A";
    header.choose(4, "ABD"[index]);
    header.check(channel.value.low, "OCR4@");
    header.check_number({channel.output_mode}, control, "COM4@", 2);
    header.check(channel.force, control, "FOC4@");
    header.check(channel.pwm, control, "PWM4@");
    header.check(channel.dead_time.address, "DT4");
    header.check(channel.interrupt.vector, "TIMER4_COMP@_vect");
    header.check(channel.interrupt.flag, "TIFR4", "OCF4@");
    header.check(channel.interrupt.enable, "TIMSK4", "OCIE4@");
  }
}

void check_usb(const Header& header, const UsbLayout& usb) {
  const std::vector<std::string> names = words_of(
      "UHWCON USBCON USBSTA USBINT UDCON UDINT UDIEN UDADDR UDFNUML UDFNUMH UENUM UERST UEINT "
      "UECONX "
      "UECFG0X UECFG1X UESTA0X UESTA1X UEINTX UEIENX UEDATX UEBCLX UEBCHX USB_GEN_vect "
      "USB_COM_vect");
  const std::vector<int> ours{usb.hardware,
                              usb.control,
                              usb.status,
                              usb.flags,
                              usb.device_control,
                              usb.device_flags,
                              usb.device_enables,
                              usb.address,
                              usb.frame.low,
                              usb.frame.high,
                              usb.selected,
                              usb.resets,
                              usb.endpoint_requests,
                              usb.endpoint_control,
                              usb.type,
                              usb.memory,
                              usb.banks,
                              usb.direction,
                              usb.endpoint_flags,
                              usb.endpoint_enables,
                              usb.data,
                              usb.count.low,
                              usb.count.high,
                              usb.general_vector,
                              usb.endpoint_vector};
  for (std::size_t index = 0; index < names.size(); ++index) {
    header.check(ours.at(index), names[index]);
  }
  header.check(usb.power_off, "PRR1", "PRUSB");
}

void check_fuses(const Header& header, const std::string& chip) {
  const Fuses fuses(chip);
  header.check(fuses.count(), "FUSE_MEMORY_SIZE");
  int place = 0;
  for (const std::string& name : fuses.names()) {
    INFO(name);
    // The newer headers call the clock's fuses SUT_CKSEL0 and so on.
    CHECK(header.fuse_bit(name).value_or(place % 8) == place % 8);
    ++place;
  }
  CHECK(header.fuse_bit("SPIEN"));
  // These two headers have each other's signature, as the datasheet and avrdude show.
  // In avr-libc 2.2, the ATmega324A has that of the ATmega324P.
  if (!has_word("atmega164a atmega164p", chip) &&
      (chip != "atmega324a" || header.find("__AVR_LIBC_MINOR__") == 0)) {
    header.check(signature_of(chip)[0], "SIGNATURE_0");
    header.check(signature_of(chip)[1], "SIGNATURE_1");
    header.check(signature_of(chip)[2], "SIGNATURE_2");
  }
}

void check_uart(Header& header, const UartLayout& uart, int number) {
  header.choose(number);
  header.check(uart.status, "UCSR#A UCSRA");
  header.check(uart.control, "UCSR#B UCSRB");
  header.check(uart.format, "UCSR#C UCSRC");
  header.check(uart.data, "UDR UDR#");
  CHECK((uart.clock != nullptr) == header.has("UMSEL#1"));
  header.check(uart.baud.low, "UBRR#L UBRRL");
  header.check(uart.baud.high, "UBRR#H UBRRH");
  header.check(uart.selects_format, "UCSRC", "URSEL");
  header.check({uart.other_modes},
               {{"UCSR#C UCSRC", "UMSEL#0 UMSEL# UMSEL"}, {"UCSR#C", "UMSEL#1"}});
  header.check(uart.received_vector, "USART#_RX_vect USART_RX_vect USART_RXC_vect");
  header.check(uart.room_vector, "USART#_UDRE_vect USART_UDRE_vect");
  header.check(uart.sent_vector, "USART#_TX_vect USART_TX_vect USART_TXC_vect");
  header.check(uart.power_off, number == 0 || header.has("PCIE3") ? "PRR0 PRR" : "PRR1",
               "PRUSART#");
}

void check_buses(const Header& header, const ChipLayout& chip) {
  const SpiLayout spi = chip.spi.value_or(SpiLayout{});
  header.check(spi.control, "SPCR SPCR0");
  header.check(spi.status, "SPSR SPSR0");
  header.check(spi.data, "SPDR SPDR0");
  header.check(spi.vector, "SPI_STC_vect");
  header.check(spi.power_off, "PRR0 PRR", "PRSPI");

  const TwiLayout twi = chip.twi.value_or(TwiLayout{});
  header.check(twi.bit_rate, "TWBR");
  header.check(twi.status, "TWSR");
  header.check(twi.own_address, "TWAR");
  header.check(twi.address_mask, "TWAMR");
  header.check(twi.data, "TWDR");
  header.check(twi.control, "TWCR");
  header.check(twi.vector, "TWI_vect");
  header.check(twi.power_off, "PRR0 PRR", "PRTWI");

  const UsiLayout usi = chip.usi.value_or(UsiLayout{});
  header.check(usi.control, "USICR");
  header.check(usi.status, "USISR");
  header.check(usi.data, "USIDR");
  header.check(usi.buffer, "USIBR");
  header.check(usi.start_vector, "USI_START_vect");
  header.check(usi.overflow_vector, "USI_OVF_vect");
  header.check(usi.power_off, "PRR", "PRUSI");
}

void check_analog(const Header& header, const ChipLayout& chip) {
  const auto values_of = [](const SplitField& fields) {
    return 1U << (std::popcount(fields[0].mask) + std::popcount(fields[1].mask));
  };
  const AdcLayout& adc = chip.adc;
  header.check(adc.control, "ADCSRA");
  header.check(adc.result.low, "ADCL");
  header.check(adc.result.high, "ADCH");
  header.check(adc.left_adjust, "ADMUX", "ADLAR");
  header.check_number({adc.channel_select[0]}, "ADMUX", "MUX", 5);
  header.check(adc.channel_select[1], "ADCSRB", "MUX5");
  CHECK(adc.channels.size() == values_of(adc.channel_select));
  header.check_number(adc.reference_select, "ADMUX", "REFS", 3);
  CHECK(adc.references.size() == values_of(adc.reference_select));
  header.check_number({adc.trigger_select}, "ADCSRB SFIOR", "ADTS", 4);
  header.check(adc.bipolar, "ADCSRB", "BIN");
  header.check(adc.swaps_inputs, "ADCSRB", "IPR");
  header.check(adc.vector, "ADC_vect");
  header.check(adc.power_off, "PRR0 PRR", "PRADC");

  header.check(chip.comparator.control, "ACSR");
  header.check(chip.comparator.feeds_capture, "ACSR", "ACIC");
  header.check(chip.comparator.uses_multiplexer, "ADCSRB SFIOR", "ACME");
  header.check(chip.comparator.vector, "ANALOG_COMP_vect ANA_COMP_vect");
  // An ATmega32U4's comparator reaches only the first eight.
  CHECK((chip.usb ? 8 : adc.pins.size()) == values_of(chip.comparator.multiplexer_pin));
}

void check_memories(const Header& header, const ChipLayout& chip, const ChipFacts& facts) {
  header.check(static_cast<int>(facts.flash_bytes - 1), "FLASHEND");
  header.check(static_cast<int>(facts.ram_start), "RAMSTART");
  header.check(
      static_cast<int>(facts.ram_bytes + (header.has("RAMSIZE") ? 0 : facts.ram_start - 1)),
      "RAMSIZE RAMEND");
  header.check(static_cast<int>(facts.eeprom_bytes - 1), "E2END");
  header.check(chip.eeprom.control, "EECR");
  header.check(chip.eeprom.data, "EEDR");
  header.check(chip.eeprom.address.low, "EEARL");
  if (facts.eeprom_bytes > 256) {
    header.check(chip.eeprom.address.high, "EEARH");
  }
  header.check_number({chip.eeprom.mode}, "EECR", "EEPM", 2);
  header.check(chip.eeprom.vector, "EE_READY_vect EE_RDY_vect");
  header.check(chip.flash.control, "SPMCSR SPMCR");
  header.check(chip.flash.vector, "SPM_READY_vect SPM_Ready_vect SPM_RDY_vect");
  header.check(static_cast<int>(chip.flash.page_bytes), "SPM_PAGESIZE");
  // These four headers are wrong about it: an ATmega48 has no boot section, and the others have.
  if (!has_word("atmega48a atmega48pa atmega88a atmega168a", facts.name)) {
    CHECK((chip.flash.boot_section_bytes != 0) == header.has("IVSEL"));
    header.check(chip.system.boot_vectors, "GICR MCUCR", "IVSEL");
    header.check(chip.system.vectors_change_enable, "GICR MCUCR", "IVCE");
  }
}

void check_system(const Header& header, const ChipLayout& chip) {
  const WatchdogLayout& watchdog = chip.watchdog;
  header.check(watchdog.control, "WDTCSR WDTCR");
  header.check_number(watchdog.period, "WDTCSR WDTCR", "WDP", 4);
  header.check(watchdog.interrupt.vector, "WDT_vect");
  header.check(watchdog.interrupt.flag, "WDTCSR WDTCR", "WDIF");
  header.check(watchdog.interrupt.enable, "WDTCSR WDTCR", "WDIE");
  const std::string reset = "MCUSR MCUCSR";
  header.check({watchdog.reset_flags},
               {{reset, "PORF"}, {reset, "EXTRF"}, {reset, "BORF"}, {reset, "WDRF"}});

  header.check(chip.power.sleep_enable, "SMCR MCUCR", "SE");
  header.check_number(chip.power.sleep_mode, "SMCR MCUCR", "SM", 3);
  header.check(chip.power.prescaler, "CLKPR");
  header.check(chip.power.divider, "XDIV");
  const PllLayout pll = chip.power.pll.value_or(PllLayout{});
  header.check(pll.enable, "PLLCSR", "PLLE");
  header.check(pll.locked, "PLLCSR", "PLOCK");
  header.check(pll.clocks_timer, "PLLCSR", "PCKE");
  header.check(pll.half_speed, chip.usb ? "none" : "PLLCSR", "LSM");
  header.check(pll.halves_input, "PLLCSR", "PINDIV");
  header.check(pll.uses_rc_oscillator, "PLLFRQ", "PINMUX");
  header.check(pll.halves_for_usb, "PLLFRQ", "PLLUSB");
  header.check_number({pll.multiplier}, "PLLFRQ", "PDIV", 4);
  header.check_number({pll.timer_divider}, "PLLFRQ", "PLLTM", 2);
  header.check(chip.system.starts_rc_oscillator, "CLKSEL0", "RCE");

  header.check(chip.system.holds_prescalers, "GTCCR SFIOR", "TSM");
  header.check(chip.system.calibration, "OSCCAL");
  header.check(chip.system.external_memory, header.has("XDIV") ? "MCUCR" : "XMCRA", "SRE");
}

TEST_CASE("each chip's table agrees with avr-libc's header") {
  const std::string name = GENERATE(from_range(chips_with_layouts()));
  // These names are simavr's, and avr-gcc has none like them.
  if (has_word("atmega8l atmega128l atmega164 atmega324", name)) {
    return;
  }
  INFO(name);
  Header header(name);
  REQUIRE(header.has("FLASHEND"));
  const ChipLayout& chip = *find_chip_layout(name);

  check_ports(header, chip);
  check_pin_interrupts(header, chip);
  for (const TimerLayout& timer : chip.timers) {
    timer.ten_bits ? check_ten_bit_timer(header, timer, *timer.ten_bits)
                   : check_timer(header, timer);
  }
  header.choose(chip.timers.back().number + 1);
  CHECK_FALSE(header.has("TCNT#"));
  const int first_uart = chip_facts(name).first_uart;
  for (int number = 0; number < std::ssize(chip.uarts); ++number) {
    check_uart(header, chip.uarts[number], first_uart + number);
  }
  header.choose(first_uart + static_cast<int>(chip.uarts.size()));
  CHECK_FALSE(header.has("UCSR#A"));
  check_buses(header, chip);
  check_analog(header, chip);
  check_memories(header, chip, chip_facts(name));
  check_system(header, chip);
  check_usb(header, chip.usb.value_or(UsbLayout{}));
  check_fuses(header, name);
}

TEST_CASE("the signature and fuses of each chip without a table are those of avr-libc's header") {
  const std::string name = GENERATE(from_range(
      words_of("attiny13 attiny2313 attiny4313 attiny24 attiny44 attiny84 atmega1281 atmega128rfa1 "
               "atmega128rfr2 at90usb162")));
  INFO(name);
  check_fuses(Header(name), name);
}

}  // namespace
}  // namespace avrhil
