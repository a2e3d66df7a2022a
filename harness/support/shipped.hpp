// Finds the games and scenarios that come with avrhil, in a build tree or an installation.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil {

// A data folder holds firmware/NAME.elf, scenarios/NAME/, cores/ and definitions/. The first of
// these that exists is used: $AVRHIL_DATA_DIR, the one given here, ../share/avrhil from the running
// program, the tree that the library was built in, and the place that it was configured to be
// installed in.
void set_data_folder(std::filesystem::path folder);

// "simon" for "demo:simon".
std::optional<std::string> demo_name(std::string_view reference);

// genius, memory and simon, as far as they are there.
std::vector<std::string> shipped_games();
// Each throws InputError with the valid choices, and no origin.
std::filesystem::path shipped_firmware(const std::string& game);
std::filesystem::path shipped_suite(const std::string& name);  // a game's, or "rubric"

// The folder that tells a Lua language server about the scenario API.
std::filesystem::path shipped_definitions();

// The Arduino platforms that come with avrhil, each in a folder of its own.
std::filesystem::path shipped_cores();

// Right builds of the bootloaders that the Arduino core's package has wrong, if there are any.
std::filesystem::path shipped_bootloaders();

}  // namespace avrhil
