#include "parproof/detail/digest.hpp"

#include <fmt/format.h>

#include "checksum.hpp"
#include "loaded_code.hpp"

namespace parproof::detail {

std::string digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string build_identity() {
  std::string identity;
  for (const std::string_view mark : marks_of_loaded_code()) identity += digest_of(mark);
  return digest_of(identity);
}

}  // namespace parproof::detail
