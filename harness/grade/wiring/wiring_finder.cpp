#include "harness/grade/wiring/wiring_finder.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "harness/config/board_toml.hpp"
#include "harness/grade/moment.hpp"
#include "harness/grade/wiring/analog_buttons.hpp"
#include "harness/grade/wiring/board_choice.hpp"
#include "harness/grade/wiring/colours.hpp"
#include "harness/grade/wiring_table.hpp"
#include "harness/support/ascii.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

// All in simulated milliseconds, so that no mark depends on the host.
constexpr double at_once_ms = 100;
constexpr double cheap_ms = 60'000;
constexpr double least_optional_ms = 120'000;
constexpr double least_budget_ms = 1'800'000;

constexpr int most_searches = 3;

// The scripts, their modules and the params, without comments.
std::string words_of_suite(const Rubric& rubric, const BoardDraft& draft) {
  std::set<fs::path> files;
  for (const Scenario& scenario : rubric.suite.scenarios) {
    std::error_code ignored;
    const fs::path folder = fs::path(scenario.file).parent_path() / "lib";
    if (files.insert(scenario.file).second) {
      std::copy_if(fs::recursive_directory_iterator(folder, ignored), {},
                   std::inserter(files, files.end()),
                   [](const fs::path& file) { return file.extension() == ".lua"; });
    }
  }
  const std::string board = draft.text();
  const std::size_t params = std::min(board.find("\n[params]"), board.size());
  std::string text = board.substr(params, board.find("\n\n", params) - params);
  for (const fs::path& file : files) {
    text += '\n' + read_text_file(file, rubric.options.limits);
  }
  static const RE2 comment(R"((?m)^\s*--.*$)");
  RE2::GlobalReplace(&text, comment, "");
  return text;
}

