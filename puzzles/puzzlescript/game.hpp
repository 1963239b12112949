#pragma once

// A game as its source defines it, with the rules expanded. Nothing here depends on a level.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parproof/adapter.hpp"

namespace parproof::puzzlescript {

constexpr int most_objects = 2000;
constexpr int most_layers = 500;
constexpr int most_level_cells = 65'536;
constexpr int most_file_cells = 4'000'000;
constexpr int most_rules = 100'000;
/// Cells and names together, over all expanded rules.
constexpr int most_rule_terms = 4'000'000;
/// A level's cells times the objects, and times a 64th of the brackets.
constexpr int most_level_size = 16'000'000;

/// Objects and layers are known by their numbers.
using Objects = std::vector<int>;
using Layers = std::vector<int>;

/// The first four are directions. A tick is an input, but never a movement.
enum class Movement : std::uint8_t { up, down, left, right, action, tick };

inline constexpr std::array directions = {Movement::up, Movement::down, Movement::left,
                                          Movement::right};
inline constexpr std::array movements = {Movement::up, Movement::down, Movement::left,
                                         Movement::right, Movement::action};

constexpr int index_of(Movement movement) { return static_cast<int>(movement); }

struct Object {
  static constexpr int sprite_side = 5;
  static constexpr int no_layer = -1;

  std::string name;
  int line = 0;
  int layer = no_layer;
  /// Row by row; none where it is transparent.
  std::array<std::optional<Colour>, std::size_t{sprite_side} * sprite_side> sprite{};
};

/// What a name stands for.
struct Meaning {
  enum class Kind : std::uint8_t { object, property, aggregate };

  Kind kind = Kind::object;
  /// In the legend's order.
  Objects members{};
};

/// A movement belongs to a cell's layer, not to the object there.
struct Motion {
  int layer = 0;
  Movement movement = Movement::up;

  bool operator==(const Motion&) const = default;
};

/// One cell of a rule: what it demands, and then what it writes, in this order.
struct RuleCell {
  Objects present;
  Objects absent;
  /// One of each list must be present. The objects of a list share a layer.
  std::vector<Objects> any;
  std::vector<Motion> moving;
  Layers stationary;

  Layers emptied;
  Objects removed;
  Objects added;
  /// Any movement is taken from these, and a rigid rule marks them.
  Layers stopped;
  std::vector<Motion> spent;
  std::vector<Motion> started;
  /// One of these is drawn and added.
  Objects random_objects;
  Layers random_movements;
};

/// Cells that are next to one another.
using Run = std::vector<RuleCell>;

/// One to three runs, with an ellipsis between each and the next.
using Bracket = std::vector<Run>;

/// Those that bear on play, as bits.
enum Command : std::uint8_t {
  again = 1,
  cancel = 2,
  checkpoint = 4,
  message = 8,
  restart = 16,
  win = 32,
};

/// One variant of a line of the source.
struct Rule {
  int line = 0;
  Movement direction = Movement::down;
  std::vector<Bracket> brackets{};
  unsigned commands = 0;
  bool rigid = false;
  /// Only the first of a group counts.
  bool random = false;
};

struct Group {
  std::vector<Rule> rules{};
  /// In the last group of a loop, the number of its first.
  std::optional<std::size_t> loop_start{};
};

/// The ordinary rules, or the late ones.
using Phase = std::vector<Group>;

struct WinCondition {
  enum class Quantifier : std::uint8_t { no, some, all };

  int line = 0;
  Quantifier quantifier = Quantifier::some;
  Meaning subject{};
  /// What follows `on`.
  std::optional<Meaning> place{};
};

/// A character that a level may hold.
struct Glyph {
  /// In lower case, and as its definition writes it.
  std::string character;
  std::string written;
  Objects objects;
};

/// A level as it is written.
struct Layout {
  int line = 0;
  int width = 0;
  int height = 0;
  /// Column by column, as numbers in `Game::glyphs`. The cells after a fault are left out, and stay
  /// empty.
  std::vector<int> glyphs{};
  /// Its lines, without comments.
  std::string rows{};
};

struct Game {
  std::string title;
  Colour backdrop;
  bool has_action = true;
  bool requires_player_movement = false;
  bool runs_rules_on_start = false;

  std::vector<Object> objects;
  std::vector<Objects> layers;
  std::vector<Glyph> glyphs;
  Meaning player;
  /// The object that fills a level which has nothing on its layer.
  int background = 0;

  std::array<Phase, 2> phases;
  std::vector<WinCondition> win_conditions;
  std::vector<Layout> levels;

  /// Why no level of this game can be proved; empty if nothing stands in the way.
  std::string caveat;
  std::vector<Remark> remarks;
  /// The sections before the levels, without comments and `run_rules_on_level_start`.
  std::array<std::string, 7> definitions;
  /// Equal for games that play alike, levels apart.
  std::string digest;

  [[nodiscard]] int layer_of(int object) const { return objects[object].layer; }
};

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  return std::ranges::find(range, value) != std::ranges::end(range);
}

}  // namespace parproof::puzzlescript
