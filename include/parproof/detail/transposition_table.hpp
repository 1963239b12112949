#pragma once

#include <cstddef>
#include <cstdint>

#include "parproof/detail/keys.hpp"
#include "parproof/detail/memory.hpp"

namespace parproof::detail {

/// Remembers the least depth, or cost, at which iterative deepening has met a state. It has a fixed
/// size and forgets when two states want one slot, which costs time and never an answer.
///
/// A slot is the whole key and one more word: the pass, from 1, above the depth. 0 means empty.
class TranspositionTable {
 public:
  enum class Visit : std::uint8_t {
    fresh,
    repeated,  ///< The state was met at the same depth in this pass.
    deeper,    ///< It was met at a smaller depth, so this path is not a shortest one.
  };

  TranspositionTable(std::size_t key_words, std::size_t bytes, MemoryBudget& budget);

  void begin_pass() { ++pass_; }

  /// Records a visit.
  Visit visit(const Word* key, int depth);

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  Width<> width_;
  std::size_t slot_count_;
  Buffer<Word> slots_;
  std::size_t size_ = 0;
  Word pass_ = 0;
};

}  // namespace parproof::detail