// A suite that finds the parts by itself, as the Simon rubric does, names none.
std::set<std::string> named_parts(const std::string& text, const BoardDraft& draft) {
  std::set<std::string> kinds;
  std::map<std::string, std::set<std::string>> mentioned;
  for (const Socket& socket : draft.sockets()) {
    const std::string name = RE2::QuoteMeta(socket.part);
    if (!is_digit(socket.part.front()) && RE2::PartialMatch(text, R"(\b)" + name + R"(\b)")) {
      mentioned[socket.type].insert(socket.part);
    }
    // One word alone, such as "start", may be there by chance. Two are a list of parts.
    const std::string use = fmt::format(R"(\b{}(\.|\[\s*["']?){}\b)", socket.type, name);
    if (mentioned[socket.type].size() > 1 || RE2::PartialMatch(text, use)) {
      kinds.insert(socket.type);
    }
  }
  std::set<std::string> named;
  for (const Socket& socket : draft.sockets()) {
    if (kinds.contains(socket.type)) {
      named.insert(socket.type + '.' + socket.part);
    }
  }
  return named;
}

// The parts that have no pin to find, such as those on I2C, which firmware may wait for.
BoardDescription board_for_survey(BoardDescription board, const std::vector<Socket>& sockets) {
  std::erase_if(board.parts, [&](const PartDescription& part) {
    return std::ranges::any_of(part.nets, [&](const auto& wire) {
      return std::ranges::count(sockets, wire.second, &Socket::net) > 0;
    });
  });
  return board;
}

// LEDs that are switched in quick turns look like buzzers.
void silence_named_leds(const SourceNames& names, std::vector<PinHabits>& pins) {
  static const RE2 led(R"((^|_)(led|LED)|Led|[a-z]LED)");
  for (const PinDeclaration& declaration : names.declarations) {
    const auto pin = std::ranges::find(pins, declaration.net, &PinHabits::net);
    if (pin != pins.end() && RE2::PartialMatch(declaration.name, led)) {
      pin->sounds = false;
    }
  }
}

void put_buttons_on_any_ladder(const std::vector<PinHabits>& pins, BoardDraft& draft) {
  for (const PinHabits& pin : pins) {
    if (!pin.rungs.empty()) {
      draft.put_buttons_on_ladder(pin.net, pin.suits_pull_up);
    }
  }
}

// The suite takes a program further than the survey does. True if that showed another pin.
bool add_late_pins(const PinUsages& usages, const BoardDescription& bare,
                   std::vector<PinHabits>& pins) {
  const std::size_t known = pins.size();
  for (const auto& [net, usage] : usages) {
    const bool is_wanted = (usage.was_output || usage.was_read) && is_free_for_parts(net, bare);
    if (is_wanted && std::ranges::count(pins, net, &PinHabits::net) == 0) {
      pins.push_back({.net = net,
                      .is_output = usage.was_output,
                      .is_pulled_up = usage.was_pulled_up,
                      .is_read = usage.was_read && !usage.was_sampled,
                      .is_sampled = usage.was_sampled});
    }
  }
  return pins.size() > known;
}

// A fault in a few scenarios says nothing of why the others failed.
bool crashes_explain(const RunResults& run) {
  // A suite may allow a restart, but one at once is still a crash.
  const auto is_at_once = [](const ResultWarning& fault) { return fault.at_ms < at_once_ms; };
  const auto crashes = std::ranges::count_if(run.scenarios, [&](const Result& result) {
    return std::ranges::count(result.details, "fault", &ResultDetail::label) > 0 ||
           std::ranges::any_of(result.allowed_faults, is_at_once);
  });
  return 2 * static_cast<std::size_t>(crashes) >= run.scenarios.size();
}

struct Judged {
  Candidate candidate;
  BoardDescription board;
  RunResults run;
  std::set<std::string> passed;
  double points = 0;
};

// The best board so far meets each other one, which counts only if it passes something more.
class Contest {
 public:
  Contest(const Rubric& rubric, const Suite& suite, const WiringFinder::Run& run,
          const SuiteSkills& skills, std::map<std::string, RunResults>& runs)
      : rubric_(rubric), suite_(suite), run_(run), skills_(skills), runs_(runs) {}

  bool is_decided() const { return best_ && best_->passed.size() == rubric_.criteria.size(); }

  const PinUsages& usages() const { return usages_; }

  void enter_all(const Placements& placements,
                 const std::function<std::vector<Candidate>(const Placement&)>& candidates_of) {
    is_cut_short_ = is_cut_short_ || !placements.is_complete;
    for (const Placement& placement : placements.all) {
      if (is_decided()) {
        return;
      }
      for (const Candidate& candidate : candidates_of(placement)) {
        enter(candidate, placement.is_likeliest);
      }
    }
  }

  void enter(const Candidate& candidate, bool changes_only_polarity) {
    const std::optional<Suite> suite = is_decided() ? std::nullopt : suite_on(candidate);
    if (!suite) {
      return;
    }
    if (!best_) {
      best_ = judge(candidate, *suite);
      first_ms_ = std::exchange(spent_ms_, 0);
      return;
    }
    if (candidate.is_last_resort && (best_->points > 0 || !changes_only_polarity)) {
      return;
    }
    if (skills_.counts_colours && is_mere_variant(candidate, changes_only_polarity)) {
      return;
    }
    // The wrong polarity leaves next to nothing working, so then another is always worth a try.
    const bool is_needed = changes_only_polarity && best_->points == 0;
    if (!is_needed && candidate.is_optional &&
        spent_ms_ > std::max(first_ms_ / 2, least_optional_ms)) {
      return;
    }
    if (!is_needed && spent_ms_ > std::max(4 * first_ms_, least_budget_ms)) {
      is_cut_short_ = true;
    } else if (skills_.counts_colours || passes_more(*suite)) {
      // A game's scenarios share their first games, so all of them fail as quickly as one does.
      Judged other = judge(candidate, *suite);
      const bool may_be_chance = candidate.is_last_resort && !skills_.counts_colours &&
                                 2 * other.passed.size() <= rubric_.criteria.size();
      if (may_be_chance || std::ranges::includes(best_->passed, other.passed)) {
        return;
      }
      if (!other.candidate.is_doubtful && other.points >= best_->points) {
        std::swap(*best_, other);
      }
      rivals_.push_back(std::move(other));
    }
  }

  FoundWiring result() {
    if (!best_) {
      throw InputError("--find-wiring: the parts do not fit on the pins that the program uses");
    }
    const auto has_other_pins = [&](const Judged& rival) {
      return rival.points > 0 && rival.points < best_->points &&
             rival.candidate.led_count == best_->candidate.led_count &&
             rival.candidate.nets != best_->candidate.nets;
    };
    if (std::ranges::any_of(rivals_, has_other_pins)) {
      best_->candidate.assumptions.emplace_back(
          "the source does not say which part is on which pin, so the wiring that earns most was "
          "assumed");
    }
    return {best_->candidate.text, best_->board, best_->run, is_decided() ? "" : doubt(),
            best_->candidate.assumptions};
  }

 private:
  bool has_won_most() const { return 2 * best_->points > max_score(rubric_.criteria); }

  // A suite that pairs the parts by itself gains nothing from another order of the same pins. And
  // no game earns much with the wrong polarity, unless its dark gaps pass for a series. A knob on a
  // seed's pin could hide a rare fault.
  bool is_mere_variant(const Candidate& candidate, bool is_first_placement) const {
    const Candidate& best = best_->candidate;
    if (candidate.has_spare_knobs != best.has_spare_knobs) {
      return !is_first_placement || (has_won_most() && candidate.may_fix_seed);
    }
    return std::ranges::is_permutation(candidate.nets, best.nets) &&
           (!is_first_placement || (has_won_most() && (candidate.turns_leds || !best.turns_leds) &&
                                    candidate.trusts_names == best.trusts_names));
  }

  std::optional<Suite> suite_on(const Candidate& candidate) const {
    Suite suite = suite_;
    try {
      suite.board = parse_board_toml(candidate.text, suite_.board.path, rubric_.options.limits);
    } catch (const InputError&) {
      return std::nullopt;
    }
    add_missing_params(suite_.board.params, suite.board.params);
    return suite;
  }

  RunResults run(const Suite& suite) {
    RunResults results = run_(suite);
    return count(std::move(results));
  }

  RunResults count(RunResults results) {
    spent_ms_ += tally(results.scenarios).simulated_ms;
    add_usages(usages_to_text(pin_usages_in(results.scenarios)), usages_);
    return results;
  }

  Judged judge(const Candidate& candidate, const Suite& suite) {
    const auto known = runs_.find(candidate.text);
    Judged judged{candidate, suite.board.description,
                  known == runs_.end() ? run(suite) : count(known->second)};
    runs_.try_emplace(candidate.text, judged.run);
    for (const Criterion& criterion : rubric_.criteria) {
      const Result* result = deciding_result(judged.run.scenarios, criterion.name);
      if (result != nullptr && result->status == Status::passed) {
        judged.passed.insert(criterion.name);
        judged.points += criterion.max_points;
      }
    }
    return judged;
  }

  // Of the scenarios that the best one fails, the shortest is tried, and more while that is cheap.
  bool passes_more(Suite suite) {
    std::multimap<double, const Scenario*> failed;
    for (const Scenario& scenario : suite_.scenarios) {
      const Result* result = deciding_result(best_->run.scenarios, scenario.name);
      if (result != nullptr && result->is_bad() && result->unmet_need.empty()) {
        failed.emplace(result->simulated_ms, &scenario);
      }
    }
    const double began_ms = spent_ms_;
    std::map<std::string, bool> verdicts;
    const auto passes = [&](const Scenario& scenario) {
      const auto [verdict, is_new] = verdicts.try_emplace(scenario.name);
      if (is_new) {
        suite.scenarios = {scenario};
        suite.scenarios.front().needs.clear();
        verdict->second = exit_status(run(suite)) == exit_passed;
      }
      return verdict->second;
    };
    for (const auto& [length, scenario] : failed) {
      if (std::ranges::all_of(scenario->needs,
                              [&](const auto& needed) { return passes(*needed); }) &&
          passes(*scenario)) {
        return true;
      }
      if (spent_ms_ - began_ms > cheap_ms) {
        break;
      }
    }
    return false;
  }

  std::string doubt() const {
    const std::string remedy = "; give it a board file with --boards";
    for (const Judged& rival : rivals_) {
      // Any board that is wrong enough passes some scenario by chance.
      const bool is_serious = 2 * rival.points > best_->points && rival.points != best_->points;
      if (is_serious && rival.candidate.led_count == best_->candidate.led_count &&
          !std::ranges::includes(best_->passed, rival.passed)) {
        if (wiring_changes(best_->board, rival.board).empty()) {
          return fmt::format(
              "its wiring cannot be told: it scores {} if each button belongs to the LED that its "
              "name or its pin suggests, and {} if they are crossed{}",
              points_text(best_->points), points_text(rival.points), remedy);
        }
        return fmt::format("its wiring cannot be told: it scores {} with {}, and {} with {}{}",
                           points_text(best_->points), wiring_changes(best_->board, rival.board),
                           points_text(rival.points), wiring_changes(rival.board, best_->board),
                           remedy);
      }
    }
    const Candidate& chosen = best_->candidate;
    const bool is_unexplained_zero = best_->points == 0 && !crashes_explain(best_->run);
    if (!chosen.unwired.empty() && (is_unexplained_zero || !chosen.unplaced.empty())) {
      return fmt::format(
          "its wiring was not found: it uses {}, where no part fits{}{}",
          list_choices(chosen.unwired),
          chosen.unplaced.empty() ? "" : ", and has no pin for " + list_choices(chosen.unplaced),
          remedy);
    }
    // It may be written for another chip, whose pins this one lacks.
    if (best_->points == 0 && chosen.unplaced.size() > 1 && chosen.may_have_unseen_pins) {
      return "its wiring was not found: it has no pin for " + list_choices(chosen.unplaced) +
             remedy;
    }
    // Only a game's own pins win so much.
    const bool is_found = skills_.counts_colours && has_won_most();
    return is_cut_short_ && !is_found ? "it has too many possible wirings to try them all" + remedy
                                      : "";
  }

  const Rubric& rubric_;
  const Suite& suite_;
  const WiringFinder::Run& run_;
  SuiteSkills skills_;
  std::map<std::string, RunResults>& runs_;  // by the board, from earlier searches too
  bool is_cut_short_ = false;
  std::optional<Judged> best_;
  std::vector<Judged> rivals_;
  PinUsages usages_;  // on every board that was tried
  double first_ms_ = 0;
  double spent_ms_ = 0;
};

}  // namespace

