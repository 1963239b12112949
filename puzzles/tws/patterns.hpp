#pragma once

#include <array>
#include <memory>

#include "parproof/pattern.hpp"
#include "rules.hpp"

namespace parproof::tws {

/// A puzzle's pieces in groups, each with a pattern in which all other pieces look alike. Every
/// pattern charges for every move, so the bound is the greatest of their distances.
///
/// An entry's number has a digit for each piece of its group: the piece's slot within its set,
/// times the set's twists, plus its twist. Pieces with one label take their digits in rising order.
class Groups {
 public:
  explicit Groups(std::shared_ptr<const Rules> rules);

  [[nodiscard]] const Patterns& patterns() const { return patterns_; }

  /// 0 until the tables are ready.
  [[nodiscard]] int lower_bound(const Word* key) const;

 private:
  static constexpr std::size_t most_groups = 8;
  static constexpr std::size_t most_entries = std::size_t{1} << 24;
  static constexpr std::size_t most_digits = most_groups * 24;
  /// Of a set's places times the moves. Beyond it a table could never be built.
  static constexpr std::size_t most_targets = std::size_t{1} << 17;
  static constexpr int no_digit = -1;

  struct Digit {
    std::size_t group;
    std::uint32_t weight;
  };

  void divide(std::size_t index);

  std::shared_ptr<const Rules> rules_;
  Patterns patterns_;
  std::vector<Digit> digits_;
  /// By set and label: the first of the digits of the pieces that bear it.
  std::vector<std::array<int, 256>> first_digits_;
};

}  // namespace parproof::tws
