#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/parts/shift_register/shift_register.hpp"

namespace avrhil {
namespace {

constexpr int most_outputs = 8 * ShiftRegister::most_chips;

void arrange_shift_register(PartDescription& chain, std::vector<PartDescription>& /*others*/) {
  for (const std::string& lacking :
       numbered("q", 8 * setting<int>(chain, "chips"), most_outputs - 1)) {
    chain.nets.erase(lacking);
  }
}

}  // namespace

PartSpec shift_register_spec() {
  const auto line = [](const char* key, const char* help, std::size_t least) {
    return PinSpec{.key = key, .help = help, .use = PinUse::bus, .least = least};
  };
  std::vector<std::string> outputs = numbered("q", 0, most_outputs - 1);
  outputs.emplace_back("out");
  PinNames terminals = same_names("Q0 Q1 Q2 Q3 Q4 Q5 Q6 Q7");
  terminals.insert({{"data", "DS"},
                    {"clock", "SHCP"},
                    {"latch", "STCP"},
                    {"enable", "OE"},
                    {"clear", "MR"},
                    {"out", "Q7S"}});
  PinNames lettered{{"data", "SI"},   {"clock", "SCK"},  {"latch", "RCK"},
                    {"enable", "OE"}, {"clear", "SCLR"}, {"out", "SQH"}};
  for (int bit = 0; bit < 8; ++bit) {
    lettered[outputs[bit]] = {'Q', static_cast<char>('A' + bit)};
  }
  return {
      .name = "shift_register",
      .noun = "shift register",
      .summary = "A 74HC595, or a chain of them. Its output `out` feeds a further chip.",
      .example = "bar = { data = 11, clock = 13, latch = 10, chips = 2 }",
      .wirings = {{{line("data", "The next bit.", 1),
                    line("clock", "A rising edge shifts the bit in.", 1),
                    line("latch", "A rising edge puts the bits on the outputs.", 1),
                    line("enable", "The outputs float while it is high.", 0),
                    line("clear", "It empties the register while it is low.", 0)}}},
      .outputs = outputs,
      .settings = {ValueSpec::whole("chips", {1, ShiftRegister::most_chips}, 1,
                                    "How many are chained, with eight outputs each.")},
      .arrange = arrange_shift_register,
      .readings = {{{"value", ValueSpec::Kind::whole,
                     "The outputs as one number, with q0 as bit 0, or nil while they float."}}},
      .wokwi = {{.type = "wokwi-74hc595",
                 .pins = "DS SHCP STCP OE MR Q0 Q1 Q2 Q3 Q4 Q5 Q6 Q7 Q7S VCC GND",
                 .terminals = terminals},
                {.type = "wokwi-nlsf595",
                 .pins = "SI SCK RCK OE SCLR QA QB QC QD QE QF QG QH SQH VCC GND",
                 .terminals = lettered}},
      .make = make_a<ShiftRegister>,
  };
}

}  // namespace avrhil
