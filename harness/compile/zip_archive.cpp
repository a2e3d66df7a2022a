#include "harness/compile/zip_archive.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <array>

#include "harness/compile/build_options.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

constexpr zip_int64_t most_entries = 100'000;
constexpr std::size_t longest_path = 1000;
constexpr std::size_t longest_name = 240;

bool is_link(zip_t* archive, zip_uint64_t index) {
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
  return system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16);
}

}  // namespace

ZipArchive::ZipArchive(const fs::path& path, std::string name)
    : name_(std::move(name)), archive_(nullptr, zip_discard) {
  int error = 0;
  archive_.reset(zip_open(path.c_str(), ZIP_RDONLY, &error));
  if (error == ZIP_ER_OPEN || error == ZIP_ER_NOENT || error == ZIP_ER_READ) {
    throw InputError(path.string(), "cannot be read");
  }
  list_files();
}

ZipArchive::ZipArchive(std::string name, std::string bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)), archive_(nullptr, zip_discard) {
  if (zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr)) {
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
      zip_source_free(source);
    }
  }
  list_files();
}

void ZipArchive::refuse(const std::string& cause) const {
  throw BuildError(printable_line(name_ + ": " + cause));
}

void ZipArchive::list_files() {
  if (!archive_) {
    refuse("is not a zip, or is cut short or damaged");
  }
  const zip_int64_t count = zip_get_num_entries(archive_.get(), 0);
  if (count > most_entries) {
    refuse(fmt::format("has {} entries, and {} are the most that a zip may have", count,
                       most_entries));
  }
  for (zip_int64_t index = 0; index < count; ++index) {
    const char* stored = zip_get_name(archive_.get(), index, ZIP_FL_ENC_GUESS);
    std::string name = stored != nullptr ? stored : "";
    // Some Windows tools write their own separator.
    std::replace(name.begin(), name.end(), '\\', '/');
    const fs::path path = fs::path(name.substr(0, longest_path)).lexically_normal();
    const bool too_long = std::any_of(path.begin(), path.end(), [](const fs::path& part) {
      return part.native().size() > longest_name;
    });
    if (too_long || name.size() > longest_path) {
      refuse(fmt::format("the name of \"{}...\" is too long", name.substr(0, 40)));
    }
    if (!path.has_filename() || path == ".") {
      continue;
    }
    if (path.is_absolute() || *path.begin() == "..") {
      refuse(fmt::format("\"{}\" would be unpacked outside the zip's folder", name));
    }
    if (!is_link(archive_.get(), index)) {
      files_[path.string()] = index;
    }
  }
  for (const auto& [file, index] : files_) {
    const auto inside = files_.lower_bound(file + '/');
    if (inside != files_.end() && inside->first.starts_with(file + '/')) {
      refuse(fmt::format("\"{}\" is both a file and a folder", file));
    }
  }
}

std::string ZipArchive::read(const std::string& file, std::uint64_t max_bytes) const {
  std::string bytes;
  read(file, max_bytes, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

std::uint64_t ZipArchive::read(const std::string& file, std::uint64_t max_bytes,
                               const std::function<void(std::string_view)>& take) const {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
      zip_fopen_index(archive_.get(), files_.at(file), 0), zip_fclose);
  if (!stream) {
    refuse(fmt::format("\"{}\" cannot be unpacked: {}", file, zip_strerror(archive_.get())));
  }
  std::uint64_t size = 0;
  std::array<char, 1 << 16> buffer{};
  while (size <= max_bytes) {
    const zip_int64_t count = zip_fread(stream.get(), buffer.data(), buffer.size());
    if (count < 0) {
      refuse(fmt::format("\"{}\" is damaged: {}", file, zip_file_strerror(stream.get())));
    }
    if (count == 0) {
      break;
    }
    take(std::string_view(buffer.data(), count));
    size += count;
  }
  return size;
}

}  // namespace avrhil
