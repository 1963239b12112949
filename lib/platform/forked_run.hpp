#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace parproof::detail {

struct ForkedRun {
  /// What the work returned, or a part of that if it died.
  std::string output;
  /// The name of the signal that ended it, if one did.
  std::string signal;
  double cpu_seconds = 0;
  std::size_t peak_resident_bytes = 0;
};

/// Does the work in a copy of this process, which gets our interrupts and never outlives us.
/// Throws `std::system_error`.
ForkedRun run_forked(const std::function<std::string()>& work);

}  // namespace parproof::detail