WiringFinder::WiringFinder(const Rubric& rubric)
    : rubric_(rubric), draft_(rubric.suite.board, rubric.options.limits) {
  const std::string words = words_of_suite(rubric, draft_);
  named_ = named_parts(words, draft_);
  skills_.finds_buttons = std::ranges::any_of(draft_.sockets(), [&](const Socket& socket) {
    return socket.type == "button" && !named_.contains("button." + socket.part);
  });
  skills_.counts_colours =
      skills_.finds_buttons && words.find("params.colours") != std::string::npos;
  may_change_colours_ = skills_.counts_colours && !draft_.has_param("colours") &&
                        std::ranges::count(draft_.sockets(), "led", &Socket::type) ==
                            std::ranges::count(draft_.sockets(), "button", &Socket::type);
  // They may hold the answers to a hidden scenario.
  if (rubric.has_hidden_scenario()) {
    draft_.drop("params");
  }
}

BoardDraft WiringFinder::draft_on(const Pinout& pinout) const {
  BoardDraft draft = draft_;
  if (const Pinout& usual = rubric_.suite.board.description.pinout; pinout.board != usual.board) {
    draft.change_board(usual, pinout);
  }
  return draft;
}

Suite WiringFinder::suite_for(const SourceTree& source) const {
  Suite suite = rubric_.suite;
  const Limits& limits = rubric_.options.limits;
  if (const auto other = other_board_for(source, suite.board.description.pinout, limits)) {
    suite.board = parse_board_toml(draft_on(*other).text(), suite.board.path, limits);
    add_missing_params(rubric_.suite.board.params, suite.board.params);
  }
  return suite;
}

