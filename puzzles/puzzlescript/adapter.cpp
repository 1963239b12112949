#include "parproof/adapter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "edits.hpp"
#include "exported_page.hpp"
#include "game_file.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/make_position.hpp"
#include "puzzle.hpp"
#include "sample.hpp"
#include "source.hpp"

namespace parproof::puzzlescript {
namespace {

/// A compiled level has a table for each cell and object, and a bitboard for each run of a rule.
void check_level_sizes(const Game& game) {
  std::size_t runs = 0;
  for (const Group& group : game.phases | std::views::join) {
    for (const Rule& rule : group.rules)
      runs += std::ranges::distance(rule.brackets | std::views::join);
  }
  const std::size_t most_cells = most_level_size / (game.objects.size() + runs / word_bits);
  for (const Layout& layout : game.levels) {
    if (std::cmp_less_equal(layout.width * layout.height, most_cells)) continue;
    throw InputError(
        layout.line,
        fmt::format("with so many objects and rules, a level may have at most {} cells",
                    most_cells));
  }
}

std::string fingerprint_of(const Game& game, const Layout& layout) {
  std::string cells;
  for (const CellSet& places : placement_of(game, layout))
    cells += places.any() ? fmt::format("{:x};", fmt::join(places.words(), " ")) : ";";
  return fmt::format("{} {}x{} {}", game.digest, layout.width, layout.height,
                     detail::digest_of(cells));
}

Level level_at(const std::shared_ptr<const Game>& game, std::size_t place,
               const Settings& settings) {
  const Layout& layout = game->levels[place];
  return {
      .line = layout.line,
      .rules = fmt::format("{:.80}{}level {} at line {}, {}x{}", game->title,
                           game->title.empty() ? "" : ", ", place + 1, layout.line, layout.width,
                           layout.height),
      .fingerprint = fingerprint_of(*game, layout),
      .remarks = game->remarks,
      .start = [game, &layout,
                settings] { return make_position(ScriptPuzzle(game, layout, settings)); },
  };
}

class ScriptAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    // A page that lies beside its source would only repeat it.
    if (is_page(head)) return Recognition::when_named;
    const bool has_objects = has_heading(head, Section::objects);
    const bool has_setting = std::ranges::any_of(head.lines(), [](const Line& line) {
      return same_word(line.text.substr(0, 6), "title ") ||
             same_word(line.text.substr(0, 7), "author ");
    });
    const bool is_cut = head.bytes().size() == Text::glimpse_bytes;
    if (has_objects && (is_cut || has_heading(head, Section::collision_layers)))
      return Recognition::yes;
    const bool has_long_prelude =
        is_cut && !head.lines().empty() && (has_setting || head.lines()[0].text.starts_with('('));
    return has_objects || has_long_prelude ? Recognition::when_named : Recognition::no;
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return index(text, settings).read_all();
  }

  [[nodiscard]] LevelIndex index(const Text& text, const Settings& settings) const override {
    const auto game = std::make_shared<const Game>(read_game(text));
    check_level_sizes(*game);
    return {game->levels.size(),
            [game, settings](std::size_t place) { return level_at(game, place, settings); }};
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    return sample_game(random);
  }

  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override {
    return shuffled_level(read_game(variation.level), variation.symmetric, random);
  }

  [[nodiscard]] std::vector<std::string> moves_in(std::string_view word) const override {
    if (word.empty() || word.find_first_not_of("ULDRXuldrx") != std::string_view::npos)
      return {std::string(word)};
    std::vector<std::string> moves;
    for (const char letter : word) moves.emplace_back(1, letter);
    return moves;
  }

  [[nodiscard]] std::vector<LevelEdit> edits(const Text& text, const Level& level,
                                             const Settings& /*settings*/) const override {
    return edits_of(text, level);
  }

 private:
  AdapterInfo info_{
      .name = "puzzlescript",
      .summary = "Any PuzzleScript game, from its source or its exported page",
      .example_move = "R",
      .abilities = ScriptPuzzle::abilities,
      .heuristics = {{"none", "breadth-first search on all threads, without known dead ends"},
                     {"distance", "A*, by how far the pieces of the win conditions have to go"}},
      .arrow_moves = {"U", "D", "R", "L"},
      .blank_lines_matter = true,
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<ScriptAdapter>(); }

}  // namespace parproof::puzzlescript
