#include "harness/bench/colour_leds.hpp"
#include "harness/bench/lcd.hpp"
#include "harness/bench/pictures.hpp"
#include "harness/bench/servo.hpp"
#include "harness/bench/seven_segment.hpp"
#include "harness/bench/shift_register.hpp"
#include "harness/script/basic_calls.hpp"
#include "harness/script/lua_history.hpp"
#include "harness/script/part_calls.hpp"

namespace avrhil {
namespace {

using Functions = std::vector<LuaFunction>;

// Some checks serve several types of part.
template <typename Checks>
Checks checks(const LuaCall& call) {
  if constexpr (std::is_constructible_v<Checks, Bench&, std::string, std::string>) {
    return {call.bench(), call.table(), call.part()};
  } else {
    return {call.bench(), call.part()};
  }
}

std::optional<std::int64_t> optional_integer(const LuaValue& value) {
  return value.is_nil() ? std::nullopt : std::optional(value.integer());
}

// A state is judged from now, so its options have no `since`.
Duration within(const LuaValue& options, std::vector<std::string> other_keys = {}) {
  other_keys.emplace_back("within");
  return options.options(other_keys).within();
}

ColourOptions colour_options(const LuaValue& options) {
  return {within(options, {"tolerance"}), optional_integer(options["tolerance"])};
}

template <typename Checks>
Functions with_display_calls(Functions functions) {
  const Functions shared = showing_calls<checks<Checks>>();
  functions.insert(functions.end(), shared.begin(), shared.end());
  return functions;
}

template <typename Checks>
void expect_no(LuaCall& call) {
  const auto since = call[3].options({"since"})["since"].optional_time();
  call.give(checks<Checks>(call).expect_no(call[1].text(), call[2].duration(), since));
}

template <typename Checks>
void expect_blank(LuaCall& call) {
  call.give(checks<Checks>(call).expect_blank(within(call[1])));
}

template <typename Checks>
void text(LuaCall& call) {
  call.give(Param{checks<Checks>(call).text()});
}

void lcd_expect(LuaCall& call) {
  const CheckOptions options = call[2].check_options({"row", "col"});
  const LcdPlace place{optional_integer(call[2]["row"]), optional_integer(call[2]["col"])};
  const ScreenMatch match = checks<LcdChecks>(call).expect(call[1].text(), options, place);
  call.give(Param{Params{{"at", milliseconds(match.at)},
                         {"row", whole_number(match.row)},
                         {"col", whole_number(match.column)}}});
}

void lcd_match(LuaCall& call) {
  const LcdMatch match = checks<LcdChecks>(call).match(call[1].text(), call[2].check_options());
  give_text_match(call, match,
                  {{"row", whole_number(match.row)}, {"col", whole_number(match.column)}});
}

void lcd_cell(LuaCall& call) {
  const LcdCell cell = checks<LcdChecks>(call).cell(call[1].integer(), call[2].integer());
  Params fields{
      {"char", {cell.character}}, {"code", whole_number(cell.code)}, {"cursor", {cell.has_cursor}}};
  if (!cell.dots.empty()) {
    fields.push_back({"dots", {cell.dots}});
  }
  call.give(Param{fields});
}

void lcd_is_backlit(LuaCall& call) {
  call.give(Param{checks<LcdChecks>(call).is_backlit()});
}

void digits_expect(LuaCall& call) {
  call.give(checks<SevenSegmentChecks>(call).expect(call[1].text(), call[2].check_options()));
}

void digits_segments(LuaCall& call) {
  call.give(Param{checks<SevenSegmentChecks>(call).segments(call[1].integer())});
}

PicturePlace picture_place(const LuaValue& options) {
  return {optional_integer(options["x"]), optional_integer(options["y"])};
}

void picture_expect(LuaCall& call) {
  const CheckOptions options = call[2].check_options({"x", "y"});
  const PictureMatch match =
      checks<PictureChecks>(call).expect(call[1].text(), options, picture_place(call[2]));
  call.give(Param{Params{
      {"at", milliseconds(match.at)}, {"x", whole_number(match.x)}, {"y", whole_number(match.y)}}});
}

void picture_read(LuaCall& call) {
  const LuaValue area = call[1];
  area.options({"x", "y", "width", "height"});
  call.give(Param{checks<PictureChecks>(call).picture(
      picture_place(area), optional_integer(area["width"]), optional_integer(area["height"]))});
}

void picture_pixel(LuaCall& call) {
  call.give(Param{checks<PictureChecks>(call).pixel(call[1].integer(), call[2].integer())});
}

void picture_colour(LuaCall& call) {
  call.give(Param{checks<PictureChecks>(call).colour(call[1].integer(), call[2].integer())});
}

void picture_expect_colour(LuaCall& call) {
  call.give(checks<PictureChecks>(call).expect_colour(call[1].integer(), call[2].integer(),
                                                      call[3].text(), colour_options(call[4])));
}

void rgb_colour(LuaCall& call) {
  call.give(Param{checks<RgbLedChecks>(call).colour()});
}

void rgb_expect_colour(LuaCall& call) {
  call.give(checks<RgbLedChecks>(call).expect_colour(call[1].text(), colour_options(call[2])));
}

void neopixel_colour(LuaCall& call) {
  call.give(Param{checks<NeopixelChecks>(call).colour(call[1].integer())});
}

void neopixel_colours(LuaCall& call) {
  ParamList colours;
  for (std::string& colour : checks<NeopixelChecks>(call).colours()) {
    colours.push_back({std::move(colour)});
  }
  call.give(Param{std::move(colours)});
}

void neopixel_expect_colour(LuaCall& call) {
  call.give(checks<NeopixelChecks>(call).expect_colour(call[1].integer(), call[2].text(),
                                                       colour_options(call[3])));
}

void neopixel_expect_colours(LuaCall& call) {
  std::vector<std::string> colours;
  for (const LuaValue& colour : call[1].is_table() ? call[1].items() : std::vector{call[1]}) {
    colours.push_back(colour.text());
  }
  call.give(checks<NeopixelChecks>(call).expect_colours(colours, colour_options(call[2])));
}

void servo_angle(LuaCall& call) {
  if (const std::optional<double> angle = checks<ServoChecks>(call).angle()) {
    call.give(Param{*angle});
  } else {
    call.give_nil();
  }
}

void servo_expect_angle(LuaCall& call) {
  AngleOptions options{within(call[2], {"tolerance"})};
  if (const LuaValue tolerance = call[2]["tolerance"]; !tolerance.is_nil()) {
    options.tolerance = tolerance.number();
  }
  call.give(checks<ServoChecks>(call).expect_angle(call[1].number(), options));
}

Param to_param(const ServoMove& move) {
  return {Params{{"at", milliseconds(move.at)}, {"angle", {move.angle}}}};
}

void servo_moves(LuaCall& call) {
  const auto fetch = [&](std::optional<Duration> since) {
    return checks<ServoChecks>(call).moves(since);
  };
  History<ServoMove>::give(call, {fetch, to_param}, call[1].since_option());
}

void register_value(LuaCall& call) {
  if (const std::optional<std::uint64_t> value = checks<ShiftRegisterChecks>(call).value()) {
    call.give(whole_number(static_cast<std::int64_t>(*value)));
  } else {
    call.give_nil();
  }
}

void register_expect_value(LuaCall& call) {
  const auto value = static_cast<std::uint64_t>(call[1].integer());
  call.give(checks<ShiftRegisterChecks>(call).expect_value(value, within(call[2])));
}

}  // namespace

OwnCalls display_calls() {
  const Functions digits =
      with_display_calls<SevenSegmentChecks>({{"expect", 2, digits_expect},
                                              {"expect_no", 3, expect_no<SevenSegmentChecks>},
                                              {"expect_blank", 1, expect_blank<SevenSegmentChecks>},
                                              {"text", 0, text<SevenSegmentChecks>},
                                              {"segments", 1, digits_segments}});
  const Functions pictures =
      with_display_calls<PictureChecks>({{"expect", 2, picture_expect},
                                         {"expect_no", 3, expect_no<PictureChecks>},
                                         {"expect_blank", 1, expect_blank<PictureChecks>},
                                         {"picture", 1, picture_read},
                                         {"pixel", 2, picture_pixel}});
  Functions colour_pictures = pictures;
  colour_pictures.push_back({"colour", 2, picture_colour});
  colour_pictures.push_back({"expect_colour", 4, picture_expect_colour});
  return {
      {"lcd", with_display_calls<LcdChecks>({{"expect", 2, lcd_expect},
                                             {"match", 2, lcd_match},
                                             {"expect_no", 3, expect_no<LcdChecks>},
                                             {"expect_blank", 1, expect_blank<LcdChecks>},
                                             {"text", 0, text<LcdChecks>},
                                             {"cell", 2, lcd_cell},
                                             {"is_backlit", 0, lcd_is_backlit}})},
      {"seven_segment", digits},
      {"tm1637", digits},
      {"max7219_digits", digits},
      {"oled", pictures},
      {"nokia5110", pictures},
      {"tv", pictures},
      {"max7219", pictures},
      {"sh1107", pictures},
      {"epaper", pictures},
      {"ili9341", colour_pictures},
      {"st7789", colour_pictures},
      {"rgb_led", with_display_calls<RgbLedChecks>(
                      {{"colour", 0, rgb_colour}, {"expect_colour", 2, rgb_expect_colour}})},
      {"neopixel",
       with_display_calls<NeopixelChecks>({{"colour", 1, neopixel_colour},
                                           {"colours", 0, neopixel_colours},
                                           {"expect_colour", 3, neopixel_expect_colour},
                                           {"expect_colours", 2, neopixel_expect_colours}})},
      {"servo", with_display_calls<ServoChecks>({{"angle", 0, servo_angle},
                                                 {"expect_angle", 2, servo_expect_angle},
                                                 {"moves", 1, servo_moves}})},
      {"shift_register",
       with_display_calls<ShiftRegisterChecks>(
           {{"value", 0, register_value}, {"expect_value", 2, register_expect_value}})},
  };
}

}  // namespace avrhil
