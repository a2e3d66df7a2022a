// Pictures as PNG files.
#pragma once

#include <filesystem>

#include "simulator/support/limits.hpp"
#include "simulator/trace/picture.hpp"

namespace avrhil::document {

// As opaque RGBA, like Wokwi's. Throws InputError.
void write_png(const std::filesystem::path& path, const Picture& picture);

// Whatever is transparent is laid on black. Throws InputError, or LimitError when the file or its
// pixels pass --max-image-bytes.
Picture read_png(const std::filesystem::path& path, const Limits& limits);

}  // namespace avrhil::document
