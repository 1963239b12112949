#include "techniques/symmetry/level_symmetries.hpp"

#include <set>

#include "techniques/group/permutation.hpp"

namespace parproof::detail {
namespace {

Cells cells_in(const CellLayout& layout, const Key& key) {
  Cells cells(layout.key_bits.size() / layout.bits_per_cell);
  for (std::size_t index = 0; index < layout.key_bits.size(); ++index) {
    const std::size_t bit = layout.key_bits[index];
    cells[index / layout.bits_per_cell] |= ((key[bit / 64] >> (bit % 64)) & 1)
                                           << (index % layout.bits_per_cell);
  }
  return cells;
}

/// The candidate with the one renaming that takes `from` to `to`, if that keeps every role.
std::optional<CellMap> fitted(const Symmetry& candidate, const Cells& roles, const Cells& from,
                              const Cells& to) {
  constexpr std::uint16_t unnamed = UINT16_MAX;
  CellMap map{candidate.places, Cells(roles.size(), unnamed)};
  std::vector<bool> taken(roles.size());
  for (std::size_t place = 0; place < from.size(); ++place) {
    const std::uint16_t kind = from[place];
    const std::uint16_t name = to[candidate.places[place]];
    if (map.kinds[kind] == name) continue;
    if (map.kinds[kind] != unnamed || taken[name] || roles[name] != candidate.roles[kind])
      return {};
    map.kinds[kind] = name;
    taken[name] = true;
  }
  if (std::ranges::count(map.kinds, unnamed) != 0) return {};
  return map;
}

Cells image_of(const Cells& cells, const CellMap& map) {
  return carried(followed_by(cells, map.kinds), map.places);
}

/// Classes are well defined only under a group, so the maps are closed under composition here
/// and not taken on trust.
std::set<CellMap> generated_by(const std::vector<CellMap>& maps, const CellMap& unit) {
  std::set<CellMap> group = {unit};
  std::vector<CellMap> generators;
  for (const CellMap& map : maps) {
    if (group.contains(map)) continue;
    generators.push_back(map);
    for (std::vector<CellMap> waiting(group.begin(), group.end()); !waiting.empty();) {
      const CellMap member = std::move(waiting.back());
      waiting.pop_back();
      for (const CellMap& generator : generators) {
        CellMap product{followed_by(member.places, generator.places),
                        followed_by(member.kinds, generator.kinds)};
        if (group.insert(product).second) waiting.push_back(std::move(product));
      }
    }
  }
  return group;
}

}  // namespace

CellMap CellMap::inverted() const { return {inverse(places), inverse(kinds)}; }

Key image_of(Key key, const CellLayout& layout, const CellMap& map) {
  const Cells cells = image_of(cells_in(layout, key), map);
  for (std::size_t index = 0; index < layout.key_bits.size(); ++index) {
    const std::size_t bit = layout.key_bits[index];
    const Word value = (cells[index / layout.bits_per_cell] >> (index % layout.bits_per_cell)) & 1;
    key[bit / 64] = (key[bit / 64] & ~(Word{1} << (bit % 64))) | (value << (bit % 64));
  }
  return key;
}

StartClasses::StartClasses(const Space& space) {
  if (space.facet<SymmetryFacet>() == nullptr || space.goals().size() != space.key_words()) return;
  const Symmetries offered = space.facet<SymmetryFacet>()->symmetries();
  layout_ = offered.layout;
  const Cells goal = cells_in(layout_, space.goals());
  for (const Symmetry& candidate : offered.candidates) {
    if (auto map = fitted(candidate, offered.roles, goal, goal)) maps_.push_back(std::move(*map));
  }
}

std::vector<Word> StartClasses::class_of(const Key& start) const {
  if (maps_.empty()) return start;
  const Cells cells = cells_in(layout_, start);
  Cells least = cells;
  for (const CellMap& map : maps_) least = std::min(least, image_of(cells, map));
  return {least.begin(), least.end()};
}

LevelSymmetries find_symmetries(const Space& space) {
  const Symmetries offered = space.facet<SymmetryFacet>()->symmetries();
  const Cells start = cells_in(offered.layout, space.start());
  const Cells goal = cells_in(offered.layout, space.goals());
  std::vector<CellMap> fixing;
  std::optional<CellMap> swapping;
  std::optional<CellMap> one_way;
  for (const Symmetry& candidate : offered.candidates) {
    if (const auto map = fitted(candidate, offered.roles, start, start)) {
      if (image_of(goal, *map) == goal) fixing.push_back(*map);
    }
    if (swapping) continue;
    if (const auto map = fitted(candidate, offered.roles, start, goal)) {
      (image_of(goal, *map) == start ? swapping : one_way) = map;
    }
  }
  const CellMap unit{identity(start.size()), identity(offered.roles.size())};
  std::set<CellMap> group = generated_by(fixing, unit);
  group.erase(unit);

  // Conjugating by a swap keeps the maps that fix both ends, and so keeps classes. A map that goes
  // only one way may not, unless there are no classes to keep.
  LevelSymmetries found{offered.layout, {group.begin(), group.end()}, swapping};
  if (!swapping && group.empty()) found.reflection = one_way;
  if (!space.abilities().has(Ability::undoable)) found.reflection.reset();
  return found;
}

}  // namespace parproof::detail
