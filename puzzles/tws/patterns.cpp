#include "patterns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace parproof::tws {
namespace {

/// The pieces of the goal that bear one label.
struct Kind {
  bool ignores_twist = false;
  std::vector<std::uint32_t> places;
};

std::uint32_t place_of(const Set& set, int slot, int twist) {
  return (slot * set.twists) + std::max(twist, 0);
}

class PieceGroup final : public Pattern {
 public:
  PieceGroup(std::shared_ptr<const Rules> rules, const Set& set, std::vector<Kind> kinds)
      : rules_(std::move(rules)),
        set_(set),
        radix_(set.size * set.twists),
        kinds_(std::move(kinds)) {
    for (const Kind& kind : kinds_) {
      for (const std::uint32_t place : kind.places) {
        goal_ += place * entries_;
        entries_ *= radix_;
      }
    }
  }

  [[nodiscard]] std::string name() const override {
    std::string text = fmt::format("tws {} {}", set_.size, set_.twists);
    for (const Kind& kind : kinds_)
      text += fmt::format(" {}{}", kind.ignores_twist ? '?' : '=', fmt::join(kind.places, ","));
    return fmt::format("{} {}", text, fmt::join(targets(), ","));
  }

  [[nodiscard]] std::size_t entries() const override { return entries_; }
  [[nodiscard]] int hidden_bits() const override { return 0; }
  [[nodiscard]] std::uint32_t goal() const override { return goal_; }

  void expand(std::span<const std::uint32_t> states,
              std::vector<std::uint32_t>& next) const override {
    const std::vector<std::uint32_t> all_targets = targets();
    std::vector<std::uint32_t> places;
    std::vector<std::uint32_t> moved;
    for (std::uint32_t state : states) {
      places.clear();
      for (std::uint32_t weight = 1; weight < entries_; weight *= radix_, state /= radix_)
        places.push_back(state % radix_);
      for (std::size_t first = 0; first < all_targets.size(); first += radix_) {
        moved = places;
        for (std::uint32_t& place : moved) place = all_targets[first + place];
        next.push_back(number_of(moved));
      }
    }
  }

 private:
  /// For each move in turn, where it takes a piece from each place.
  [[nodiscard]] std::vector<std::uint32_t> targets() const {
    std::vector<std::uint32_t> all;
    for (const Rules::Move& move : rules_->moves()) {
      const std::size_t first = all.size();
      all.resize(first + radix_);
      for (int slot = 0; slot < set_.size; ++slot) {
        const auto [from, gain] = move.transformation[set_.first_slot + slot];
        for (int twist = 0; twist < set_.twists; ++twist) {
          all[first + place_of(set_, from - set_.first_slot, twist)] =
              place_of(set_, slot, (twist + gain) % set_.twists);
        }
      }
    }
    return all;
  }

  [[nodiscard]] std::uint32_t number_of(std::span<std::uint32_t> places) const {
    std::uint32_t number = 0;
    std::uint32_t weight = 1;
    for (const Kind& kind : kinds_) {
      const std::span own = places.first(kind.places.size());
      places = places.subspan(own.size());
      if (own.size() > 1) std::ranges::sort(own);
      for (const std::uint32_t place : own) {
        number += weight * (kind.ignores_twist ? place - (place % set_.twists) : place);
        weight *= radix_;
      }
    }
    return number;
  }

  std::shared_ptr<const Rules> rules_;
  const Set& set_;
  std::uint32_t radix_;
  std::vector<Kind> kinds_;
  std::uint32_t entries_ = 1;
  std::uint32_t goal_ = 0;
};

}  // namespace

Groups::Groups(std::shared_ptr<const Rules> rules) : rules_(std::move(rules)) {
  for (std::size_t set = 0; set < rules_->definition().sets.size(); ++set) divide(set);
}

void Groups::divide(std::size_t index) {
  const Set& set = rules_->definition().sets[index];
  first_digits_.emplace_back().fill(no_digit);
  const auto radix = static_cast<std::size_t>(set.size) * set.twists;
  if (radix == 1 || radix * rules_->moves().size() > most_targets) return;
  std::size_t room = 0;
  for (std::size_t entries = radix; entries <= most_entries; entries *= radix) ++room;

  std::map<int, Kind> kinds;
  for (int slot = 0; slot < set.size; ++slot) {
    const Piece piece = rules_->definition().goal[set.first_slot + slot];
    kinds[piece.label].ignores_twist = piece.twist == Piece::any_twist;
    kinds[piece.label].places.push_back(place_of(set, slot, piece.twist));
  }
  std::erase_if(kinds, [&](const auto& kind) { return kind.second.places.size() > room; });

  for (auto next = kinds.begin(); next != kinds.end() && patterns_.size() < most_groups;) {
    std::vector<Kind> members;
    std::uint32_t weight = 1;
    for (std::size_t left = room; next != kinds.end() && next->second.places.size() <= left;
         ++next) {
      first_digits_[index][next->first] = static_cast<int>(digits_.size());
      members.push_back(next->second);
      left -= members.back().places.size();
      for (std::size_t count = members.back().places.size(); count > 0; --count, weight *= radix)
        digits_.push_back({patterns_.size(), weight});
    }
    patterns_.push_back(std::make_shared<PieceGroup>(rules_, set, std::move(members)));
  }
}

int Groups::lower_bound(const Word* key) const {
  if (patterns_.empty() || patterns_.front()->table() == nullptr) return 0;
  std::array<std::uint32_t, most_groups> entries{};
  std::array<std::uint8_t, most_digits> twins_met{};
  for (std::size_t index = 0; index < first_digits_.size(); ++index) {
    const Set& set = rules_->definition().sets[index];
    for (int slot = 0; slot < set.size; ++slot) {
      const Piece piece = rules_->piece_at(key, set.first_slot + slot);
      const int first = first_digits_[index][piece.label];
      if (first == no_digit) continue;
      const Digit& digit = digits_[first + twins_met[first]++];
      entries[digit.group] += digit.weight * place_of(set, slot, piece.twist);
    }
  }
  int bound = 0;
  for (std::size_t group = 0; group < patterns_.size(); ++group) {
    if (const std::uint8_t* table = patterns_[group]->table())
      bound = std::max<int>(bound, table[entries[group]]);
  }
  return bound;
}

}  // namespace parproof::tws
