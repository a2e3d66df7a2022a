// The rules are those of project/config.py and fs.py in PlatformIO's source.
#include <fmt/core.h>

#include "harness/compile/platformio.hpp"

#include "harness/compile/source_filter.hpp"
#include "tests/support/catch.hpp"

using namespace avrhil;
using Words = std::vector<std::string>;

namespace {

Project project_of(const std::string& ini, const BuildTarget& wanted = {}, SourceTree tree = {}) {
  tree.files["platformio.ini"] = ini;
  return read_platformio(tree, "platformio.ini", wanted);
}

// Without the three that every project has.
Words flags_of(const std::string& ini) {
  const Words flags = project_of(ini).flags.added;
  return {flags.begin() + 3, flags.end()};
}

}  // namespace

TEST_CASE("a key comes from the section, then the last that it extends, then [env]") {
  const std::string sections =
      "[env]\nbuild_flags = -DENV\n[a]\nbuild_flags = -DA\n[b]\nextends = c\n[c]\n"
      "build_flags = -DC\nextends = b\n[env:uno]\n";
  CHECK(flags_of(sections) == Words{"-DENV"});
  CHECK(flags_of(sections + "extends = a, b") == Words{"-DC"});
  CHECK(flags_of(sections + "extends = b, a") == Words{"-DA"});
  CHECK(flags_of(sections + "extends = a\nbuild_flags =").empty());
}

TEST_CASE("references are filled in to any depth, with nothing of the host's") {
  CHECK(flags_of("[a]\nx = -DA\n[b]\nx = ${a.x} -DB\n[env:uno]\ncustom_n = 3\n"
                 "build_flags = ${b.x} -DN=${this.custom_n} -DE=$PIOENV -I${PROJECT_DIR}/x") ==
        Words{"-DA", "-DB", "-DN=3", "-DE=uno", "-Ix"});
  const Project project = project_of("[env:uno]\nbuild_flags = -DP=${sysenv.PATH}");
  CHECK(project.flags.added.back() == "-DP=");
  CHECK(project.warnings ==
        Words{"platformio.ini:2: ${sysenv.PATH} has no value here, and is taken as empty"});
}

TEST_CASE("references that never end, or that multiply, are refused") {
  CHECK_THROWS_WITH(project_of("[env:a]\nbuild_flags = ${this.build_flags}"),
                    Catch::Matchers::StartsWith("platformio.ini:2: build_flags refers to itself"));
  std::string ini = "[env:a]\nbuild_flags = ${this.k0}\n";
  for (int level = 0; level < 25; ++level) {
    ini += fmt::format("k{0} = ${{this.k{1}}}${{this.k{1}}}\n", level, level + 1);
  }
  CHECK_THROWS_AS(project_of(ini), BuildError);
}

TEST_CASE("comments, indentation and line ends are read as Python reads them") {
  CHECK(flags_of(
            "[env:uno] ; ours\r\n  board: uno # lab\r\n  Build_Flags = ; below\r\n"
            "    -DA=a;b ; first\r\n\r\n; -DNO\r\n    # -DNOR\r\n\t\t\t-DB=1\r\n  x = -DC\r\n") ==
        Words{"-DA=a;b", "-DB=1"});
  CHECK(flags_of("[env:uno]\nbuild_flags = -DLONG=" + std::string(900, '1')).front().size() == 907);
  CHECK(project_of("[env:uno]\nboard uno\n").warnings.at(0).starts_with("platformio.ini:2: "));
}

TEST_CASE("a slip that loses flags gets a warning") {
  const auto warnings_of = [](const std::string& keys) {
    return project_of("[env:uno]\n" + keys).warnings;
  };
  CHECK(warnings_of("build_flag = -DA") ==
        Words{"platformio.ini:2: an environment has no key build_flag, so PlatformIO ignores it"});
  CHECK(warnings_of("build_flags =\n-DA=1") ==
        Words{"platformio.ini:3: this flag is passed over, as it is not indented below its key"});
  CHECK(warnings_of("build_flags = -DA\nbuild_flags = -DB")
            .at(0)
            .starts_with("platformio.ini:3: build_flags is given twice"));
  CHECK(warnings_of("platform = espressif32\nboard = esp32dev")
            .at(0)
            .starts_with("platformio.ini:2: no environment is for an AVR"));
  CHECK(warnings_of("src_filter = +<*>\nbuild_flags =\n -DA=1\n -DA=1\n[common]\nlib_ours = a\n"
                    "build_flags = -DB")
            .empty());
}

TEST_CASE("the Arduino framework's -Os wins unless build_unflags takes it away") {
  const std::string ini = "[env:uno]\nframework = arduino\nbuild_flags = -O2\n";
  CHECK(flags_of(ini) == Words{"-O2", "-Os", "-flto"});
  CHECK(flags_of(ini + "build_unflags = -Os") == Words{"-O2", "-flto"});
  CHECK(flags_of(ini + "build_type = debug").back() == "-Og");
}

