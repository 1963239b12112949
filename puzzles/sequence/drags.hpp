#pragma once

#include <functional>
#include <string>
#include <vector>

#include "packing.hpp"
#include "steps.hpp"

namespace parproof::sequence {

/// The positions that one grip joins to a position by any number of steps: the ends of its drags
/// or, backward, their starts. Each is listed once, nearest first, after the position itself.
class Drags {
 public:
  /// A long train on an open board has more drags than any memory holds, so even a search with
  /// room for more gives up here.
  static constexpr std::size_t most_key_words = std::size_t{1} << 21;

  using Visit = std::function<void(std::size_t index, const Pieces&)>;

  /// The rules, steps and packing must outlive this.
  Drags(const Rules& rules, const Steps& steps, const Packing& packing, WorkBudget budget = {})
      : rules_(rules),
        steps_(steps),
        packing_(packing),
        goal_(rules.goal()),
        budget_(std::move(budget)) {}

  /// Replaces the list, and visits all but its first position. It does so as it goes, so that a
  /// search can stop it at a limit. Throws `std::bad_alloc` when the keys pass `most_key_words`.
  void trace(const Pieces& pieces, Grip grip, bool forward, const Visit& visit);

  /// The letters of the steps that lead to a position of a forward list.
  [[nodiscard]] std::string route_to(std::size_t index) const;

 private:
  struct Origin {
    std::uint32_t parent;
    int direction;
  };

  [[nodiscard]] const Word* key(std::size_t index) const {
    return &keys_[index * packing_.words()];
  }
  [[nodiscard]] std::size_t size() const { return origins_.size(); }
  std::uint32_t& slot_of(const Word* wanted);
  void add(const Pieces& pieces, Origin origin);

  const Rules& rules_;
  const Steps& steps_;
  const Packing& packing_;
  Pieces goal_;
  WorkBudget budget_;
  std::vector<Word> keys_;
  std::vector<Origin> origins_;
  std::vector<std::uint32_t> slots_;  // Open addressing: an index plus one, or 0.
};

}  // namespace parproof::sequence
