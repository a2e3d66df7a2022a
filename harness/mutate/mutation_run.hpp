// Tries a suite on broken copies of the firmware that passes it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "harness/compile/builder.hpp"
#include "harness/mutate/mutations.hpp"
#include "harness/runner/runner.hpp"

namespace avrhil {

struct Mutant {
  // One that overran took so much longer than the unbroken firmware that it was stopped.
  enum class Fate : std::uint8_t { caught, overran, missed, does_not_build, same_image };

  Mutation mutation;
  Fate fate = Fate::missed;
  std::string caught_by;  // a scenario that did not pass

  bool is_caught() const { return fate == Fate::caught || fate == Fate::overran; }
  bool counts() const { return is_caught() || fate == Fate::missed; }
};

// A scenario may take this many times its unbroken length, and this many seconds more.
inline constexpr int mutant_time_factor = 4;
inline constexpr int mutant_extra_seconds = 60;

class MutationRun {
 public:
  // Builds the source as it is, and runs the suite on it. Throws InputError.
  MutationRun(Suite suite, SourceTree source, const BuildOptions& build, RunOptions options);

  const RunResults& unbroken() const { return unbroken_; }
  const SourceTree& source() const { return source_; }
  // Those of the files whose name has one of these texts in it, or of all.
  std::vector<Mutation> mutations(const std::vector<std::string>& file_filters) const;

  // `show` is given them in their order. Throws InputError when the host spoils a try, which must
  // not count as a catch.
  std::vector<Mutant> try_all(const std::vector<Mutation>& mutations,
                              const std::function<void(const Mutant&)>& show);

 private:
  std::shared_ptr<const Image> build(const SourceTree& source) const;
  Mutant try_one(const Mutation& mutation) const;
  Mutant::Fate try_scenario(const Suite& suite) const;
  void note_catch(const std::string& scenario);

  Suite suite_;
  SourceTree source_;
  Builder builder_;
  RunOptions options_;
  RunResults unbroken_;
  std::map<std::string, double> catches_;
};

// {"format": 1, "mutants": [...]}, of those that count.
std::string mutants_to_json(const std::vector<Mutant>& mutants);

}  // namespace avrhil
