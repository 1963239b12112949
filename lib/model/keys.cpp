#include "parproof/detail/keys.hpp"

namespace parproof::detail {

Word* Batch::grow(const Word* cursor, std::size_t width) {
  const std::ptrdiff_t used = cursor - words_.data();
  words_.resize((2 * words_.size()) + (64 * width));
  return words_.data() + used;
}

}  // namespace parproof::detail
