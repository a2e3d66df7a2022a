// The files of one program, in memory, whether they came loose, in a folder or in a zip.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/file_kinds.hpp"
#include "harness/compile/platformio_script.hpp"
#include "simulator/support/limits.hpp"

namespace avrhil {

struct SourceTree {
  std::string name;                  // for messages
  std::filesystem::path root = ".";  // where the debug information says that the files are
  // By relative path: the sources and what they include or, when there is no source, the images.
  std::map<std::string, std::string> files;
  std::string named_file;  // when the user gave one source, and the others only lie beside it
  std::set<std::string> wokwi_sketches;  // each sketch.ino that lies beside a diagram.json
  // In a Wokwi project, the folders that have a diagram.json and a wokwi.toml of their own.
  std::set<std::string> nested_projects;
  // Of those that PlatformIO's scripts ask about. Only read_source() looks, so no grade depends on
  // it.
  SetVariables set_variables;

  std::vector<std::string> names_of(FileKind kind) const;
  std::string digest() const;
};

// Each throws BuildError when the source is at fault, and InputError when it cannot be read.
// No link that leads out of a folder is followed.

// A folder, a zip, or a file together with what belongs to it in its folder.
SourceTree read_source(const std::filesystem::path& path, const Limits& limits);

// Only these files, folders and zips, each under the name given. A folder's may be empty.
using SourceParts = std::map<std::string, std::filesystem::path>;
SourceTree read_source_parts(const std::string& name, const SourceParts& parts,
                             const Limits& limits);

}  // namespace avrhil
