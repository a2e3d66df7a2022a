// Guesses which file in a project is its firmware.
#pragma once

#include <filesystem>
#include <vector>

namespace avrhil {

// Images and sources in and below the folder, the likeliest first.
std::vector<std::filesystem::path> find_firmware(const std::filesystem::path& folder);

}  // namespace avrhil
