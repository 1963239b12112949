#include "parproof/detail/transposition_table.hpp"

namespace parproof::detail {

TranspositionTable::TranspositionTable(std::size_t key_words, std::size_t bytes,
                                       MemoryBudget& budget)
    : width_{key_words},
      slot_count_(std::max<std::size_t>(1, bytes / ((key_words + 1) * sizeof(Word)))),
      slots_(budget) {
  slots_.assign_zeros(slot_count_ * (key_words + 1));
}

TranspositionTable::Visit TranspositionTable::visit(const Word* key, int depth) {
  Word* slot = &slots_[scale(width_.hash(key), slot_count_) * (width_.words() + 1)];
  Word& record = slot[width_.words()];
  const Word visit = (pass_ << 32) | static_cast<Word>(depth);
  if (record == 0) {
    ++size_;
  } else if (width_.equal(slot, key)) {
    if (record == visit) return Visit::repeated;
    if (static_cast<int>(record & UINT32_MAX) < depth) return Visit::deeper;
  }
  width_.copy(key, slot);
  record = visit;
  return Visit::fresh;
}

}  // namespace parproof::detail
