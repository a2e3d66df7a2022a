// A random seed from the noise on A0, which is left unconnected.
#pragma once

#include <stdint.h>

namespace hal {

uint32_t seed_from_noise();

}  // namespace hal
