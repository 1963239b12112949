// All that the program may read of a plug-in that was built with other headers.

#include <cstdint>

#include "parproof/version.hpp"

extern "C" const char* parproof_version() { return PARPROOF_VERSION; }
extern "C" void parproof_register() { __builtin_trap(); }

#ifdef STAMPED
extern "C" const std::uint64_t* parproof_stamp() {
  static constexpr std::uint64_t other_digest = 1;
  return &other_digest;
}
#endif
