// Paths within a source tree, where "" is the top, and names as Windows and macOS match them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace avrhil {

std::string folder_of(const std::string& file);
// With "." and ".." worked out.
std::string joined(const std::string& folder, const std::string& name);
// Whether a path that joined() has given climbs out of the source.
bool climbs_out(const std::string& path);
// A path that a project's settings give, from the top of the tree. Nothing if it lies outside.
std::optional<std::string> path_within(const std::string& folder, std::string written);
bool is_below(const std::string& file, const std::string& folder);
// Whether it lies among examples, tests or libraries, which have programs of their own.
bool is_aside(const std::string& file);
// Whether `file` is fewer steps through the folders from `origin` than `other` is.
bool is_nearer(const std::string& origin, const std::string& file, const std::string& other);

// As a string of C or of GNU's assembler.
std::string quoted_for_c(const std::string& name);

// In lower case, and with slashes for backslashes.
std::string in_any_case(std::string name);
// The last part of that.
std::string base_name_in_any_case(const std::string& name);
// The real spelling of a relative path to a file on disk. Nothing if it leads out of `folder`.
std::optional<std::string> find_in_any_case(const std::filesystem::path& folder,
                                            const std::string& name);

}  // namespace avrhil
