// What Wokwi's command-line flags ask of a run.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "simulator/support/time.hpp"

namespace avrhil::wokwi {

struct RunSettings {
  struct TimedScreenshot {
    std::string part;
    Duration at;
    std::filesystem::path file;
  };

  std::optional<Duration> timeout = std::chrono::seconds(30);  // since power on
  bool runs_to_timeout = false;  // and passes there, when there is nothing else to wait for
  // Each is looked for within one line of the serial output.
  std::optional<std::string> expect_text;
  std::optional<std::string> fail_text;
  std::optional<TimedScreenshot> screenshot;
};

}  // namespace avrhil::wokwi
