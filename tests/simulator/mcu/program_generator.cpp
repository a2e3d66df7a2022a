#include "tests/simulator/mcu/program_generator.hpp"

#include <initializer_list>
#include <random>

namespace avrhil::testing {
namespace {

// Opcodes, before their operands are put in.
constexpr unsigned add = 0x0c00, adc = 0x1c00, sub = 0x1800, sbc = 0x0800, cp = 0x1400;
constexpr unsigned cpc = 0x0400, and_ = 0x2000, eor = 0x2400, or_ = 0x2800, mov = 0x2c00;
constexpr unsigned cpse = 0x1000, mul = 0x9c00, ldi = 0xe000, cpi = 0x3000, subi = 0x5000;
constexpr unsigned sbci = 0x4000, ori = 0x6000, andi = 0x7000, push = 0x920f, pop = 0x900f;
constexpr unsigned inc = 0x9403, dec = 0x940a, adiw = 0x9600, sbiw = 0x9700, sbrc = 0xfc00;
constexpr unsigned sei = 0x9478, cli = 0x94f8, ret = 0x9508, reti = 0x9518, wdr = 0x95a8;
constexpr unsigned rjmp = 0xc000, rcall = 0xd000, brbs = 0xf000, brbc = 0xf400, sleep = 0x9588;

constexpr unsigned pinb = 0x23, ddrb = 0x24, portb = 0x25, pind = 0x29, portd = 0x2b;
constexpr unsigned tifr0 = 0x35, tifr1 = 0x36, tcnt0 = 0x46, sreg = 0x5f, tcnt1 = 0x84;
constexpr unsigned tcnt2 = 0xb2, ticks = 0x100, ram_counter = 0x110, scratch = 0x120;

// r2 to r9 keep their values through a loop, r16 to r21 are its temporaries, r24 to r27 count.
constexpr unsigned first_temporary = 16, temporaries = 6, counter = 24;

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  std::vector<std::uint16_t> generate() {
    code_.assign(52, 0);
    const std::size_t handler = here();
    interrupt_handler();
    for (std::size_t vector = 2; vector < 52; vector += 2) {
      aim(vector, rjmp, handler);
    }
    clock_function_ = here();
    clock_function();
    aim(0, rjmp, here());
    set_up();
    const std::size_t start = here();
    for (unsigned count = 2 + below(5); count > 0; --count) {
      loop();
    }
    jump(rjmp, start);
    return code_;
  }

 private:
  unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }
  bool one_in(unsigned chances) { return below(chances) == 0; }
  unsigned any_of(std::initializer_list<unsigned> choices) {
    return choices.begin()[below(static_cast<unsigned>(choices.size()))];
  }

  std::size_t here() const { return code_.size(); }
  void emit(unsigned word) { code_.push_back(static_cast<std::uint16_t>(word)); }
  void unary(unsigned op, unsigned d) { emit(op | d << 4); }
  void binary(unsigned op, unsigned d, unsigned r) { emit(op | d << 4 | (r & 16) << 5 | (r & 15)); }
  void immediate(unsigned op, unsigned d, unsigned k) {
    emit(op | (d - 16) << 4 | (k & 0xf0) << 4 | (k & 15));
  }
  void word_step(unsigned op, unsigned k) { emit(op | (k & 0x30) << 2 | (k & 15)); }
  void access(bool writes, unsigned d, unsigned address) {
    if (address < 0x60) {
      const unsigned port = address - 0x20;
      emit((writes ? 0xb800 : 0xb000) | d << 4 | (port & 0x30) << 5 | (port & 15));
    } else {
      unary(writes ? 0x9200 : 0x9000, d);
      emit(address);
    }
  }
  void load(unsigned d, unsigned address) { access(false, d, address); }
  void store(unsigned address, unsigned d) { access(true, d, address); }
  void set(unsigned address, unsigned value) {
    immediate(ldi, 22, value);
    store(address, 22);
  }
  void aim(std::size_t at, unsigned op, std::size_t target) {
    code_[at] = static_cast<std::uint16_t>(op | ((target - at - 1) & 0xfff));
  }
  void jump(unsigned op, std::size_t target) {
    emit(0);
    aim(here() - 1, op, target);
  }

