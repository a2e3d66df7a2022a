// Inputs on which a reader once failed, or took time or memory out of all proportion to their size.
#include "harness/compile/build_options.hpp"
#include "harness/compile/source_filter.hpp"
#include "harness/compile/studio.hpp"
#include "harness/grade/grade_json.hpp"
#include "harness/grade/roster.hpp"
#include "harness/grade/wiring/source_names.hpp"
#include "harness/result/result_json.hpp"
#include "simulator/terminal/terminal.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/catch.hpp"

namespace avrhil::fuzz {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string whole;
  while (times-- > 0) {
    whole += text;
  }
  return whole;
}

TEST_CASE("a stored number that its field cannot hold is refused") {
  for (const std::string number : {"1e42", "1.5", "4294967297", "-4294967295"}) {
    CHECK_THROWS_WITH(results_from_json(R"({"format":)" + number + '}', "a.json"),
                      ContainsSubstring("is not a whole number that its field can hold"));
  }
  CHECK_THROWS_WITH(
      class_from_json(R"({"format":1,"class_id":"","suite":"","shard":{"index":1,"count":1},)"
                      R"("total":1e42,"criteria":[],"submissions":[]})",
                      "a.json"),
      ContainsSubstring("1e+42 is not a whole number"));
}

TEST_CASE("a small roster cannot become a huge table") {
  const std::string text =
      "Identifier,Grade" + repeated(",a", 2498) + '\n' + repeated("Participant 1\n", 2000);
  CHECK_THROWS_WITH(
      read_roster({as_file(text)}, "", {}),
      Catch::Matchers::EndsWith(":1: with 2500 columns and 2001 rows, the table has more than "
                                "5000000 cells"));
}

TEST_CASE("a very long name is one word") {
  const std::string name(1 << 16, 'x');
  CHECK(stem_of(name) == Stem{name});
  CHECK(stem_of("pedestriansvermelho") == Stem{"pedestrian", "red"});
}

TEST_CASE("a library's filter has a limit on its length, as the project's own has") {
  CHECK_THROWS_AS(filter_sources({"a.c"}, "", "+<" + std::string(1 << 16, '[') + '>'), BuildError);
}

TEST_CASE("an escape with a byte in its middle opens no longer sequence") {
  for (const char opener : std::string_view("[]PX^_")) {
    Terminal terminal;
    terminal.feed(std::string("a\033%") + opener + "bc");
    CHECK(terminal.text() == "abc");
  }
}

TEST_CASE("each of MSBuild's escapes is undone once") {
  const SourceTree tree{
      .files = {{"a.cproj", R"(<Project><ItemGroup><Compile Include="%61%2541%.c"/></ItemGroup>)"
                            "</Project>"},
                {"a%41%.c", ""}}};
  CHECK(list_studio_projects(tree).at(0).sources == Texts{"a%41%.c"});
}

}  // namespace
}  // namespace avrhil::fuzz
