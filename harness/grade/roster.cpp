#include "harness/grade/roster.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "harness/document/value.hpp"
#include "harness/grade/names.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t most_cells = 5'000'000;

std::string trimmed(std::string cell) {
  static const RE2 padding(R"(^[\s\x{a0}]+|[\s\x{a0}]+$)");
  RE2::GlobalReplace(&cell, padding, "");
  return cell;
}

std::string joined_words(const std::string& text) {
  std::string joined;
  for (const std::string& word : plain_words(text)) {
    joined += word;
  }
  return joined;
}

std::optional<std::size_t> column_named(const Cells& headings, const std::string& name) {
  const auto found = std::ranges::find(headings, name, joined_words);
  return found == headings.end() ? std::nullopt : std::optional(found - headings.begin());
}

// Both sites write marks with their user's decimal sign, and with no sign between thousands.
std::optional<double> mark_in(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  return document::to_number(trimmed(cell));
}

// "Participant 740215", in whatever language.
std::string participant_number(const std::string& cell) {
  static const RE2 form(R"(\D+(\d{1,18}))");
  std::string number;
  return RE2::FullMatch(trimmed(cell), form, &number) ? number : "";
}

// Canvas's headings are English in every language, and Moodle's are not.
Site site_headed_by(const std::vector<CsvRow>& rows, std::size_t row) {
  const Cells& cells = rows[row].cells;
  if (column_named(cells, "id") && column_named(cells, "section")) {
    return Site::canvas;
  }
  const bool leads_participants = row + 1 < rows.size() && cells.size() >= 5 &&
                                  !trimmed(cells[1]).empty() &&
                                  !participant_number(rows[row + 1].cells[0]).empty();
  return column_named(cells, "identifier") || leads_participants ? Site::moodle : Site::none;
}

class RosterReader {
 public:
  RosterReader(const RosterChoice& choice, const Limits& limits) : file_(choice.file.string()) {
    const std::string text = read_text_file(choice.file, limits);
    // A wrong separator can make a quote look open.
    std::optional<InputError> error;
    for (const char separator : {',', ';', '\t'}) {
      try {
        if (find_table(parse_csv(text, separator, file_))) {
          return;
        }
      } catch (const InputError& open_quote) {
        error = error.value_or(open_quote);
      }
    }
    throw error.value_or(InputError(
        file_,
        "this is neither Moodle's grading worksheet, which starts with the column Identifier, nor "
        "Canvas's gradebook, which has the columns Student, ID and Section"));
  }

  Roster read(const RosterChoice& choice, const std::string& suite) {
    if (roster_.site == Site::canvas) {
      read_canvas(choice.column, suite);
    } else if (choice.column) {
      throw InputError(file_, "--column is for Canvas; Moodle's worksheet has one assignment");
    } else {
      read_moodle();
    }
    std::set<std::string> ids;
    for (const RosterStudent& student : roster_.students) {
      if (!ids.insert(student.id).second) {
        refuse(student.row, fmt::format("the number {} is in two rows", student.id));
      }
    }
    if (ids.empty()) {
      refuse(0, "no student is listed under these headings");
    }
    return std::move(roster_);
  }

 private:
  [[noreturn]] void refuse(std::size_t row, const std::string& cause) const {
    throw InputError(fmt::format("{}:{}", file_, roster_.rows[row].line), printable_line(cause));
  }

  const Cells& headings() const { return roster_.rows.front().cells; }
  std::string cell(std::size_t row, std::size_t column) const {
    return trimmed(roster_.rows[row].cells.at(column));
  }

  // Neither site takes a title above the headings, or rows of unequal length.
  bool find_table(const std::vector<CsvRow>& rows) {
    constexpr std::size_t most_title_rows = 10;
    for (std::size_t row = 0; row < std::min(rows.size(), most_title_rows); ++row) {
      roster_.site = site_headed_by(rows, row);
      if (roster_.site != Site::none) {
        roster_.rows.assign(rows.begin() + static_cast<std::ptrdiff_t>(row), rows.end());
        square_up();
        return true;
      }
    }
    return false;
  }

  void square_up() {
    Cells& names = roster_.rows.front().cells;
    std::ranges::transform(names, names.begin(), trimmed);
    // Both sites look for these in just this spelling.
    for (const char* name : {"Identifier", "Grade", "Student", "ID", "Section"}) {
      if (const auto column = column_named(names, lower_case(name))) {
        names[*column] = name;
      }
    }
    while (names.back().empty()) {
      names.pop_back();
    }
    const std::size_t width = names.size();
    // Short rows are filled up, so a small file could become a huge table.
    if (width * roster_.rows.size() > most_cells) {
      refuse(0, fmt::format("with {} columns and {} rows, the table has more than {} cells", width,
                            roster_.rows.size(), most_cells));
    }
    for (std::size_t row = 1; row < roster_.rows.size(); ++row) {
      Cells& cells = roster_.rows[row].cells;
      for (std::size_t column = width; column < cells.size(); ++column) {
        if (!cell(row, column).empty()) {
          refuse(row, fmt::format("this row has more cells than the {} headings", width));
        }
      }
      cells.resize(width);
      // Canvas's own row starts with spaces, and no name or number does.
      for (std::size_t column = 0; width > 1 && column < 2 && !cell(row, 1).empty(); ++column) {
        cells[column] = cell(row, column);
      }
    }
  }

