#pragma once

#include <cstddef>
#include <cstdint>

#include "parproof/detail/keys.hpp"
#include "parproof/detail/memory.hpp"

namespace parproof::detail {

/// Remembers the least depth at which iterative deepening has met a state. It has a fixed size and
/// forgets when two states want one slot, which costs time and never an answer.
///
/// A visit is cut when the state was met at a smaller depth, for then this path is not a shortest
/// one; or at the same depth in the same pass, for then all below it has been searched.
///
/// A slot is the whole key and one more word: the pass, from 1, above the depth. 0 means empty.
class TranspositionTable {
 public:
  TranspositionTable(std::size_t key_words, std::size_t bytes, MemoryBudget& budget);

  void begin_pass() { ++pass_; }

  /// Records a visit, and returns whether it is worth making.
  bool visit(const Word* key, int depth);

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  Width<> width_;
  std::size_t slot_count_;
  Buffer<Word> slots_;
  std::size_t size_ = 0;
  Word pass_ = 0;
};

}  // namespace parproof::detail
