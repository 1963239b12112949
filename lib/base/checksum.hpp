#pragma once

#include <cstdint>
#include <span>

#define XXH_INLINE_ALL  // So that programs which link the library need not link this one.
#include <xxhash.h>

namespace parproof::detail {

/// The same on every machine and in every release, since files hold it.
inline std::uint64_t checksum_of(std::span<const std::byte> bytes, std::uint64_t seed = 0) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

}  // namespace parproof::detail
