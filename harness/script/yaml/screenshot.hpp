// What a display shows, in the form of Wokwi's screenshots.
#pragma once

#include <optional>
#include <string>

#include "simulator/parts/part.hpp"
#include "simulator/trace/picture.hpp"

namespace avrhil::wokwi {

bool has_screen(const Part& part);

// At this instant. The part must have a screen.
Picture take_screenshot(const Part& part);

// What differs between the screen and the picture, if anything does.
std::optional<std::string> compare_screenshot(const Part& part, const Picture& reference);

}  // namespace avrhil::wokwi
