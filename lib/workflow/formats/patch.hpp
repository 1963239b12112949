#pragma once

#include <string>
#include <string_view>

namespace parproof::workflow {

/// A patch for `patch -p1` or `git apply`. Lines are compared by position, which is right for any
/// two texts and shortest where lines were only changed or appended. An empty `before` is a new
/// file.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace parproof::workflow
