// Reads a zip that nobody vouches for. Every function throws BuildError for a bad one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

struct zip;

namespace avrhil {

class ZipArchive {
 public:
  // `name` is what messages call it.
  ZipArchive(const std::filesystem::path& path, std::string name);
  ZipArchive(std::string name, std::string bytes);
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;
  ~ZipArchive() = default;

  // The regular files, by a relative path in UTF-8 that holds no "..". Links are left out.
  const std::map<std::string, std::uint64_t>& files() const { return files_; }
  // Stops unpacking once past `max_bytes`, whatever size the zip declares.
  std::string read(const std::string& file, std::uint64_t max_bytes) const;
  // The same piece by piece. Returns how many bytes it gave.
  std::uint64_t read(const std::string& file, std::uint64_t max_bytes,
                     const std::function<void(std::string_view)>& take) const;

 private:
  void list_files();
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string name_;
  std::string bytes_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::map<std::string, std::uint64_t> files_;
};

}  // namespace avrhil
