#include "harness/result/result_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "harness/result/whole_number.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;
// Ours is 5 deep; the bound keeps a stranger from running the library out of stack.
constexpr int deepest = 16;

// One list of each type's fields serves both directions, so that a merge cannot drop one. The
// fields under `optional` are left out when empty. Those under `added` are always written, but
// results that an earlier release stored lack them.
template <typename Fields>
void describe(Fields& fields, ResultDetail& detail) {
  fields.always("label", detail.label);
  fields.always("text", detail.text);
}

template <typename Fields>
void describe(Fields& fields, ResultWarning& warning) {
  fields.always("at_ms", warning.at_ms);
  fields.always("message", warning.message);
}

template <typename Fields>
void describe(Fields& fields, MemoryUse& memory) {
  fields.always("flash_bytes", memory.flash_bytes);
  fields.always("ram_bytes", memory.ram_bytes);
  fields.always("peak_stack_bytes", memory.peak_stack_bytes);
  fields.always("spare_ram_bytes", memory.spare_ram_bytes);
  fields.added("peak_heap_bytes", memory.peak_heap_bytes);
  fields.added("is_stack_measured", memory.is_stack_measured);
}

template <typename Fields>
void describe(Fields& fields, Shard& shard) {
  fields.always("index", shard.index);
  fields.always("count", shard.count);
}

template <typename Fields>
void describe(Fields& fields, Result& result) {
  fields.always("suite", result.suite);
  fields.always("name", result.name);
  fields.always("file", result.file);
  fields.always("line", result.line);
  fields.always("seed", result.seed);
  fields.always("status", result.status);
  fields.always("message", result.message);
  fields.always("simulated_ms", result.simulated_ms);
  fields.always("trace_digest", result.trace_digest);
  fields.always("points", result.points);
  fields.always("max_points", result.max_points);
  fields.always("index", result.index);
  fields.always("tags", result.tags);
  fields.always("wall_ms", result.wall_ms);
  fields.optional("failed_file", result.failed_file);
  fields.optional("failed_line", result.failed_line);
  fields.optional("failed_source", result.failed_source);
  fields.optional("details", result.details);
  fields.optional("rerun", result.rerun);
  fields.optional("power_cut", result.power_cut);
  fields.optional("power_cuts", result.power_cuts);
  fields.optional("warnings", result.warnings);
  fields.optional("allowed_faults", result.allowed_faults);
  fields.optional("unmet_need", result.unmet_need);
  fields.optional("notice", result.notice);
  fields.optional("memory", result.memory);
  fields.optional("serial", result.serial);
  fields.optional("log", result.log);
  fields.optional("attachments", result.attachments);
}

template <typename Fields>
void describe(Fields& fields, RunResults& run) {
  fields.always("version", run.version);
  fields.always("run_id", run.run_id);
  fields.always("shard", run.shard);
  fields.always("total", run.total);
  fields.always("wall_ms", run.wall_ms);
  fields.always("scenarios", run.scenarios);
}

using Attachments = decltype(Result::attachments);

template <typename Value>
constexpr bool is_native = std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string> ||
                           std::is_same_v<Value, Attachments>;

struct Writer {
  Json object = Json::object();

  template <typename Value>
  void always(const char* key, Value& value) {
    object[key] = write(value);
  }

  template <typename Value>
  void optional(const char* key, Value& value) {
    if constexpr (requires { value.empty(); }) {
      if (!value.empty()) {
        always(key, value);
      }
    } else if (value) {
      always(key, value);
    }
  }

  template <typename Value>
  void added(const char* key, Value& value) {
    always(key, value);
  }

  static Json write(Status& status) { return name_of(status); }
  static Json write(std::optional<MemoryUse>& memory) { return write(*memory); }

  // 2 points are written as 2, not 2.0.
  static Json write(double& number) {
    const bool is_whole = std::abs(number) < 0x1p53 && number == std::floor(number);
    return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
  }

  template <typename Item>
  static Json write(std::vector<Item>& items) {
    Json list = Json::array();
    for (Item& item : items) {
      list.push_back(write(item));
    }
    return list;
  }

  template <typename Value>
  static Json write(Value& value) {
    if constexpr (is_native<Value>) {
      return value;
    } else {
      Writer fields;
      describe(fields, value);
      return std::move(fields.object);
    }
  }
};

struct Reader {
  const Json& object;

  template <typename Value>
  void always(const char* key, Value& value) {
    if (!object.contains(key)) {
      throw InputError(std::string("the field \"") + key + "\" is missing");
    }
    read(object.at(key), value);
  }

  template <typename Value>
  void optional(const char* key, Value& value) {
    if (object.contains(key)) {
      always(key, value);
    }
  }

  template <typename Value>
  void added(const char* key, Value& value) {
    optional(key, value);
  }

  static void read(const Json& json, Status& status) {
    for (const Status known : {Status::passed, Status::failed, Status::error, Status::skipped}) {
      if (json == name_of(known)) {
        status = known;
        return;
      }
    }
    throw InputError("a status is none of passed, failed, error, skipped");
  }

  static void read(const Json& json, std::optional<MemoryUse>& memory) {
    read(json, memory.emplace());
  }

  template <typename Item>
  static void read(const Json& json, std::vector<Item>& items) {
    for (const Json& item : json.get_ref<const Json::array_t&>()) {
      read(item, items.emplace_back());
    }
  }

  template <typename Value>
  static void read(const Json& json, Value& value) {
    if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
      value = whole_number_in<Value>(json);
    } else if constexpr (is_native<Value>) {
      json.get_to(value);
    } else {
      Reader fields{json};
      describe(fields, value);
    }
  }
};

// The library's own hook for this makes a long list take quadratic time.
void check_depth(std::string_view text) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char letter = text[place];
    if (letter == '\\') {
      ++place;
    } else if (letter == '"') {
      is_in_string = !is_in_string;
    } else if (!is_in_string && (letter == ']' || letter == '}')) {
      --depth;
    } else if (!is_in_string && (letter == '[' || letter == '{') && ++depth > deepest) {
      throw InputError("it is nested too deep");
    }
  }
}

}  // namespace

std::string results_to_json(RunResults run) {
  Writer fields;
  fields.object["format"] = format_version;
  describe(fields, run);
  return fields.object.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

RunResults results_from_json(std::string_view text, const std::string& origin) {
  std::string cause;
  try {
    check_depth(text);
    const Json document = Json::parse(text);
    Reader fields{document};
    int format = 0;
    fields.always("format", format);
    if (format != format_version) {
      throw InputError("it has format " + std::to_string(format) + ", and this avrhil reads " +
                       std::to_string(format_version));
    }
    RunResults run;
    describe(fields, run);
    return run;
  } catch (const Json::exception& error) {
    // Past the library's own "[json.exception.parse_error.101] ".
    cause = error.what();
    cause.erase(0, cause.find(' ') + 1);
  } catch (const InputError& error) {
    cause = error.what();
  }
  throw InputError(origin, "not the results of avrhil run --json: " + cause);
}

}  // namespace avrhil