FoundWiring WiringFinder::find(const Suite& suite, const SourceTree& source, const Run& run) const {
  const BoardDescription& board = suite.board.description;
  const BoardDraft draft = draft_on(board.pinout);
  const RunOptions& options = rubric_.options;
  const auto is_input = [](const Socket& socket) {
    return socket.type == "button" || socket.type == "switch";
  };
  const auto inputs = static_cast<std::size_t>(std::ranges::count_if(draft.sockets(), is_input));
  const SourceNames names = read_source_names(source, board.pinout, options.limits);
  const BoardDescription bare = board_for_survey(board, draft.sockets());
  const BoardOptions board_options{options.first_seed, options.fast_forward, options.limits};
  std::vector<PinHabits> pins = survey_pins(bare, suite.image, board_options, inputs, names.pins);
  silence_named_leds(names, pins);
  if (std::ranges::count(draft.sockets(), PinRole::samples, &Socket::role) == 0) {
    find_analog_buttons(bare, suite.image, board_options, {inputs, skills_.counts_colours}, pins);
  }
  std::map<std::string, RunResults> runs;
  for (int search = 1;; ++search) {
    Contest contest(rubric_, suite, run, skills_, runs);
    for (BoardDraft& each :
         may_change_colours_ ? drafts_by_colours(draft, pins, names) : std::vector{draft}) {
      put_buttons_on_any_ladder(pins, each);
      contest.enter_all(list_placements(each.sockets(), named_, pins, names),
                        [&](const Placement& placement) {
                          return candidates_for(placement, each, board, pins, names, skills_);
                        });
    }
    if (contest.is_decided() || search == most_searches ||
        !add_late_pins(contest.usages(), bare, pins)) {
      FoundWiring found = contest.result();
      if (board.pinout.board != rubric_.suite.board.description.pinout.board) {
        found.assumptions.push_back(
            fmt::format(R"(it was graded on the board "{}", for which it seems to be written)",
                        board.pinout.board));
      }
      return found;
    }
  }
}

}  // namespace avrhil
