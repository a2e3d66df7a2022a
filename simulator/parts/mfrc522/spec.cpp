#include "simulator/parts/mfrc522/mfrc522.hpp"
#include "simulator/parts/part_spec.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

bool has_bad_uid(const PartDescription& reader) {
  const std::optional<std::string> uid = reader.text("uid");
  return uid && !parse_uid(*uid);
}

void arrange_mfrc522(PartDescription& reader, std::vector<PartDescription>& /*others*/) {
  if (has_bad_uid(reader)) {
    throw InputError(R"(its uid must be 4 or 7 bytes, as in "DE:AD:BE:EF")");
  }
}

void fit_mfrc522(Fitting& fitting) {
  if (has_bad_uid(fitting.part())) {
    fitting.refuse("uid", "4 or 7 bytes, as in DE:AD:BE:EF");
  }
}

}  // namespace

PartSpec mfrc522_spec() {
  const auto line = [](const char* key, const char* help) {
    return PinSpec{.key = key, .help = help, .use = PinUse::bus, .bus_line = key};
  };
  return {
      .name = "mfrc522",
      .noun = "RFID reader",
      .summary =
          "An MFRC522 RFID reader on SPI, with six cards. Cards 0 to 3 are MIFARE Classic 1K, with "
          "the UIDs 01:02:03:04, 11:22:33:44, 55:66:77:88 and AA:BB:CC:DD. Card 4 is an "
          "Ultralight, "
          "04:11:22:33:44:55:66, and card 5 a Mini, C0:FF:EE:99. They have the factory's keys, and "
          "keep what is written to them. Value blocks, access bits, lock bits and the reader's "
          "self test are not modelled, and using them gives a warning.",
      .example = R"(door = { cs = "D10", reset = "D9", uid = "DE:AD:BE:EF" })",
      .wirings = {{{{.key = "cs", .help = "Chip select, active low. Modules call it SDA."},
                    {.key = "reset", .help = "It resets the chip.", .use = PinUse::bus, .least = 0},
                    {.key = "irq", .help = "Its interrupt.", .role = PinRole::reads, .least = 0},
                    line("sck", "The SPI clock."),
                    line("mosi", "The SPI data."),
                    line("miso", "Its answers.")}}},
      .settings = {ValueSpec::text("uid", "Card 0's UID. With 7 bytes it is an Ultralight.")},
      .arrange = arrange_mfrc522,
      .controls = {{ValueSpec::whole("card", {0, Mfrc522::card_count - 1}, 0,
                                     "Which card is in the hand."),
                    getter(&Mfrc522::card), setter(&Mfrc522::set_card)},
                   {ValueSpec::flag("tagPresent", false, "Whether it is held to the reader."),
                    getter(&Mfrc522::is_present), setter(&Mfrc522::set_present)}},
      .wokwi = {{.type = "board-mfrc522",
                 .pins = "3.3V VCC GND RST IRQ MISO MOSI SCK SDA",
                 .terminals = {{"cs", "SDA"},
                               {"reset", "RST"},
                               {"irq", "IRQ"},
                               {"sck", "SCK"},
                               {"mosi", "MOSI"},
                               {"miso", "MISO"}},
                 .attributes = {{"uid", "uid"}},
                 .fit = fit_mfrc522}},
      .make = make_a<Mfrc522>,
  };
}

}  // namespace avrhil
