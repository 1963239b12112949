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
  [[nodiscard]] std::size_t slot_of(std::string_view state, std::size_t hash) const;
  void enter(std::size_t slot, std::size_t hash, std::size_t key);
  [[nodiscard]] std::size_t units_for(std::string_view state) const;
  void grow_index();

  Offers offers_;
  std::size_t head_units_;
  std::size_t count_ = 0;
  detail::Buffer<std::uint32_t> records_;
  detail::Buffer<std::uint32_t> index_;
  /// For each slot, 0 or some bits of its hash, which spare most looks at records.
  detail::Buffer<std::uint8_t> tags_;
};

}  // namespace parproof::rules
