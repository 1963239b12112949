#pragma once

#include <optional>
#include <vector>

#include "parproof/detail/facets/symmetry.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail {

/// Carries each cell to another place, and gives each kind another name.
struct CellMap {
  Cells places;
  Cells kinds;

  auto operator<=>(const CellMap&) const = default;

  [[nodiscard]] CellMap inverted() const;
};

/// One key at a time. Searches use `Canonicaliser`.
Key image_of(Key key, const CellLayout& layout, const CellMap& map);

/// Those of a puzzle's candidate maps that suit one level. Each keeps the rules, so it takes any
/// sequence of moves to one of the same length.
struct LevelSymmetries {
  CellLayout layout;
  /// The whole group of maps that fix the start and the goal, but for the identity.
  std::vector<CellMap> fixing;
  /// Takes the start to the goal, and states of one class to states of one class. The states at
  /// each distance from the goal are then the images of those at that distance from the start.
  std::optional<CellMap> reflection;
};

/// For a symmetric level with one goal.
LevelSymmetries find_symmetries(const Space& space);

/// Tells which starts of a reversible level make the same level: those that a symmetry of its
/// rules and its goal takes to one another.
class StartClasses {
 public:
  explicit StartClasses(const Space& space);

  /// Equal for two starts exactly when they are in one class.
  [[nodiscard]] std::vector<Word> class_of(const Key& start) const;

 private:
  CellLayout layout_;
  std::vector<CellMap> maps_;
};

}  // namespace parproof::detail
