// The files that begin a suite.
#pragma once

#include <filesystem>
#include <string>

#include "harness/starter/first_look.hpp"

namespace avrhil {

// `firmware` is as the file should name it.
std::string starter_board(const Pinout& pinout, const std::string& firmware, const PinsInUse& pins);
std::string starter_scenario(const FirstSigns& signs);
// A .luarc.json, which gives an editor completion for the scenario API.
std::string starter_editor_settings(const std::filesystem::path& definitions);

}  // namespace avrhil
