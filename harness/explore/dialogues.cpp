#include "harness/explore/dialogues.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/explore/words.hpp"

namespace avrhil::explore {
namespace {

constexpr std::size_t most_settings_filled = 8;
constexpr int time_for_a_command = 60;
constexpr const char* gaps = " =:,";

Step with_line(Step step, const std::string& line) {
  step.text.replace(0, step.text.find_last_not_of("\r\n") + 1, line);
  step.wait = time_for_a_command;
  return step;
}

// Two names refer to each other, as in "set a run b", "set b run a" and "run a".
void add_ring(Path& path, const Step& outer, const Step& inner, char one, char other) {
  const std::string define = command_of(outer.text);
  const std::string call = command_of(inner.text);
  // A definition may hold a whole command, or only a name.
  for (const std::string& link : {call + ' ', std::string()}) {
    path.push_back(with_line(outer, fmt::format("{} {} {}{}", define, one, link, other)));
    path.push_back(with_line(outer, fmt::format("{} {} {}{}", define, other, link, one)));
    path.push_back(with_line(inner, (call == define ? "" : call + ' ') + one));
  }
}

}  // namespace

std::map<std::string, Path> by_command(const Path& texts) {
  std::map<std::string, Path> forms;
  for (const Step& each : texts) {
    forms[command_of(each.text)].push_back(each);
  }
  return forms;
}

Path nested_commands(const Path& texts, const std::vector<std::string>& words, std::size_t turn,
                     Dice& dice) {
  std::map<std::string, Path> forms = by_command(texts);
  std::erase_if(forms,
                [&](const auto& form) { return std::ranges::count(words, form.first) == 0; });
  if (forms.empty()) {
    return {};
  }
  const auto command = [&](std::size_t number) {
    const auto index = static_cast<std::ptrdiff_t>(number % forms.size());
    return dice.pick(std::next(forms.begin(), index)->second);
  };
  Step outer = command(turn / forms.size());
  const Step inner = command(turn);
  const std::size_t gap = outer.text.find_last_of(gaps);
  const bool keeps_arguments = gap != std::string::npos && dice.chance(0.5);
  outer.text = keeps_arguments ? outer.text.substr(0, gap + 1) : command_of(outer.text) + ' ';
  outer.text += inner.text;
  Path path{outer, inner};
  const std::string_view names = dice.pick({"12", "12", "ab", "ab", "11", "aa"});
  add_ring(path, outer, inner, names[0], names[1]);
  return path;
}

Path fullest_settings(const Path& texts, Dice& dice) {
  std::map<std::string, Step> by_beginning;
  for (const Step& each : texts) {
    if (const std::size_t gap = each.text.find_first_of(gaps);
        gap != std::string::npos && gap > 0 && !is_binary(each.text)) {
      by_beginning.emplace(each.text.substr(0, gap + 1), each);
    }
  }
  while (by_beginning.size() > most_settings_filled) {
    by_beginning.erase(std::next(by_beginning.begin(),
                                 static_cast<std::ptrdiff_t>(dice.below(by_beginning.size()))));
  }
  Path path;
  for (const int length : {dice.pick({2, 3, 4}), 5, dice.pick({8, 12, 16}), dice.pick({20, 30})}) {
    for (const auto& [beginning, step] : by_beginning) {
      path.push_back(with_line(step, beginning + std::string(length, '9')));
    }
  }
  return path;
}

}  // namespace avrhil::explore
