// The reader of each image format. Each throws InputError.
#pragma once

#include <string>
#include <string_view>

#include "simulator/image/image.hpp"

namespace avrhil {

Image parse_elf(std::string_view bytes, const std::string& path);

// `text` is as decode_text() returns it.
Image parse_hex(std::string_view text, const std::string& path);

}  // namespace avrhil
