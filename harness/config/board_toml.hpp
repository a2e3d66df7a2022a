// The board.toml format.
#pragma once

#include <string_view>

#include "harness/config/board_file.hpp"

namespace avrhil {

// `path` names the text in messages, and its folder is where the firmware is looked for.
BoardFile parse_board_toml(std::string_view text, const std::filesystem::path& path,
                           const Limits& limits = {});

}  // namespace avrhil
