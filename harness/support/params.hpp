// The user's own values, which a board file gives and scripts read.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace avrhil {

struct Param;
struct NamedParam;

using ParamList = std::vector<Param>;
using Params = std::vector<NamedParam>;

struct Param {
  std::variant<bool, std::int64_t, double, std::string, ParamList, Params> value;
};

struct NamedParam {
  std::string name;
  Param param;
};

}  // namespace avrhil
