#include "harness/report/timeline_json.hpp"

#include <fmt/core.h>

#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

constexpr std::size_t items_kept_at_each_end = 20'000;

}  // namespace

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : printable(text)) {
    if (character == '\n') {
      quoted += "\\n";
    } else if (character == '\t') {
      quoted += "\\t";
    } else {
      quoted.append(character == '"' || character == '\\' ? "\\" : "").push_back(character);
    }
  }
  return quoted + '"';
}

std::string json_array(const std::vector<std::string>& values) {
  std::string text = "[";
  for (const std::string& value : values) {
    text.append(text.size() > 1 ? "," : "").append(value);
  }
  return text + ']';
}

void LaneItems::add(Cycles at, Cycles end, std::string_view fields) {
  Item item{at, end, std::string(fields)};
  if (first_.size() < items_kept_at_each_end) {
    first_.push_back(std::move(item));
    return;
  }
  latest_.push_back(std::move(item));
  if (latest_.size() > items_kept_at_each_end) {
    gap_.at = left_out_++ == 0 ? latest_.front().at : gap_.at;
    gap_.end = latest_.front().end;
    latest_.pop_front();
  }
}

std::string LaneItems::json() const {
  std::vector<std::string> items;
  items.reserve(first_.size() + latest_.size() + 1);
  for (const Item& item : first_) {
    items.push_back(json_of(item));
  }
  if (left_out_ > 0) {
    const std::string fields = fmt::format(R"("gap":true,"text":"{} left out here")", left_out_);
    items.push_back(json_of({gap_.at, gap_.end, fields}));
  }
  for (const Item& item : latest_) {
    items.push_back(json_of(item));
  }
  return json_array(items);
}

std::string LaneItems::json_of(const Item& item) const {
  return fmt::format(R"({{"at":{:.4f},"end":{:.4f}{}{}}})", clock_.milliseconds(item.at),
                     clock_.milliseconds(item.end), item.fields.empty() ? "" : ",", item.fields);
}

StateSampler::StateSampler(const Recording& recording, std::size_t budget)
    : early_left_(budget),
      late_left_(budget),
      late_from_(recording.end - recording.clock.cycles(std::chrono::seconds(1))),
      spacing_(recording.end / static_cast<Cycles>(budget) + 1),
      run_end_(recording.end) {}

bool StateSampler::keeps(Cycles at, Cycles end) {
  std::size_t& left = at >= late_from_ && early_left_ == 0 ? late_left_ : early_left_;
  if (left > 0) {
    --left;
    return true;
  }
  return end >= run_end_ || at / spacing_ != end / spacing_;
}

}  // namespace avrhil
