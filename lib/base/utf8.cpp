#include "parproof/detail/utf8.hpp"

#include <utf8/core.h>

namespace parproof::detail {

std::size_t valid_utf8_prefix(std::string_view bytes) {
  return utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin();
}

}  // namespace parproof::detail
