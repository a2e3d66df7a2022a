#include "harness/support/version.hpp"

namespace avrhil {

std::string version() {
  return AVRHIL_VERSION;
}

}  // namespace avrhil
