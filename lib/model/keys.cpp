#include "parproof/detail/keys.hpp"

#include "parproof/detail/context.hpp"

namespace parproof::detail {

void Batch::check(Context* context) {
  if (context != nullptr) context->check();
}

Word* Batch::grow(const Word* cursor, std::size_t width, Context* context) {
  // Batches are not charged to the budget. Growing takes three times the size, in every thread.
  if (context != nullptr && words_.size() > large_words &&
      3 * words_.size() * sizeof(Word) * context->threads() > context->memory().available()) {
    throw Stopped(Limit::memory);
  }
  const std::ptrdiff_t used = cursor - words_.data();
  // Short strides bring a state with very many moves back here, to look at the limits.
  if (words_.size() > large_words) check(context);
  words_.resize(words_.size() + std::min(words_.size(), large_words) + (64 * width));
  return words_.data() + used;
}

}  // namespace parproof::detail
