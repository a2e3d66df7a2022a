// The Lua calls on serial lines, and of the scenario as an I2C master.
#include <utility>

#include "harness/bench/i2c.hpp"
#include "harness/bench/rewinding.hpp"
#include "harness/lua/lua_state.hpp"
#include "harness/script/basic_calls.hpp"
#include "harness/script/part_calls.hpp"

namespace avrhil {
namespace {

SerialChecks line(const LuaCall& call) {
  return call.table() == "uart" ? SerialChecks(call.bench(), call.part()) : call.bench().serial();
}

struct GivenOutput {
  // With the number of restores, after which the same size may be of another text.
  std::map<std::string, std::optional<std::pair<std::size_t, std::uint64_t>>> sizes;
};

// A wait's condition asks for this each millisecond, so the string is kept until more has come.
void line_text(LuaCall& call) {
  const std::string key = "avrhil.text_of." + call.table() + "." + call.part();
  const std::string& output = line(call).text();
  const std::pair size(output.size(), call.bench().state<Rewinding>().restores);
  if (std::exchange(call.bench().state<GivenOutput>().sizes[key], size) != size) {
    lua_pushnil(call.lua());
    lua_setfield(call.lua(), LUA_REGISTRYINDEX, key.c_str());
    lua_pushlstring(call.lua(), output.data(), output.size());
    lua_setfield(call.lua(), LUA_REGISTRYINDEX, key.c_str());
  }
  lua_getfield(call.lua(), LUA_REGISTRYINDEX, key.c_str());
  call.give_top();
}

void send(LuaCall& call) {
  const LuaValue given = call[2].options({"within", "baud", "format", "ninth_bit"});
  SendOptions options{given.within()};
  if (const LuaValue baud = given["baud"]; !baud.is_nil()) {
    options.baud = baud.number();
  }
  if (const LuaValue format = given["format"]; !format.is_nil()) {
    options.format = parse_serial_format(format.text());
    if (!options.format) {
      format.refuse(serial_format_help);
    }
  }
  options.ninth_bit = !given["ninth_bit"].is_nil() && given["ninth_bit"].flag();
  call.give(line(call).send_with(call[1].text(), options));
}

void give_serial_match(LuaCall& call, const TextMatch& match) {
  give_text_match(call, match, {{"ends_at", milliseconds(match.ends_at)}});
}

void frames(LuaCall& call) {
  static const std::map<FrameError, std::string> error_names{{FrameError::parity, "parity"},
                                                             {FrameError::framing, "framing"},
                                                             {FrameError::line_break, "break"}};
  lua_State* lua = call.lua();
  const std::optional<Duration> since = call[1].since_option();
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const SerialFrame& frame : line(call).frames(since)) {
    Params fields{{"at", milliseconds(frame.at)}, {"value", whole_number(frame.value)}};
    if (frame.ends_at) {
      fields.push_back({"ends_at", milliseconds(*frame.ends_at)});
    }
    if (frame.error != FrameError::none) {
      fields.push_back({"error", {error_names.at(frame.error)}});
    }
    push_param(lua, {std::move(fields)});
    lua_rawseti(lua, -2, ++count);
  }
  call.give_top();
}

I2cControl master(const LuaCall& call) {
  return {call.bench(), call.part()};
}

I2cOptions i2c_options(const LuaValue& given) {
  const LuaValue stop = given.options({"stop", "within"})["stop"];
  return {stop.is_nil() || stop.flag(), given["within"].optional_duration().value_or(Duration{})};
}

void i2c_write(LuaCall& call) {
  // As text, the number 5 would be the character "5".
  if (call[2].is_number()) {
    call[2].refuse(R"(a string of bytes, such as "\x05" or string.char(5))");
  }
  call.give(master(call).write(call[1].small_integer(), call[2].text(), i2c_options(call[3])));
}

void i2c_read(LuaCall& call) {
  call.give(Param{
      master(call).read(call[1].small_integer(), call[2].small_integer(), i2c_options(call[3]))});
}

}  // namespace

std::vector<LuaFunction> serial_line_calls() {
  return {{"send", 2, send},
          {"send_break", 2,
           [](LuaCall& call) {
             call.give(line(call).send_break(call[1].duration(), call[2].within_option()));
           }},
          {"expect", 2,
           [](LuaCall& call) {
             give_serial_match(call, line(call).expect(call[1].text(), call[2].check_options()));
           }},
          {"match", 2,
           [](LuaCall& call) {
             give_serial_match(call, line(call).match(call[1].text(), call[2].check_options()));
           }},
          {"expect_no", 3,
           [](LuaCall& call) {
             call.give(
                 line(call).expect_no(call[1].text(), call[2].duration(), call[3].since_option()));
           }},
          {"is_listening", 0, [](LuaCall& call) { call.give(Param{line(call).is_listening()}); }},
          {"frames", 1, frames},
          {"text", 0, line_text}};
}

OwnCalls bus_calls() {
  const auto answers = [](LuaCall& call) {
    call.give(Param{master(call).answers(call[1].small_integer())});
  };
  return {{"uart", serial_line_calls()},
          {"i2c", {{"write", 3, i2c_write}, {"read", 3, i2c_read}, {"answers", 1, answers}}}};
}

}  // namespace avrhil
