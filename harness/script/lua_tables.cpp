// The calls of Lua scenarios, as thin bindings onto the bench.
#include "harness/script/coursework_calls.hpp"
#include "harness/script/lua_call.hpp"
#include "harness/script/lua_state.hpp"

namespace avrhil {
namespace {

Param whole(std::int64_t number) {
  return {number};
}

std::optional<Duration> since_option(const LuaValue& options) {
  return options.options({"since"})["since"].optional_time();
}

Duration within_option(const LuaValue& options) {
  return options.options({"within"}).within();
}

Param to_param(const Flash& flash) {
  Params fields{{"name", {flash.name}},
                {"at", milliseconds(flash.at)},
                {"duration", milliseconds(flash.duration)}};
  if (flash.hz) {
    fields.push_back({"hz", {*flash.hz}});
  }
  return {std::move(fields)};
}

Param to_param(const Tone& tone) {
  return {Params{
      {"hz", {tone.hz}}, {"at", milliseconds(tone.at)}, {"duration", milliseconds(tone.duration)}}};
}

Param to_param(const FirmwareWrite& write) {
  return {Params{{"addr", whole(write.address)},
                 {"value", whole(write.value)},
                 {"at", milliseconds(write.at)}}};
}

template <typename Item>
Param to_param(const std::vector<Item>& items) {
  ParamList list;
  list.reserve(items.size());
  for (const Item& item : items) {
    list.push_back(to_param(item));
  }
  return {std::move(list)};
}

void give_text_match(LuaCall& call, const TextMatch& match) {
  call.give(Param{Params{{"at", milliseconds(match.at)}, {"text", {match.text}}}});
  for (std::size_t index = 0; index < match.captures.size(); ++index) {
    if (match.captures[index]) {
      push_param(call.lua(), {*match.captures[index]});
      lua_rawseti(call.lua(), -2, static_cast<lua_Integer>(index + 1));
    }
  }
}

int function_index(const LuaValue& value) {
  if (!value.is_function()) {
    value.refuse("a function");
  }
  return value.index();
}

void wait(LuaCall& call) {
  const Duration duration = call[1].duration();
  lua_State* lua = call.lua();
  // A nil given in so many words is a misspelt condition, and would look like one that never held.
  if (call.arguments() < 2) {
    call.bench().wait(duration);
    return;
  }
  const int condition = function_index(call[2]);
  const int top = lua_gettop(lua);
  const bool held = call.bench().wait(duration, [&] {
    lua_settop(lua, top);
    lua_pushvalue(lua, condition);
    lua_call(lua, 0, 1);
    return lua_toboolean(lua, -1) != 0;
  });
  if (!held) {
    lua_pushnil(lua);
  }
  call.give_top();
}

void watch(LuaCall& call) {
  const LuaValue given = call[1];
  const CheckOptions check = given.check_options({"count", "leds", "quiet", "ready"});
  WatchOptions options{given["count"].small_integer(),
                       {},
                       check.within,
                       check.since,
                       given["quiet"].optional_duration()};
  options.ready_on_poll = !given["ready"].is_nil() && given["ready"].choice({"poll"}) == "poll";
  if (const LuaValue leds = given["leds"]; !leds.is_nil()) {
    for (const LuaValue& led : leds.items()) {
      options.leds.push_back(led.name());
    }
    if (options.leds.empty()) {
      throw InputError("watch: the list of LEDs is empty; leave `leds` out to watch them all");
    }
  }
  call.give(to_param(call.bench().watch(options)));
}

LuaTable global_functions() {
  return {"",
          {{"wait", 2, wait},
           {"now", 0, [](LuaCall& call) { call.give(milliseconds(call.bench().now())); }},
           {"watch", 1, watch}}};
}

LedChecks led(const LuaCall& call) {
  return call.bench().led(call.part());
}

LuaTable led_table() {
  return {"led",
          {{"is_on", 0, [](LuaCall& call) { call.give(Param{led(call).is_on()}); }},
           {"expect_on", 1,
            [](LuaCall& call) { call.give(led(call).expect_on(call[1].check_options())); }},
           {"expect_off", 1,
            [](LuaCall& call) { call.give(led(call).expect_off(call[1].check_options())); }},
           {"expect_steady", 1,
            [](LuaCall& call) { call.give(led(call).expect_steady(call[1].duration())); }},
           {"duty", 1, [](LuaCall& call) { call.give(Param{led(call).duty(call[1].duration())}); }},
           {"flashes", 1,
            [](LuaCall& call) { call.give(to_param(led(call).flashes(since_option(call[1])))); }}},
          {"led"},
          "LED"};
}

ButtonControl button(const LuaCall& call) {
  return call.bench().button(call.part());
}

std::optional<Duration> bounce_option(const LuaValue& options) {
  return options.options({"bounce"})["bounce"].optional_duration();
}

void press(LuaCall& call) {
  const LuaValue options = call[1].options({"hold", "bounce", "within"});
  call.give(button(call).press({options["hold"].optional_duration(),
                                options["bounce"].optional_duration(), options.within()}));
}

void last_read(LuaCall& call) {
  if (const std::optional<Duration> at = button(call).last_read()) {
    call.give(milliseconds(*at));
  } else {
    call.give_nil();
  }
}

LuaTable button_table() {
  return {
      "button",
      {{"press", 1, press},
       {"down", 1, [](LuaCall& call) { call.give(button(call).down(bounce_option(call[1]))); }},
       {"up", 1, [](LuaCall& call) { call.give(button(call).up(bounce_option(call[1]))); }},
       {"await_poll", 1,
        [](LuaCall& call) { call.give(button(call).await_poll(within_option(call[1]))); }},
       {"last_read", 0, last_read},
       {"has_interrupt", 0, [](LuaCall& call) { call.give(Param{button(call).has_interrupt()}); }}},
      {"button"},
      "button"};
}

BuzzerChecks buzzer(const LuaCall& call) {
  return call.bench().buzzer(call.part());
}

void expect_tone(LuaCall& call) {
  const LuaValue given = call[2];
  const CheckOptions check = given.check_options({"duration", "tolerance"});
  ToneOptions options{.duration = given["duration"].optional_duration(),
                      .within = check.within,
                      .since = check.since};
  if (!given["tolerance"].is_nil()) {
    options.tolerance = given["tolerance"].number();
  }
  call.give(to_param(buzzer(call).expect_tone(call[1].number(), options)));
}

LuaTable buzzer_table() {
  return {"buzzer",
          {{"expect_tone", 2, expect_tone},
           {"expect_silence", 2,
            [](LuaCall& call) {
              call.give(buzzer(call).expect_silence(call[1].duration(), since_option(call[2])));
            }},
           {"tones", 1,
            [](LuaCall& call) { call.give(to_param(buzzer(call).tones(since_option(call[1])))); }}},
          {"buzzer"},
          "buzzer"};
}

LuaTable analog_table() {
  return {
      "analog",
      {{"set", 1, [](LuaCall& call) { call.bench().analog(call.part()).set(call[1].number()); }}},
      {"analog"},
      "analog input"};
}

LuaTable serial_table() {
  return {"serial",
          {{"send", 2,
            [](LuaCall& call) {
              call.give(call.bench().serial().send(call[1].text(), within_option(call[2])));
            }},
           {"expect", 2,
            [](LuaCall& call) {
              give_text_match(
                  call, call.bench().serial().expect(call[1].text(), call[2].check_options()));
            }},
           {"match", 2,
            [](LuaCall& call) {
              give_text_match(call,
                              call.bench().serial().match(call[1].text(), call[2].check_options()));
            }},
           {"expect_no", 3,
            [](LuaCall& call) {
              call.give(call.bench().serial().expect_no(call[1].text(), call[2].duration(),
                                                        since_option(call[3])));
            }},
           {"is_listening", 0,
            [](LuaCall& call) { call.give(Param{call.bench().serial().is_listening()}); }},
           {"text", 0, [](LuaCall& call) { call.give(Param{call.bench().serial().text()}); }}}};
}

void screen_expect(LuaCall& call) {
  const ScreenMatch match = call.bench().screen().expect(call[1].text(), call[2].check_options());
  call.give(Param{Params{
      {"at", milliseconds(match.at)}, {"row", whole(match.row)}, {"col", whole(match.column)}}});
}

void screen_cell(LuaCall& call) {
  const ScreenCell cell =
      call.bench().screen().cell(call[1].small_integer(), call[2].small_integer());
  Params fields{{"char", {cell.character}}, {"fg", {cell.foreground}}, {"bg", {cell.background}}};
  // Left out when off, so that a plain cell equals {char =, fg =, bg =}.
  for (const auto& style : {std::pair("bold", cell.bold), std::pair("underline", cell.underline),
                            std::pair("reverse", cell.reverse)}) {
    if (style.second) {
      fields.push_back({style.first, {true}});
    }
  }
  call.give(Param{std::move(fields)});
}

LuaTable screen_table() {
  return {"screen",
          {{"expect", 2, screen_expect},
           {"expect_no", 3,
            [](LuaCall& call) {
              call.give(call.bench().screen().expect_no(call[1].text(), call[2].duration(),
                                                        since_option(call[3])));
            }},
           {"text", 0, [](LuaCall& call) { call.give(Param{call.bench().screen().text()}); }},
           {"cell", 2, screen_cell},
           {"click", 3, [](LuaCall& call) {
              call.give(call.bench().screen().click(
                  call[1].small_integer(), call[2].small_integer(), within_option(call[3])));
            }}}};
}

void eeprom_write(LuaCall& call) {
  if (!call[2].is_text()) {
    call[2].refuse("a string of bytes, such as string.char(7)");
  }
  call.bench().eeprom().write(call[1].integer(), call[2].text());
}

LuaTable eeprom_table() {
  return {
      "eeprom",
      {{"read", 2,
        [](LuaCall& call) {
          call.give(Param{call.bench().eeprom().read(call[1].integer(), call[2].integer())});
        }},
       {"write", 2, eeprom_write},
       {"writes", 0, [](LuaCall& call) { call.give(to_param(call.bench().eeprom().writes())); }}}};
}

void cut_during(LuaCall& call) {
  lua_State* lua = call.lua();
  const int save = function_index(call[1]);
  const LuaValue given = call[2].options({"within", "quiet"});
  CutOptions options{given.within()};
  options.quiet = given["quiet"].optional_duration().value_or(options.quiet);
  const auto run_save = [&] {
    lua_pushvalue(lua, save);
    lua_setfield(lua, LUA_REGISTRYINDEX, "save");
    LuaState::of(lua).protect(lua, [](lua_State* inner) {
      lua_getfield(inner, LUA_REGISTRYINDEX, "save");
      lua_call(inner, 0, 0);
    });
  };
  const CutMatch match = call.bench().power().cut_during(run_save, options);
  Params fields{{"at", milliseconds(match.at)}, {"interrupted", {match.cut.has_value()}}};
  if (match.cut) {
    fields.push_back({"write", whole(static_cast<std::int64_t>(match.cut->write))});
    fields.push_back({"phase", {match.cut->phase_name()}});
    fields.push_back({"addr", whole(match.address)});
  }
  call.give(Param{std::move(fields)});
}

LuaTable power_table() {
  return {"power",
          {{"cycle", 0, [](LuaCall& call) { call.give(call.bench().power().cycle()); }},
           {"reset", 0, [](LuaCall& call) { call.give(call.bench().power().reset()); }},
           {"cut_during", 2, cut_during}}};
}

void firmware_read(LuaCall& call) {
  const LuaValue is_signed = call[2].options({"signed"})["signed"];
  call.give(whole(
      call.bench().firmware().integer(call[1].text(), !is_signed.is_nil() && is_signed.flag())));
}

void firmware_memory(LuaCall& call) {
  const MemoryUse use = call.bench().firmware().memory();
  call.give(Param{Params{{"flash", whole(use.flash_bytes)},
                         {"ram", whole(use.ram_bytes)},
                         {"stack", whole(use.peak_stack_bytes)},
                         {"spare", whole(use.spare_ram_bytes)}}});
}

void expect_memory(LuaCall& call) {
  const LuaValue given = call[1].options({"flash", "ram", "stack", "spare"});
  const auto bound = [&](const char* key) {
    return given[key].is_nil() ? std::nullopt : std::optional(given[key].integer());
  };
  call.bench().firmware().expect_memory(
      {bound("flash"), bound("ram"), bound("stack"), bound("spare")});
}

LuaTable firmware_table() {
  return {"firmware",
          {{"read", 2, firmware_read},
           {"bytes", 1,
            [](LuaCall& call) { call.give(Param{call.bench().firmware().bytes(call[1].text())}); }},
           {"memory", 0, firmware_memory},
           {"expect_memory", 1, expect_memory},
           {"is_halted", 0,
            [](LuaCall& call) { call.give(Param{call.bench().firmware().is_halted()}); }}}};
}

std::vector<LuaTable> all_tables() {
  std::vector<LuaTable> tables{global_functions(), led_table(),     button_table(), buzzer_table(),
                               analog_table(),     serial_table(),  screen_table(), eeprom_table(),
                               power_table(),      firmware_table()};
  for (const std::vector<LuaTable>& more : {display_lua_tables(), input_lua_tables()}) {
    tables.insert(tables.end(), more.begin(), more.end());
  }
  return tables;
}

}  // namespace

const std::vector<LuaTable>& lua_tables() {
  static const std::vector<LuaTable> tables = all_tables();
  return tables;
}

}  // namespace avrhil
