#include "harness/compile/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "harness/support/interrupt.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

bool can_use(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return !error && access(folder.c_str(), W_OK) == 0;
}

fs::path cache_folder() {
  if (fs::path chosen = environment_path("AVRHIL_CACHE_DIR"); !chosen.empty()) {
    if (!can_use(chosen)) {
      throw InputError(chosen.string(), "AVRHIL_CACHE_DIR names a folder that cannot be written");
    }
    return chosen;
  }
  const fs::path caches = environment_path("XDG_CACHE_HOME");
  const fs::path home = environment_path("HOME");
  if (!caches.empty() && can_use(caches / "avrhil")) {
    return caches / "avrhil";
  }
  if (!home.empty() && can_use(home / ".cache/avrhil")) {
    return home / ".cache/avrhil";
  }
  // Containers often have no home. Anyone can make this name, so it must prove to be ours.
  fs::path spare = fs::temp_directory_path() / fmt::format("avrhil-cache-{}", geteuid());
  mkdir(spare.c_str(), S_IRWXU);
  struct stat status {};
  if (lstat(spare.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
      status.st_uid != geteuid()) {
    throw InputError("there is no folder for the build cache; set AVRHIL_CACHE_DIR to one");
  }
  return spare;
}

}  // namespace

fs::path environment_path(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

CacheEntry::CacheEntry(const std::string& kind, const std::string& key)
    : folder_(fs::absolute(cache_folder()) / kind / key) {
  fs::create_directories(folder_);
  lock_ = open((folder_.string() + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  while (lock_ < 0 || flock(lock_, LOCK_EX) != 0) {
    if (errno != EINTR) {
      const std::string cause = std::strerror(errno);
      close(lock_);
      throw InputError(folder_.string(), fmt::format("cannot lock the build cache: {}; set "
                                                     "AVRHIL_CACHE_DIR to a local folder",
                                                     cause));
    }
    InterruptGuard::check();
  }
}

CacheEntry::~CacheEntry() {
  close(lock_);
}

void CacheEntry::clear() const {
  fs::remove_all(folder_);
  fs::create_directories(folder_);
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = (fs::canonical(parent) / "avrhil-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw InputError(parent.string(),
                     fmt::format("cannot make a temporary folder: {}", std::strerror(errno)));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace avrhil
