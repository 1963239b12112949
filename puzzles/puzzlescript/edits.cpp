#include "edits.hpp"

#include <fmt/format.h>

#include <memory>
#include <set>

#include "drawing.hpp"
#include "exported_page.hpp"
#include "game_file.hpp"
#include "source.hpp"

namespace parproof::puzzlescript {
namespace {

struct Original {
  Game game;
  Layout layout;
  Scene scene;
  /// The lines of the section RULES.
  std::vector<std::string> rules;
};

/// If the rule began a group, the next one now does, and chooses at random if that did.
std::string without_rule(const Original& original, std::size_t place) {
  std::vector<std::string> rules = original.rules;
  const std::string rule = std::exchange(rules[place], "");
  if (place + 1 < rules.size() && rules[place + 1].starts_with('+') && !rule.starts_with('+')) {
    const bool is_random =
        contains(split_words(std::string_view(rule).substr(0, rule.find('['))), "random");
    rules[place + 1].replace(0, 1, is_random ? "random " : "");
  }
  Game game = original.game;
  std::string& section = game.definitions[static_cast<std::size_t>(Section::rules)];
  section.clear();
  for (const std::string& line : rules) section += line.empty() ? "" : line + '\n';
  return source_text(game, original.layout);
}

std::string with_cell(const Original& original, std::size_t place, int object, bool is_there) {
  const Game& game = original.game;
  Scene scene = original.scene;
  Objects& cell = scene.cells[place];
  std::erase(cell, object);
  if (is_there) cell.push_back(object);
  std::ranges::sort(cell, {}, [&](int each) { return game.layer_of(each); });
  return source_text(game, scene, game.runs_rules_on_start);
}

void add_object_edits(const std::shared_ptr<const Original>& original,
                      std::vector<LevelEdit>& edits) {
  const Game& game = original->game;
  const Scene& scene = original->scene;
  std::set<int> pieces;
  for (const Objects& cell : scene.cells) pieces.insert(cell.begin(), cell.end());
  std::erase_if(
      pieces, [&](int object) { return game.layer_of(object) == game.layer_of(game.background); });
  for (std::size_t place = 0; place < scene.cells.size(); ++place) {
    const Objects& cell = scene.cells[place];
    for (const int object : pieces) {
      const bool adds = !contains(cell, object);
      const auto shares_layer = [&](int other) {
        return game.layer_of(other) == game.layer_of(object);
      };
      if (adds &&
          (std::ranges::any_of(cell, shares_layer) || contains(game.player.members, object)))
        continue;
      edits.push_back(
          {LevelEdit::Kind::piece,
           fmt::format("{} {} in row {}, column {}", adds ? "with one more" : "without the",
                       game.objects[object].name, (place / scene.columns) + 1,
                       (place % scene.columns) + 1),
           [=] { return with_cell(*original, place, object, adds); }, adds});
    }
  }
}

}  // namespace

std::vector<LevelEdit> edits_of(const Text& text, const Level& level) {
  const Text plain = is_page(text) ? Text(source_in_page(text.bytes())) : text;
  const auto original = std::make_shared<Original>(Original{read_game(plain), {}, {}, {}});
  Game& game = original->game;
  original->layout = *std::ranges::find(game.levels, level.line, &Layout::line);
  game.levels.clear();
  const Layout& layout = original->layout;
  original->scene = scene_of(game, {layout.width, layout.height}, placement_of(game, layout));

  std::vector<LevelEdit> edits;
  Diagnostics diagnostics;
  const Source source(plain, diagnostics);
  for (const SourceLine& line : source.lines(Section::rules)) {
    if (line.text.empty()) continue;
    const std::size_t place = original->rules.size();
    original->rules.push_back(line.text);
    if (line.text == "startloop" || line.text == "endloop") continue;
    edits.push_back(
        {.kind = LevelEdit::Kind::rule,
         .description = fmt::format("without the rule on line {}: {}", line.number, line.raw),
         .level_text = [original, place] { return without_rule(*original, place); },
         .shared = true});
  }
  add_object_edits(original, edits);
  return edits;
}

}  // namespace parproof::puzzlescript