  void interrupt_handler() {
    unary(push, 16);
    load(16, sreg);
    unary(push, 16);
    for (unsigned byte = 0; byte < 2; ++byte) {
      load(16, ticks + byte);
      immediate(byte == 0 ? subi : sbci, 16, 0xff);
      store(ticks + byte, 16);
    }
    if (one_in(2)) {
      emit(0x9a00 | (pinb - 0x20) << 3 | 4);
    }
    unary(pop, 16);
    store(sreg, 16);
    unary(pop, 16);
    emit(reti);
  }

  // Like Arduino's micros(): the time in r17:r16, read with interrupts off.
  void clock_function() {
    load(18, sreg);
    emit(cli);
    load(17, ticks);
    load(16, tcnt0);
    emit(0x9900 | (tifr0 - 0x20) << 3);
    unary(inc, 17);
    store(sreg, 18);
    emit(ret);
  }

  void set_up() {
    set(ddrb, 0x3e);
    set(portd, any_of({0x1c, 0xff, 0xff, 0x04}));
    set(0x47, below(256));  // OCR0A
    set(0x89, below(64));   // OCR1A
    set(0x88, below(256));
    set(0xb3, 64 + below(192));                   // OCR2A
    set(0x44, any_of({0, 1, 2, 3, 3}));           // TCCR0A
    set(0x45, any_of({2, 3, 3, 4}));              // TCCR0B
    set(0x80, any_of({0, 0, 3, 0x82, 0x40}));     // TCCR1A
    set(0x81, any_of({0, 1, 2, 3, 0x0a, 0x12}));  // TCCR1B
    set(0xb0, any_of({0, 1, 0x42, 0x83}));        // TCCR2A
    set(0xb1, 3 + below(5));                      // TCCR2B
    set(0x6e, any_of({0, 1, 1, 2}));              // TIMSK0
    set(0x70, any_of({0, 0, 2}));                 // TIMSK2
    set(0x69, any_of({1, 2, 3}));                 // EICRA
    set(0x3d, below(2));                          // EIMSK
    set(0x60, any_of({0, 0, 0x40, 0x48}));        // WDTCSR
    set(0x53, 1);                                 // SMCR
    if (one_in(6)) {
      set(0x61, 0x80);  // CLKPR
      set(0x61, 1 + below(3));
    }
    emit(one_in(6) ? cli : sei);
  }

  unsigned source() {
    if (one_in(25)) {
      return below(28);
    }
    if (one_in(5)) {
      return counter + below(counter_bytes_);
    }
    return defined_ > 0 && !one_in(4) ? first_temporary + below(defined_) : 2 + below(8);
  }

  // A temporary that has just been given a value.
  unsigned fresh() {
    const unsigned from = source();
    const unsigned d = first_temporary + (defined_ < temporaries ? defined_++ : below(temporaries));
    if (one_in(2)) {
      binary(mov, d, from);
    } else {
      load(d, any_of({tcnt0, tcnt0, tcnt1, tcnt1 + 1, tcnt2, tifr0, tifr1, pind, pinb, ticks, sreg,
                      ram_counter, scratch, 0x86}));
    }
    return d;
  }

  void compute() {
    const unsigned d = fresh();
    switch (below(9)) {
      case 0:
      case 1:
        return binary(any_of({add, adc, sub, sbc, cp, cpc, and_, eor, or_, mul}), d, source());
      case 2:
        return immediate(any_of({cpi, subi, sbci, ori, andi}), d, below(256));
      case 3:  // com, neg, swap, inc, asr, lsr, ror, dec
        return unary(0x9400 | any_of({0, 1, 2, 3, 5, 6, 7, 10}), d);
      case 4:  // bld, bst
        return unary(any_of({0xf800, 0xfa00}) | below(8), d);
      case 5:  // muls, mulsu, fmul
        return emit(any_of({0x0200, 0x0300, 0x0300, 0x0308}) | (d - 16) << 4 | below(defined_));
      case 6:
        unary(push, d);
        return unary(pop, first_temporary + below(defined_));
      case 7:
        immediate(ldi, 30, scratch & 0xff);
        immediate(ldi, 31, scratch >> 8);
        return unary(any_of({0x9201, 0x9202, 0x8201, 0x9001, 0x8003, 0x9005}), d);
      default:
        return store(one_in(8) ? portd : scratch + below(4), d);
    }
  }

