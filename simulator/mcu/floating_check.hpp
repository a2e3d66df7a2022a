// A switch for the warning about reads of floating pins. To follow those reads can take most of a
// run's time, and it changes nothing that the firmware can see.
#pragma once

namespace avrhil {

// Each chip looks at it when it is powered on.
inline thread_local bool checks_floating_reads = true;

}  // namespace avrhil