  // In any language, the mark's column comes just before that of the highest mark, which is the
  // last to hold one number all the way down.
  std::size_t moodle_mark_column() const {
    if (const auto column = column_named(headings(), "grade")) {
      return *column;
    }
    for (std::size_t column = headings().size() - 1; column > 2; --column) {
      const auto fits = [&](const CsvRow& row) {
        return mark_in(row.cells[column]) && row.cells[column] == roster_.rows[1].cells[column] &&
               (trimmed(row.cells[column - 1]).empty() || mark_in(row.cells[column - 1]));
      };
      if (roster_.rows.size() > 1 &&
          std::all_of(roster_.rows.begin() + 1, roster_.rows.end(), fits)) {
        return column - 1;
      }
    }
    refuse(0, "there is no column Grade; the assignment has to be graded in points");
  }

  void read_moodle() {
    static const RE2 late(R"((?i)\blate\b|en retard|zu spät|verspätet|atrasad|de atraso|tarde)");
    if (column_named(headings(), "scale")) {
      refuse(0, "the assignment is graded on a scale; set its grade's type to Point in Moodle");
    }
    const std::size_t mark = roster_.mark_column = moodle_mark_column();
    const std::size_t identifier = column_named(headings(), "identifier").value_or(0);
    const std::optional<std::size_t> status = column_named(headings(), "status");
    const std::size_t highest = column_named(headings(), "maximumgrade").value_or(mark + 1);
    const std::optional<std::size_t> name = column_named(headings(), "fullname");
    const std::optional<std::size_t> group = column_named(headings(), "group");
    roster_.has_names = name || (!status && mark > 2);
    for (std::size_t row = 1; row < roster_.rows.size(); ++row) {
      RosterStudent student{row, participant_number(cell(row, identifier)),
                            cell(row, roster_.has_names ? name.value_or(1) : identifier)};
      if (student.id.empty()) {
        refuse(row, fmt::format(R"(the identifier is "{}", and not like "Participant 1234")",
                                cell(row, identifier)));
      }
      if (highest < headings().size()) {
        read_highest_mark(row, highest);
      }
      const std::size_t before_mark = std::max<std::size_t>(mark, 1) - 1;
      student.group = group || !status ? cell(row, group.value_or(before_mark)) : "";
      student.is_late = RE2::PartialMatch(cell(row, status.value_or(before_mark)), late);
      for (std::size_t column = 2; column < status.value_or(before_mark); ++column) {
        student.logins.push_back(cell(row, column));
      }
      roster_.students.push_back(std::move(student));
    }
  }

  void read_highest_mark(std::size_t row, std::size_t column) {
    const std::optional<double> mark = mark_in(cell(row, column));
    if (!cell(row, column).empty() &&
        (!mark || *mark < 0 || mark != roster_.highest_mark.value_or(*mark))) {
      refuse(row, fmt::format(R"("{}" cannot be the highest mark)", cell(row, column)));
    }
    roster_.highest_mark = mark ? mark : roster_.highest_mark;
  }

  // An assignment's heading is its title and its number: "Lab 3 (5521)".
  std::size_t canvas_mark_column(const std::optional<std::string>& wanted,
                                 const std::string& suite) const {
    static const RE2 form(R"((.*) \((\d+)\))");
    static const RE2 total("(Current|Final|Override) (Score|Points|Grade)");
    std::vector<std::size_t> all;
    std::vector<std::size_t> named;
    Cells choices;
    for (std::size_t column = 0; column < headings().size(); ++column) {
      const std::string& heading = headings()[column];
      std::string title = heading;
      std::string number;
      const bool is_assignment =
          RE2::FullMatch(heading, form, &title, &number) && !RE2::PartialMatch(heading, total);
      if (wanted == heading) {
        return column;
      }
      if (!is_assignment) {
        continue;
      }
      all.push_back(column);
      choices.push_back('"' + heading + '"');
      if (wanted == number || joined_words(title) == joined_words(wanted.value_or(suite))) {
        named.push_back(column);
      }
    }
    if (named.size() == 1 || (!wanted && all.size() == 1)) {
      return named.empty() ? all.front() : named.front();
    }
    refuse(0, all.empty() ? "no column is an assignment's; publish it in Canvas, and export again"
                          : "say with --column which assignment this is: " + list_choices(choices));
  }

  void read_canvas(const std::optional<std::string>& wanted, const std::string& suite) {
    const std::size_t id = *column_named(headings(), "id");
    const std::optional<std::size_t> section = column_named(headings(), "section");
    const bool has_first_names = column_named(headings(), "firstname") == 1;
    for (std::size_t row = 1; row < roster_.rows.size(); ++row) {
      if (!cell(row, id).empty()) {
        RosterStudent student{row, cell(row, id), cell(row, 0)};
        if (student.id.find_first_not_of("0123456789") != std::string::npos) {
          refuse(row, fmt::format(R"(the ID "{}" is not a whole number; export the file again)",
                                  student.id));
        }
        student.name += has_first_names ? ", " + cell(row, 1) : "";
        for (std::size_t column = id + 1; column < section; ++column) {
          student.logins.push_back(cell(row, column));
        }
        roster_.students.push_back(std::move(student));
      }
    }
    roster_.mark_column = canvas_mark_column(wanted, suite);
    // "Points Possible" is the one row that has a number there and is no student's.
    for (std::size_t row = 1; row < roster_.rows.size(); ++row) {
      if (cell(row, id).empty() && mark_in(cell(row, roster_.mark_column))) {
        read_highest_mark(row, roster_.mark_column);
      }
    }
  }

  std::string file_;
  Roster roster_;
};

}  // namespace

Roster read_roster(const RosterChoice& choice, const std::string& suite, const Limits& limits) {
  return RosterReader(choice, limits).read(choice, suite);
}

}  // namespace avrhil
