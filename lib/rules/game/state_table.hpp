#pragma once

#include <cstdint>

#include "parproof/detail/memory.hpp"
#include "protocol/messages.hpp"

namespace parproof::rules {

/// Holds each distinct state once. Its key is the place of its record, in units of four bytes. A
/// record is the length and kind; the bound, the estimate and the place of the edges, for a table
/// that has those; and the text.
class StateTable {
 public:
  StateTable(Offers offers, bool keeps_edges, detail::MemoryBudget& memory);

  /// Throws `BadReply` if the state came with other facts before, and `Stopped`.
  std::uint32_t key_of(std::string_view state, Facts facts);

  /// It lasts until the next new state.
  [[nodiscard]] std::string_view state_at(Word key) const;
  [[nodiscard]] Facts facts_at(Word key) const;

  /// Zero at first. Only in a table that keeps edges.
  [[nodiscard]] std::uint32_t& edges_at(Word key) const { return records_[key + head_units_ - 1]; }

 private:
  /// The state's, or the empty one where it belongs.
  [[nodiscard]] std::uint32_t& slot_of(std::string_view state) const;
  [[nodiscard]] std::size_t units_for(std::string_view state) const;
  void grow_index();

  Offers offers_;
  std::size_t head_units_;
  std::size_t count_ = 0;
  detail::Buffer<std::uint32_t> records_;  // From 1, since 0 is an empty slot.
  detail::Buffer<std::uint32_t> index_;
};

}  // namespace parproof::rules