TEST_CASE("the environment is the first default one for an AVR, or the one for the board") {
  const std::string ini =
      "[platformio]\ndefault_envs = esp, small\n[env:esp]\nboard = esp32dev\n[env:big]\n"
      "board = megaatmega2560\n[env:small]\nboard = attiny85\n[env:lab]\nboard = uno\n"
      "board_build.mcu = atmega168\nboard_build.f_cpu = 1000000UL\n";
  CHECK(project_of(ini).target.name == "attiny85");
  CHECK(project_of(ini).target.clock == 8e6);
  CHECK(project_of(ini, {"mega"}).target.name == "mega");
  const SourceTree wokwi{.files = {{"wokwi.toml", "firmware = '.pio/build/lab/firmware.hex'"}}};
  CHECK(project_of(ini, {}, wokwi).target.name == "atmega168");
  CHECK(project_of(ini, {}, wokwi).target.clock == 1e6);
}

TEST_CASE("extra_configs adds the sections of other files") {
  const SourceTree tree{.files = {{"boards/a.ini", "[env:a]\nboard = nanoatmega328"}}};
  CHECK(project_of("[platformio]\nextra_configs = boards/*.ini", {}, tree).target.name == "nano");
}

TEST_CASE("a source filter is applied from left to right") {
  const Words files{"demo/a.c", "src/a.c", "src/old/b.c", "src/old/deep/c.cpp"};
  CHECK(filter_sources(files, "src", "+<*> -<old/>") == Words{"src/a.c"});
  CHECK(filter_sources(files, "src", "+<*>-<*.c>") == Words{"src/old/b.c", "src/old/deep/c.cpp"});
  CHECK(filter_sources(files, "src", "+<**/*.c> -<OLD> +<old\\[b].c>") ==
        Words{"src/a.c", "src/old/b.c"});
  CHECK(filter_sources(files, "src", "-<*> +<../demo/>") == Words{"demo/a.c"});
}

namespace {

Project scripted(const std::string& entry, const std::string& code, SetVariables variables = {}) {
  return project_of("[env:uno]\nextra_scripts = " + entry, {},
                    {.files = {{"more.py", code}}, .set_variables = std::move(variables)});
}

}  // namespace

TEST_CASE("a script that only adds fixed flags is followed") {
  const Project project = scripted("pre:more.py", R"py("""It has # and 'quotes'."""
from SCons.Script import Import  # a comment
Import("env")
def unused(source):
    os.remove(source)
env.Append(
    CPPDEFINES=["A", ("B", 2), ('C', '\\"c\\"')],
    CXXFLAGS=["-fno-rtti"], CFLAGS="-std=c99",
)
env.AppendUnique(LINKFLAGS=["-Wl,-u,vfprintf"], LIBS=["printf_flt"])
)py");
  CHECK(project.warnings.empty());
  CHECK(Words(project.flags.added.begin() + 3, project.flags.added.end()) ==
        Words{"-DA", "-DB=2", "-DC=\"c\"", "-Wl,-u,vfprintf", "-lprintf_flt"});
  CHECK(project.flags.for_cpp == Words{"-fno-rtti"});
  CHECK(project.flags.for_c == Words{"-std=c99"});
  CHECK(scripted("more.py", "projenv.Append(CPPDEFINES=['A'])").flags.for_own_sources ==
        Words{"-DA"});
}

TEST_CASE("a script may ask whether a variable is set") {
  const std::string code =
      "if os.getenv('X'):\n  env.Append(LIBS='x')\nelif 'X' in os.environ:\n"
      "  env.Append(LIBS='empty')\nelse:\n  if not os.environ.get('Y'):\n"
      "    env.Append(LIBS='none')\n  else:\n    env.Append(LIBS='y')\n";
  for (const auto& [variables, flag] :
       std::vector<std::pair<SetVariables, std::string>>{{{{"X", true}, {"Y", true}}, "-lx"},
                                                         {{{"X", false}}, "-lempty"},
                                                         {{{"Y", true}}, "-ly"},
                                                         {{}, "-lnone"}}) {
    const Words flags = scripted("more.py", code, variables).flags.added;
    CHECK(Words(flags.begin() + 3, flags.end()) == Words{flag});
  }
}

TEST_CASE("a script that does anything else adds nothing, and its line is named") {
  const std::string statement = GENERATE(
      "os.system('make')", "env.Append(CPPDEFINES=[('V', os.getenv('SECRET'))])",
      "env.Append(CPPDEFINES=[f'V={x}'])", "env.Append(CCFLAGS=['$MORE'])", "env.Replace(CC='sh')",
      "env.Append(LIBPATH=['x'])", "projenv.Append(CCFLAGS=['-O2'])", "if board == 'uno':\n  pass",
      "import os; os.abort()", "env.Append(LIBS=['m'", "print('never ends", "@ 0 @7");
  CAPTURE(statement);
  const Project project = scripted("pre:more.py", "env.Append(LIBS=['m'])\n\n" + statement);
  CHECK(project.flags.added.size() == 3);
  REQUIRE(project.warnings.size() == 1);
  CHECK(project.warnings[0].ends_with("more.py:3 does more than add fixed flags"));
}
