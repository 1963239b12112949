#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/errors.hpp"
#include "parproof/position.hpp"
#include "parproof/random.hpp"
#include "parproof/result.hpp"
#include "parproof/text.hpp"

namespace parproof {

class Race;

/// A solution that a level's file records. Nothing is believed before it is replayed.
struct Note {
  int line = 0;
  std::vector<std::string> moves{};
  /// False for moves mentioned in prose, which are not at fault if they solve nothing.
  bool claims_to_solve = true;
};

/// Something odd about a level that can be read all the same. `verify` gives it as a warning, and
/// every command gives one with the code `ambiguous`.
struct Remark {
  std::string code;
  int line = 0;
  std::string message;
  /// The cell that it is about, if any, as in `2,8`.
  std::string cell{};
};

/// The number of moves, or the cost, that a level's own file allows.
struct MoveLimit {
  int moves = 0;
  int line = 0;
};

struct Level {
  /// What the file itself calls the level, if anything.
  std::string id{};
  int line = 1;
  /// In a file of many levels, what is wrong with this one. The members below are then unset.
  std::optional<InputError> error{};

  /// One line for people.
  std::string rules{};
  /// Equal for two levels exactly when their rules, start and goal are, options included.
  std::string fingerprint{};
  Objective objective = Objective::fewest_moves;
  std::optional<MoveLimit> move_limit{};
  std::vector<Note> notes{};
  std::vector<Remark> remarks{};
  std::function<std::unique_ptr<Position>()> start{};
  /// Set if chance makes every move; see <parproof/race.hpp>.
  std::shared_ptr<const Race> race{};
};

/// A file's levels, each of which is read only when it is asked for. Places count from 0.
struct LevelIndex {
  std::size_t count = 0;
  /// Gives a bad level its `error`.
  std::function<Level(std::size_t place)> level{};
  /// Only the level's `id`. Unset if levels have none.
  std::function<std::string(std::size_t place)> id{};

  [[nodiscard]] std::vector<Level> read_all() const;
};

/// For levels that have been read already.
LevelIndex index_of_levels(std::vector<Level> levels);

/// What was read from a picture of a level.
struct Transcript {
  /// A level file.
  std::string text;
  /// What may have been misread, with lines of that file.
  std::vector<Remark> doubts{};
};

/// The user's choices that bear on reading a level.
struct Settings {
  /// Only those that the adapter lists. It throws `UsageError` for a value that it cannot take.
  std::map<std::string, std::string> options{};
  /// One that the adapter lists, or empty for its default.
  std::string heuristic{};
  std::uint64_t seed = 0;
};

/// What `Adapter::variant` works from. The texts come from `Position::level_text`.
struct Variation {
  /// The level to change, and the one that the changes began from.
  Text level;
  Text model;
  Settings settings;
  /// Whether the start should look symmetric.
  bool symmetric = false;
  /// The move limit to write, where the format has one.
  std::optional<int> par{};
};

/// One small change to a level, for `audit`.
struct LevelEdit {
  enum class Kind : std::uint8_t { piece, rule };

  Kind kind = Kind::piece;
  /// In a designer's words, as in `without the box at row 2, column 5`.
  std::string description;
  /// Makes a file with the edited level alone. It must not refer to the arguments of `edits`.
  std::function<std::string()> level_text;
  /// For an edit that takes nothing away. Only `audit --harder` tries those.
  bool adds = false;
  /// For a rule that all levels of the file have, under the same description.
  bool shared = false;
};

struct Choice {
  std::string_view name;
  std::string_view help;
};

struct AdapterInfo {
  std::string_view name;
  std::string_view summary;
  /// A move, for help and messages.
  std::string_view example_move;
  /// Those that some level has.
  Abilities abilities{};
  /// Whether a real game reads the packs, and drops lines with other separators or longer names.
  bool game_splits_packs_at_blanks = false;
  /// Files with these endings, in lower case, are this puzzle's levels wherever they are.
  std::vector<std::string_view> extensions{};
  /// Files with these are its levels under a folder `levels`, unless their header says otherwise.
  std::vector<std::string_view> extensions_under_levels{};
  /// The first is the default.
  std::vector<Choice> heuristics{};
  /// The keys of `--set`.
  std::vector<Choice> options{};
  /// The kinds that `Race::dealt` takes. For a built-in puzzle, each is an option of `generate`.
  std::vector<std::string_view> race_features{};
  /// Whether its levels must be searched one at a time, as when the rules use global variables.
  bool single_threaded = false;
  /// Files with these endings are its levels when they are named, but not when found in a folder.
  std::vector<std::string_view> extensions_when_named{};
  /// Those of `heuristics` that make no difference to `end_bounds`.
  std::vector<std::string_view> one_ended_heuristics{};
  /// The moves of the arrow keys in `play`: up, down, right and left.
  std::vector<std::string_view> arrow_moves{};
  /// Whether a blank line means something, such as the end of a board.
  bool blank_lines_matter = false;
  /// False where the rules may change while a level's fingerprint and the build do not.
  bool cacheable = true;
};

/// For a format that may keep rules and levels in separate files. A `definition` that is named
/// beside a file that needs one becomes that file's option `definition`.
enum class FileRole : std::uint8_t { complete, definition, needs_definition };

enum class Recognition : std::uint8_t {
  no,
  when_named,  ///< Too little to go on for a file that was merely found in a folder.
  yes,
};

/// A puzzle's file format. Its functions may be called from several threads at once.
class Adapter {
 public:
  virtual ~Adapter() = default;

