#include "harness/cli/source_options.hpp"

#include "harness/cli/shared_options.hpp"
#include "harness/support/build_flags.hpp"

namespace avrhil {

std::vector<Option> source_options() {
  const std::string group = "Building a source";
  return {
      {.name = "--libraries",
       .value = "DIR",
       .help = "A folder of Arduino libraries, searched before the sketchbook",
       .repeats = true,
       .group = group},
      {.name = "--build-flags",
       .value = "TEXT",
       .help = "More compiler and linker flags, as in --build-flags='-O2 -DLEVEL=3'",
       .repeats = true,
       .group = group},
      {.name = "--debug",
       .help = "Keep full line information, by building a sketch without link-time optimisation",
       .group = group},
      {.name = "--no-sandbox",
       .help = "Build without the sandbox; a source can then read any file that you can",
       .group = group},
      {.name = "--build-user",
       .value = "NAME",
       .help = "If you are root, run the compiler as this user, to limit what it can read",
       .group = group}};
}

BuildOptions read_build_options(const Arguments& arguments) {
  const std::vector<std::string>& libraries = arguments.texts("--libraries");
  for (const std::string& folder : libraries) {
    if (!std::filesystem::is_directory(folder)) {
      throw InputError(folder, "--libraries takes a folder, and this is none");
    }
  }
  std::string flags;
  for (const std::string& text : arguments.texts("--build-flags")) {
    flags += text + '\n';
  }
  const std::optional<std::string> user = arguments.text("--build-user");
  return {.debug = arguments.has("--debug"),
          .sandbox = !arguments.has("--no-sandbox"),
          .libraries = {libraries.begin(), libraries.end()},
          .limits = read_limits(arguments),
          .flags = parse_build_flags(flags, "--build-flags"),
          .user = user ? std::optional(OtherUser(*user)) : std::nullopt};
}

}  // namespace avrhil
