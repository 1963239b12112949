#pragma once

#include <cstddef>
#include <string_view>

namespace parproof::detail {

/// How many of the first bytes are valid UTF-8.
std::size_t valid_utf8_prefix(std::string_view bytes);

}  // namespace parproof::detail
