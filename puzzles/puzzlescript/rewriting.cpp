#include "rewriting.hpp"

namespace parproof::puzzlescript {
namespace {

class Rewriting {
 public:
  Rewriting(const Game& game, const Names& names) : game_(game), names_(names) {}

  /// Returns whether the terms can match.
  bool demand(std::span<const Term> terms) {
    for (const auto [prefix, name] : terms) {
      const Meaning& meaning = names_[name];
      for (const int object : meaning.members) mentioned_.push_back(game_.layer_of(object));
      if (prefix == Prefix::random) continue;
      if (prefix == Prefix::no) {
        cell_.absent.insert(cell_.absent.end(), meaning.members.begin(), meaning.members.end());
        continue;
      }
      const int layer = game_.layer_of(meaning.members[0]);
      if (contains(required_, layer) || prefix == Prefix::random_direction) return false;
      required_.push_back(layer);
      if (meaning.kind == Meaning::Kind::object) {
        cell_.present.push_back(name);
      } else {
        cell_.any.push_back(meaning.members);
      }
      if (prefix == Prefix::stationary) cell_.stationary.push_back(layer);
      if (prefix <= Prefix::action) cell_.moving.push_back({layer, static_cast<Movement>(prefix)});
    }
    return std::ranges::none_of(cell_.present,
                                [&](int object) { return contains(cell_.absent, object); });
  }

  void write(std::span<const Term> terms) {
    Layers filled;
    for (const auto [prefix, name] : terms) {
      const Objects& members = names_[name].members;
      if (prefix == Prefix::random) {
        cell_.random_objects.insert(cell_.random_objects.end(), members.begin(), members.end());
      } else if (prefix == Prefix::no) {
        std::ranges::copy_if(members, std::back_inserter(cell_.removed),
                             [&](int object) { return !contains(cell_.absent, object); });
      } else {
        filled.push_back(game_.layer_of(members[0]));
        fill(filled.back(), prefix, name);
      }
    }
    for (const int layer : required_) {
      if (contains(filled, layer)) continue;
      cell_.emptied.push_back(layer);
      cell_.stopped.push_back(layer);
    }
    cell_.spent = cell_.moving;
  }

  RuleCell finish() {
    // PuzzleScript leaves such a test out, which shows only in a crowded layer.
    std::erase_if(cell_.absent, [&](int absent) {
      return std::ranges::any_of(cell_.present, [&](int object) {
        return game_.layer_of(object) == game_.layer_of(absent);
      });
    });
    return std::move(cell_);
  }

 private:
  void fill(int layer, Prefix prefix, int name) {
    if (names_[name].kind == Meaning::Kind::object) {
      cell_.emptied.push_back(layer);
      if (!contains(cell_.added, name)) cell_.added.push_back(name);
    }
    if (prefix != Prefix::none || !contains(mentioned_, layer)) cell_.stopped.push_back(layer);
    if (prefix == Prefix::random_direction) cell_.random_movements.push_back(layer);
    const Motion motion{layer, static_cast<Movement>(prefix)};
    if (prefix <= Prefix::action && !contains(cell_.started, motion))
      cell_.started.push_back(motion);
  }

  const Game& game_;
  const Names& names_;
  RuleCell cell_;
  /// The layers on which the left side needs an object, and those that it names at all.
  Layers required_;
  Layers mentioned_;
};

}  // namespace

std::optional<RuleCell> rewriting_of(const TermCell& cell, bool rewrites, const Game& game,
                                     const Names& names) {
  Rewriting rewriting(game, names);
  if (!rewriting.demand(cell.left)) return {};
  if (rewrites) rewriting.write(cell.right);
  return rewriting.finish();
}

bool moves_two_ways(const RuleCell& cell) {
  return std::ranges::any_of(cell.started, [&](Motion motion) {
    return std::ranges::count(cell.started, motion.layer, &Motion::layer) > 1;
  });
}

Layers layers_crowded_by(const RuleCell& cell, const Game& game) {
  Layers filled;
  Layers crowded;
  for (const int object : cell.added)
    (contains(filled, game.layer_of(object)) ? crowded : filled).push_back(game.layer_of(object));
  return crowded;
}

}  // namespace parproof::puzzlescript
