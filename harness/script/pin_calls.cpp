// The Lua calls on time, LEDs, buttons and buzzers.
#include "harness/bench/activity.hpp"
#include "harness/lua/lua_state.hpp"
#include "harness/script/basic_calls.hpp"
#include "harness/script/lua_history.hpp"
#include "harness/script/part_calls.hpp"

namespace avrhil {
namespace {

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

template <typename Item>
Param to_param(const std::vector<Item>& items) {
  ParamList list;
  list.reserve(items.size());
  for (const Item& item : items) {
    list.push_back(to_param(item));
  }
  return {std::move(list)};
}

void wait(LuaCall& call) {
  const Duration duration = call[1].duration();
  lua_State* lua = call.lua();
  // A nil given in so many words is a misspelt condition, and would look like one that never held.
  if (call.arguments() < 2) {
    call.bench().wait(duration);
    return;
  }
  const int condition = call[2].function();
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

std::vector<std::string> names_in(const LuaValue& list) {
  std::vector<std::string> names;
  for (const LuaValue& part : list.is_nil() ? std::vector<LuaValue>() : list.items()) {
    names.push_back(part.name());
  }
  return names;
}

void await_activity(LuaCall& call) {
  const Duration duration = call[1].duration();
  const LuaValue given = call[2].options({"leds", "buttons"});
  const std::vector<std::string> leds = names_in(given["leds"]);
  const std::vector<std::string> buttons = names_in(given["buttons"]);
  if (leds.empty() && buttons.empty()) {
    throw InputError("wait_for_activity: it has no `leds` and no `buttons` to wait for");
  }
  call.give(Param{wait_for_activity(call.bench(), duration, leds, buttons)});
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
    options.leds = names_in(leds);
    if (options.leds.empty()) {
      throw InputError("watch: the list of LEDs is empty; leave `leds` out to watch them all");
    }
  }
  call.give(to_param(call.bench().watch(options)));
}

LedChecks led(const LuaCall& call) {
  return call.bench().led(call.part());
}

void flashes(LuaCall& call) {
  // The tone that goes with a flash is known after at most twelve periods of 20 Hz.
  constexpr Duration until_pitch_is_known = std::chrono::milliseconds(700);
  const auto fetch = [&](std::optional<Duration> since) { return led(call).flashes(since); };
  History<Flash>::give(call, {fetch, to_param, until_pitch_is_known}, call[1].since_option());
}

std::vector<LuaFunction> led_calls() {
  return {{"is_on", 0, [](LuaCall& call) { call.give(Param{led(call).is_on()}); }},
          {"expect_on", 1,
           [](LuaCall& call) { call.give(led(call).expect_on(call[1].check_options())); }},
          {"expect_off", 1,
           [](LuaCall& call) { call.give(led(call).expect_off(call[1].check_options())); }},
          {"expect_steady", 2, expect_steady<led>},
          {"duty", 1, [](LuaCall& call) { call.give(Param{led(call).duty(call[1].duration())}); }},
          {"flashes", 1, flashes}};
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

std::vector<LuaFunction> button_calls() {
  return {
      {"press", 1, press},
      {"down", 1, [](LuaCall& call) { call.give(button(call).down(bounce_option(call[1]))); }},
      {"up", 1, [](LuaCall& call) { call.give(button(call).up(bounce_option(call[1]))); }},
      {"await_poll", 1,
       [](LuaCall& call) { call.give(button(call).await_poll(call[1].within_option())); }},
      {"last_read", 0, last_read},
      {"has_interrupt", 0, [](LuaCall& call) { call.give(Param{button(call).has_interrupt()}); }}};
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

void tones(LuaCall& call) {
  const auto fetch = [&](std::optional<Duration> since) { return buzzer(call).tones(since); };
  History<Tone>::give(call, {fetch, to_param}, call[1].since_option());
}

std::vector<LuaFunction> buzzer_calls() {
  return {{"expect_tone", 2, expect_tone},
          {"expect_steady", 2, expect_steady<buzzer>},
          {"expect_silence", 2,
           [](LuaCall& call) {
             call.give(buzzer(call).expect_silence(call[1].duration(), call[2].since_option()));
           }},
          {"tones", 1, tones}};
}

}  // namespace

LuaTable global_functions() {
  std::vector<LuaFunction> functions = saving_calls();
  functions.insert(functions.begin(),
                   {{"wait", 2, wait},
                    {"wait_for_activity", 2, await_activity},
                    {"now", 0, [](LuaCall& call) { call.give(milliseconds(call.bench().now())); }},
                    {"watch", 1, watch}});
  return {"", std::move(functions)};
}

OwnCalls pin_calls() {
  return {{"led", led_calls()}, {"button", button_calls()}, {"buzzer", buzzer_calls()}};
}

}  // namespace avrhil
