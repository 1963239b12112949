#include "parproof/adapter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "exported_page.hpp"
#include "game_file.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/make_position.hpp"
#include "puzzle.hpp"
#include "sample.hpp"
#include "source.hpp"

namespace parproof::puzzlescript {
namespace {

/// What the compiled rules of a level take for each of its cells, in bitboards or so.
std::size_t size_of_a_cell(const Game& game) {
  std::size_t runs = 0;
  for (const Group& group : game.phases | std::views::join) {
    for (const Rule& rule : group.rules)
      runs += std::ranges::distance(rule.brackets | std::views::join);
  }
  return game.objects.size() + runs / word_bits;
}

std::string fingerprint_of(const Game& game, const Layout& layout) {
  std::string cells;
  for (const CellSet& places : placement_of(game, layout))
    cells += places.any() ? fmt::format("{:x};", fmt::join(places.words(), " ")) : ";";
  return fmt::format("{} {}x{} {}", game.digest, layout.width, layout.height,
                     detail::digest_of(cells));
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
    const auto game = std::make_shared<const Game>(read_game(text));
    const std::size_t cell_size = size_of_a_cell(*game);
    std::vector<Level> levels;
    for (const Layout& layout : game->levels) {
      if (cell_size * layout.width * layout.height > most_level_size) {
        throw InputError(
            layout.line,
            fmt::format("with so many objects and rules, a level may have at most {} cells",
                        most_level_size / cell_size));
      }
      levels.push_back({
          .line = layout.line,
          .rules = fmt::format("{:.80}{}level {} at line {}, {}x{}", game->title,
                               game->title.empty() ? "" : ", ", levels.size() + 1, layout.line,
                               layout.width, layout.height),
          .fingerprint = fingerprint_of(*game, layout),
          .remarks = game->remarks,
          .start = [game, &layout,
                    seed =
                        settings.seed] { return make_position(ScriptPuzzle(game, layout, seed)); },
      });
    }
    return levels;
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    return sample_game(random);
  }

  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override {
    return shuffled_level(read_game(variation.level), variation.symmetric, random);
  }

 private:
  AdapterInfo info_{
      .name = "puzzlescript",
      .summary = "Any PuzzleScript game, from its source or its exported page",
      .example_move = "R",
      .abilities = ScriptPuzzle::abilities,
      .heuristics = {{"conditions",
                      "how far the pieces of the win conditions are from their places"}},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<ScriptAdapter>(); }

}  // namespace parproof::puzzlescript
