#include <exception>

#include "harness/cli/command.hpp"
#include "harness/cli/github_job.hpp"
#include "harness/cli/parser.hpp"
#include "harness/result/result.hpp"
#include "harness/support/interrupt.hpp"

int main(int count, char** words) {
  try {
    return avrhil::parse_and_run(avrhil::all_commands(), count, words);
  } catch (const avrhil::Interrupted& interruption) {
    avrhil::die_of(interruption);
  } catch (const std::exception& error) {
    avrhil::print_error(error);
    avrhil::tell_github(error);
    return avrhil::exit_not_judged;
  }
}
