#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "parproof/detail/context.hpp"
#include "techniques/group/permutation.hpp"

namespace parproof::detail {

/// A lower bound on how many moves of one class, the *charged* ones, a solution has. This is
/// Takahashi's walking distance, for any permutations.
///
/// The other moves keep each cell within its *line*. So the table lets them arrange a line in any
/// way for nothing, and knows only how many cells of each *sort* each line holds. Kinds that the
/// goal spreads over the lines alike are one sort. A real move of the class is a move here too, and
/// any other move changes nothing here, so the tables of different classes can be added.
class LineTable {
 public:
  /// Nothing if the table would be too large, or would take more than `work` moves to build.
  /// `lines` has for each place the least place of its line. Throws `Stopped`.
  /// It shares the entries of `other` if they would be the same, as on a square board.
  static std::optional<LineTable> build(const std::vector<Permutation>& charged, const Cells& lines,
                                        const Cells& goal, const LineTable* other,
                                        std::uint64_t work, Context& context);

  /// A board's code is the sum of these over its cells.
  [[nodiscard]] std::uint64_t code_of(std::size_t place, std::size_t kind) const {
    return weights_[(line_of_[place] * sorts_) + sort_of_[kind]] * scrambler;
  }

  /// Boards whose codes fall on one entry get the least of their distances.
  [[nodiscard]] const std::uint8_t* entries() const { return entries_->data(); }
  [[nodiscard]] int shift() const { return shift_; }

 private:
  /// The lines between which one move carries cells, sorted.
  using Transfers = std::vector<std::pair<std::size_t, std::size_t>>;

  /// A number times this still adds up, and its top bits are a hash.
  static constexpr std::uint64_t scrambler = 0x9E3779B97F4A7C15;

  LineTable(const Cells& lines, const Cells& goal);

  [[nodiscard]] bool choose_weights();
  [[nodiscard]] std::vector<int> counts_in(std::uint64_t number) const;
  void append_moves(std::span<const Transfers::value_type> transfers, std::vector<int>& counts,
                    std::uint64_t number, std::vector<Word>& numbers) const;
  [[nodiscard]] bool fill(std::uint64_t work, Context& context);

  std::vector<std::size_t> line_of_;  // By place.
  std::vector<std::size_t> sort_of_;  // By kind.
  std::size_t lines_ = 0;
  std::size_t sorts_ = 0;
  std::vector<int> sort_sizes_;
  /// A state's number has a digit for each line and sort. The last line follows from the others,
  /// and so has no weight.
  std::vector<std::uint64_t> weights_;
  std::uint64_t goal_ = 0;
  std::set<Transfers> moves_;
  std::shared_ptr<Buffer<std::uint8_t>> entries_;
  int shift_ = 0;
};

}  // namespace parproof::detail
