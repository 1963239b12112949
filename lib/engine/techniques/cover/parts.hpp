#pragma once

#include <cstdint>
#include <vector>

#include "parproof/cover.hpp"
#include "parproof/detail/keys.hpp"
#include "parproof/detail/memory.hpp"

namespace parproof::detail {

/// How a part was made. A *piece* is a part that ends in a step. Any other part, seeds aside, is a
/// *main* part with one piece joined to its *side*.
struct Origin {
  static constexpr int hopeless = -1;

  /// The seed, the part that was grown, or the main part.
  std::uint32_t parent = 0;
  /// A piece's action, or the side piece.
  std::uint32_t detail = 0;
  int rating = 0;
  std::uint16_t pieces = 1;
  /// For a piece its parent's label, and otherwise the cost of the side piece.
  std::uint16_t parent_label_or_side_cost = 0;
};

/// Parts of one cost and one label.
class PartList {
 public:
  PartList(std::size_t part_words, MemoryBudget& budget)
      : stride_(part_words), words_(budget), origins_(budget) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Word* part(std::size_t index) const { return words_.data() + (index * stride_); }
  [[nodiscard]] Origin& origin(std::size_t index) const { return origins_[index]; }

  /// Makes room for `count` more parts.
  void reserve(std::size_t count) {
    if (size_ + count > capacity_) enlarge(size_ + count);
  }

  /// Takes in the part that has been written after the last.
  void commit(const Origin& origin) { origins_[size_++] = origin; }

  void add(const Word* part, const Origin& origin) {
    reserve(1);
    Width<>{stride_}.copy(part, this->part(size_));
    commit(origin);
  }

  void clear() { size_ = 0; }
  void drop_hopeless();

 private:
  void enlarge(std::size_t count);

  std::size_t stride_;
  Buffer<Word> words_;
  Buffer<Origin> origins_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// A step of a plan. It must come before the one numbered `next`, and after those that name it.
struct PlanStep {
  static constexpr int none = -1;

  int site = 0;
  int action = 0;
  int next = none;
  /// What the step's part covers in the relaxed game.
  std::vector<Word> set;
};

/// A solution of the relaxed game. The last step comes first in the list, and each before those
/// that lead to it.
using Plan = std::vector<PlanStep>;

/// The parts that a pass has kept, by cost and label. In each list the pieces come first.
class PartStore {
 public:
  struct Place {
    int cost;
    int label;
    std::size_t index;
  };

  /// Starts with the seeds.
  PartStore(const Cover::Outline& outline, MemoryBudget& budget);

  void add_level();

  [[nodiscard]] PartList& at(int cost, int label) { return levels_[cost][label]; }
  [[nodiscard]] const PartList& at(int cost, int label) const { return levels_[cost][label]; }

  /// The part from which a piece was grown.
  [[nodiscard]] const Word* core_of(Place piece) const {
    const Origin& origin = at(piece.cost, piece.label).origin(piece.index);
    return at(piece.cost - 1, origin.parent_label_or_side_cost).part(origin.parent);
  }

  /// Calls `visit(place)` for the pieces of a part that is no seed.
  template <class Visit>
  void for_each_piece(Place place, const Visit& visit) const {
    while (true) {
      const Origin& origin = at(place.cost, place.label).origin(place.index);
      if (origin.pieces == 1) return visit(place);
      visit({origin.parent_label_or_side_cost, place.label, origin.detail});
      place = {place.cost - origin.parent_label_or_side_cost, place.label, origin.parent};
    }
  }

  /// The steps that make a part, and the site of one of its seeds.
  [[nodiscard]] std::pair<Plan, int> plan_of(Place place) const;

 private:
  int add_steps(Place place, int next, Plan& plan) const;

  const Cover::Outline& outline_;
  MemoryBudget& budget_;
  std::vector<std::vector<PartList>> levels_;
};

}  // namespace parproof::detail