  [[nodiscard]] virtual const AdapterInfo& info() const = 0;

  /// Judges by the first few thousand bytes. A level with a slip in it should still be recognised,
  /// so that `read` can name the slip.
  [[nodiscard]] virtual Recognition recognise(const Text& head) const = 0;

  /// At least one level. Throws `InputError` when the file as a whole is bad.
  [[nodiscard]] virtual std::vector<Level> read(const Text& text,
                                                const Settings& settings) const = 0;

  /// A level file small enough for any algorithm. The conformance suite runs on these.
  [[nodiscard]] virtual std::string sample_level(Random& random) const = 0;

  /// Reads a picture, which `recognise` has taken by its first bytes; nothing for a file that is
  /// not one. Throws `InputError` for a picture that shows no level.
  [[nodiscard]] virtual std::optional<Transcript> transcribe(std::string_view /*bytes*/) const {
    return std::nullopt;
  }

  /// For `generate`, where goals are not known: a level file with a small random change to the
  /// start. Nothing if the puzzle has no such changes.
  [[nodiscard]] virtual std::optional<std::string> variant(const Variation& /*variation*/,
                                                           Random& /*random*/) const {
    return std::nullopt;
  }

  /// The file's bytes with a solution added to a level's notes; nothing if the format has none.
  [[nodiscard]] virtual std::optional<std::string> with_note(
      const Text& /*text*/, const Level& /*level*/, std::span<const std::string> /*moves*/) const {
    return std::nullopt;
  }

  /// The levels of `read`. Override it where a file may hold thousands, so that they need not all
  /// be read, or held at once. The index must not refer to the arguments.
  [[nodiscard]] virtual LevelIndex index(const Text& text, const Settings& settings) const {
    return index_of_levels(read(text, settings));
  }

  [[nodiscard]] virtual FileRole role_of(const Text& /*text*/) const { return FileRole::complete; }

  /// The moves in a word that a user has typed, where the notation writes moves with no gap.
  [[nodiscard]] virtual std::vector<std::string> moves_in(std::string_view word) const {
    return {std::string(word)};
  }

  /// Each way to take one piece from a level of this file, or to switch off one of its rules.
  [[nodiscard]] virtual std::vector<LevelEdit> edits(const Text& /*text*/, const Level& /*level*/,
                                                     const Settings& /*settings*/) const {
    return {};
  }
};

/// The lines below a header that is this word alone, or all when there is none, without the
/// comments that `#` and `//` begin.
std::vector<Line> lines_below_header(const Text& text, std::string_view word);

/// For a file with one level a line. An `InputError` from `read` becomes that level's `error`.
/// Throws one itself for no lines, or too many.
std::vector<Level> read_each(std::span<const Line> lines,
                             const std::function<Level(const Line&)>& read);

/// The same as an index, which keeps the text and the functions. `id` is for lines that name their
/// level.
LevelIndex index_each(const Text& text, std::vector<Line> lines,
                      std::function<Level(const Line&)> read,
                      std::function<std::string(const Line&)> id = {});

using Adapters = std::vector<std::unique_ptr<Adapter>>;

/// The adapters that come with the library.
Adapters built_in_adapters();

}  // namespace parproof
