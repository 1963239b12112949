#include "parproof/edge_batch.hpp"

#include <algorithm>

#include "parproof/detail/context.hpp"

namespace parproof {

std::size_t EdgeBatch::parent_at(std::size_t word) const {
  return std::ranges::upper_bound(ends_, word) - ends_.begin();
}

void EdgeBatch::check() const {
  if (context_ != nullptr) context_->check();
}

Word* EdgeBatch::grow(const Word* cursor, std::size_t width) {
  // Batches are not charged to the budget. Growing takes three times the size, in every thread.
  if (context_ != nullptr && words_.size() > large_words &&
      3 * words_.size() * sizeof(Word) * context_->threads() > context_->memory().available()) {
    throw detail::Stopped(Limit::memory);
  }
  const std::ptrdiff_t used = cursor - words_.data();
  // Short strides bring a state with very many moves back here, to look at the limits.
  if (words_.size() > large_words) check();
  words_.resize(words_.size() + std::min(words_.size(), large_words) + (64 * width));
  return words_.data() + used;
}

}  // namespace parproof
