#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace parproof::cli {

enum class ExitCode : std::uint8_t {
  success = 0,
  negative = 1,
  bad_input = 2,
  limit = 3,
  interrupted = 130,
};

/// The code that wins when both apply.
inline ExitCode worse(ExitCode one, ExitCode other) {
  constexpr std::array order = {ExitCode::interrupted, ExitCode::bad_input, ExitCode::negative,
                                ExitCode::limit, ExitCode::success};
  return *std::min(std::ranges::find(order, one), std::ranges::find(order, other));
}

}  // namespace parproof::cli
