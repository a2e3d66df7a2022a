#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/sd_card/sd_card.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

void arrange_sd_card(PartDescription& card, std::vector<PartDescription>& /*others*/) {
  const auto count = [&](const char* key) { return card.settings.count(key); };
  if (count("image") + count("folder") + count("project") > 1) {
    throw InputError("give only one of image, folder and project");
  }
  if (count("image") + count("size") > 1) {
    throw InputError("a card has the size of its image, so leave out size");
  }
}

}  // namespace

PartSpec sd_card_spec() {
  const auto line = [](const char* key, const char* help, PinRole role) {
    return PinSpec{.key = key, .help = help, .role = role, .use = PinUse::bus, .bus_line = key};
  };
  const auto inserted = ValueSpec::flag("inserted", true, "Whether the card is in its socket.");
  return {
      .name = "sd_card",
      .noun = "SD card",
      .summary =
          "An SD card on SPI. It starts each scenario with its image or its folder's files, or "
          "else empty and formatted as FAT16. Writes last through a power cycle, and never change "
          "your own files.",
      .example = R"(card = { cs = "D4" })",
      .wirings = {{{{.key = "cs", .help = "Chip select, active low."},
                    line("sck", "The SPI clock.", PinRole::drives),
                    line("mosi", "The data that goes to the card.", PinRole::drives),
                    line("miso", "The data that comes from it.", PinRole::drives),
                    {.key = "cd",
                     .help = "The socket's switch, which closes to ground while there is no card.",
                     .role = PinRole::reads,
                     .least = 0}}}},
      .settings = {ValueSpec::text("folder",
                                   "A folder whose files and folders are copied to the card, all "
                                   "but the hidden ones. Paths count from the board file."),
                   ValueSpec::text("project",
                                   "The same for a project's folder, but without its folders, "
                                   "sources, scenarios, firmware images and HTML."),
                   ValueSpec::text("image", "A file that holds the card's blocks."),
                   ValueSpec::whole("size", {4, 1024}, 8, "In MiB, for a card with no image."),
                   ValueSpec::choice("kind", {"sdhc", "sdsc"},
                                     "An SDHC card counts addresses in blocks, and an older one "
                                     "in bytes."),
                   ValueSpec::duration("write_time", 2, "How long it is busy after each block."),
                   inserted},
      .arrange = arrange_sd_card,
      .controls = {{inserted, getter(&SdCard::is_inserted), setter(&SdCard::set_inserted)}},
      .readings = {{ValueSpec::whole("writes", {0, 1e15}, {}, "How many blocks it has written."),
                    getter(&SdCard::writes)}},
      .wokwi = {{.type = "wokwi-microsd-card",
                 .pins = "CD DO GND SCK VCC DI CS",
                 .terminals =
                     {{"cs", "CS"}, {"sck", "SCK"}, {"mosi", "DI"}, {"miso", "DO"}, {"cd", "CD"}},
                 .settings = {{"project", "."}},
                 .note = "it holds the files beside the diagram, as with `project`"}},
      .make = make_a<SdCard>,
  };
}

}  // namespace avrhil