  void exit_if(unsigned branch) {
    emit((branch ^ 0x0400) | 1 << 3);
    exits_.push_back(here());
    emit(0);
  }

  void test() {
    const unsigned d = fresh();
    switch (below(5)) {
      case 0:
        binary(cp, d, source());
        binary(cpc, source(), source());
        return exit_if(any_of({brbs, brbc}) | any_of({0, 1, 1, 2, 3, 4, 5}));
      case 1:
        immediate(cpi, d, below(256));
        return exit_if(brbs | 1);
      case 2:
        binary(cpse, d, source());
        return one_in(2) ? store(scratch, 2) : emit(adiw | 0x3f);
      case 3:
        unary(sbrc | below(8), d);
        return unary(inc, one_in(2) ? d : 10);
      default:
        jump(rcall, clock_function_);
        binary(sub, 16, 2);
        binary(sbc, 17, 3);
        immediate(cpi, 16, below(256));
        immediate(sbci, 17, below(4));
        return exit_if(brbc | 0);
    }
  }

  void count_in_ram() {
    const unsigned amount = one_in(2) ? 0xffffffff : below(70000);
    for (unsigned byte = 0; byte < counter_bytes_; ++byte) {
      load(22, ram_counter + byte);
      immediate(byte == 0 ? subi : sbci, 22, amount >> 8 * byte & 0xff);
      store(ram_counter + byte, 22);
    }
  }

  void count_and_repeat(std::size_t head) {
    const bool counts_up = one_in(3);
    unsigned byte = 1;
    if (counter_bytes_ == 1 && one_in(2)) {
      unary(counts_up ? inc : dec, counter);
    } else if (counter_bytes_ > 1 && one_in(2)) {
      word_step(counts_up ? adiw : sbiw, any_of({1, 1, 3, 63}));
      byte = 2;
    } else {
      binary(counts_up ? add : sub, counter, 9);
    }
    for (; byte < counter_bytes_; ++byte) {
      binary(counts_up ? adc : sbc, counter + byte, 11);
    }
    unsigned stop = brbs | any_of({0, 1, 1, 2});
    if (counts_up) {
      for (byte = 0; byte < counter_bytes_; ++byte) {
        binary(byte == 0 ? cp : cpc, counter + byte, byte < 2 ? 4 + byte : 11);
      }
      stop = any_of({brbc | 0, brbs | 1, brbc | 4});
    }
    exit_if(stop);
    jump(rjmp, head);
  }

  void loop() {
    counter_bytes_ = 1 + below(4);
    for (unsigned byte = 0; byte < 4; ++byte) {
      immediate(ldi, counter + byte, byte == 0 ? below(256) : byte == 1 ? below(24) : 0);
    }
    for (unsigned steady = 4; steady < 10; ++steady) {
      immediate(ldi, 22, steady == 9 ? any_of({1, 1, 1, 2, 7}) : below(256));
      binary(mov, steady, 22);
    }
    jump(rcall, clock_function_);
    emit(0x0118);  // movw r2, r16

    const std::size_t head = here();
    defined_ = 0;
    exits_.clear();
    for (unsigned count = below(6); count > 0; --count) {
      const unsigned choice = below(40);
      if (choice < 20) {
        compute();
      } else if (choice < 32) {
        test();
      } else if (choice < 36) {
        count_in_ram();
      } else {
        emit(any_of({wdr, wdr, wdr, sei, 0x9408, 0x9468, one_in(4) ? sleep : 0}));
      }
    }
    count_and_repeat(head);
    for (const std::size_t exit : exits_) {
      aim(exit, rjmp, here());
    }
    store(portb, first_temporary + below(temporaries));
    set(pinb, 0x20);
  }

  std::mt19937_64 random_;
  std::vector<std::uint16_t> code_;
  std::vector<std::size_t> exits_;
  std::size_t clock_function_ = 0;
  unsigned counter_bytes_ = 1;
  unsigned defined_ = 0;
};

}  // namespace

std::vector<std::uint16_t> generate_program(std::uint64_t seed) {
  return Generator(seed).generate();
}

}  // namespace avrhil::testing
