#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/adapter.hpp"

namespace parproof::detail::conformance {

struct CheckResult {
  /// The levels to which the check applied.
  int levels = 0;
  /// The first fault, with its level; empty if there was none.
  std::string fault{};
};

std::vector<std::string_view> check_names();

/// Runs one check on the adapter's seeded samples, and on its levels in these files and folders.
CheckResult run_check(std::string_view name, const Adapter& adapter,
                      std::span<const std::string> paths);

}  // namespace parproof::detail::conformance
