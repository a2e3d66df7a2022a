#include <cstdlib>
#include <exception>

#include "harness/cli/command.hpp"
#include "harness/cli/github_job.hpp"
#include "harness/cli/parser.hpp"
#include "harness/host/interrupt.hpp"
#include "harness/host/standard_streams.hpp"
#include "harness/result/result.hpp"

int main(int count, char** words) {
  avrhil::let_writes_fail();
  try {
    const int status = avrhil::parse_and_run(count, words);
    avrhil::check_standard_streams();
    // The streams are flushed, and freeing the tables of parts and calls would only take time.
    // LeakSanitizer needs an ordinary exit.
#ifndef __SANITIZE_ADDRESS__
    std::quick_exit(status);
#else
    return status;
#endif
  } catch (const avrhil::Interrupted& interruption) {
    avrhil::die_of(interruption);
  } catch (const std::exception& error) {
    avrhil::print_error(error);
    avrhil::tell_github(error);
    return avrhil::exit_not_judged;
  }
}
