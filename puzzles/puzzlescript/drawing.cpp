#include "drawing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "characters.hpp"
#include "source.hpp"

namespace parproof::puzzlescript {
namespace {

/// Finds the characters of the legend for what cells hold.
class Legend {
 public:
  explicit Legend(const Game& game) : game_(game) {
    for (const Glyph& glyph : game.glyphs) {
      Objects objects = glyph.objects;
      std::ranges::sort(objects, {}, [&](int object) { return game.layer_of(object); });
      characters_.try_emplace(std::move(objects), glyph.written);
    }
  }

  /// Empty if there is none. A character may leave out `ground`, as the background is filled in.
  [[nodiscard]] std::string exact(Objects objects, std::optional<int> ground) const {
    if (!characters_.contains(objects) && ground) std::erase(objects, *ground);
    return characters_.contains(objects) ? characters_.at(objects) : "";
  }

  /// Failing an exact one, the character that shows most of the objects, the highest first.
  [[nodiscard]] std::string nearest(const Objects& objects) const {
    if (objects.empty()) return " ";
    std::pair<std::vector<bool>, std::string> best;
    for (const auto& [shown, character] : characters_) {
      const auto is_there = [&](int object) { return contains(objects, object); };
      if (!std::ranges::all_of(shown, is_there)) continue;
      std::vector<bool> shows;
      for (const int object : objects | std::views::reverse)
        shows.push_back(contains(shown, object));
      if (shows > best.first) best = {shows, character};
    }
    const bool shows_only_ground = std::ranges::count(best.first, true) == 1 && best.first.back();
    if (!best.second.empty() && (objects.size() == 1 || !shows_only_ground)) return best.second;
    return std::string(characters_of(game_.objects[objects.back()].name)[0]);
  }

  /// A character that the legend lacks, from now on for these objects.
  std::string add(const Objects& objects) {
    while (contains(game_.glyphs | std::views::transform(&Glyph::character),
                    character_for(++last_added_))) {
    }
    return characters_[objects] = character_for(last_added_);
  }

 private:
  const Game& game_;
  std::map<Objects, std::string> characters_;
  /// Ideographs are many, and have no case.
  char32_t last_added_ = 0x4E00;
};

std::vector<std::string> names_of(const Game& game, const Objects& objects) {
  std::vector<std::string> names;
  for (const int object : objects) names.push_back(game.objects[object].name);
  std::ranges::sort(names);
  return names;
}

/// The object that would fill the background of this scene, were it a level.
std::optional<int> ground_of(const Game& game, const Scene& scene) {
  std::optional<int> ground;
  for (const int object : scene.cells | std::views::join) {
    if (game.layer_of(object) != game.layer_of(game.background)) continue;
    if (ground && ground != object) return {};
    ground = object;
  }
  return ground == game.background ? ground : std::nullopt;
}

Tile tile_of(const Game& game, const Objects& objects, std::string label) {
  Tile tile{.label = std::move(label)};
  tile.sprite.assign(Object().sprite.size(), game.backdrop);
  // A terminal has one colour for a cell: the first of the highest object that is seen.
  tile.fill = game.backdrop;
  for (const int object : objects) {
    const auto& sprite = game.objects[object].sprite;
    for (std::size_t pixel = sprite.size(); pixel-- > 0;) {
      if (sprite[pixel]) tile.fill = tile.sprite[pixel] = *sprite[pixel];
    }
  }
  return tile;
}

std::string joined_sections(const Game& game, bool runs_rules_on_start,
                            std::string_view legend_entries, std::string_view rows) {
  std::string text = game.definitions[0];
  if (runs_rules_on_start) text += fmt::format("{}\n", start_switch);
  for (std::size_t index = 1; index < game.definitions.size(); ++index) {
    const auto section = static_cast<Section>(index);
    text += fmt::format("\n{}\n\n{}{}", heading_of(section), game.definitions[index],
                        section == Section::legend ? legend_entries : "");
  }
  return fmt::format("{}\n{}\n\n{}", text, heading_of(Section::levels), rows);
}

}  // namespace

Scene scene_of(const Game& game, const Grid& grid, const Placement& placement) {
  Scene scene{grid.width, std::vector<Objects>(grid.cells())};
  for (const int object : game.layers | std::views::join) {
    placement[object].each([&](int cell) {
      scene.cells[cell % grid.height * grid.width + cell / grid.height].push_back(object);
    });
  }
  return scene;
}

Scene scene_of(const Stage& stage, const Word* key) {
  std::vector<Word> board = stage.planes.written();
  stage.keys.follow_key(stage.keys.written().data(), key, &board[stage.planes.first_varying()]);
  Placement placement;
  for (int object = 0; object < std::ssize(stage.game->objects); ++object)
    placement.emplace_back(std::span(board).subspan(stage.planes.of(object), stage.grid.words()));
  return scene_of(*stage.game, stage.grid, placement);
}

Picture draw(const Game& game, const Scene& scene) {
  const Legend legend(game);
  std::map<Objects, Tile> tiles;
  Picture picture{.columns = scene.columns};
  for (const Objects& objects : scene.cells) {
    if (!tiles.contains(objects)) tiles[objects] = tile_of(game, objects, legend.nearest(objects));
    picture.tiles.push_back(tiles[objects]);
    picture.objects.push_back(names_of(game, objects));
  }
  return picture;
}

std::string scene_text(const Game& game, const Scene& scene) {
  const Legend legend(game);
  const std::optional<int> ground = ground_of(game, scene);
  std::string text;
  for (std::size_t place = 0; const Objects& objects : scene.cells) {
    if (place != 0) text += place % scene.columns == 0 ? '/' : ' ';
    ++place;
    const std::string character =
        ground && !contains(objects, *ground) ? "" : legend.exact(objects, ground);
    text += character.empty() || character == "/"
                ? fmt::format("({})", fmt::join(names_of(game, objects), "+"))
                : character;
  }
  return text;
}

std::string source_text(const Game& game, const Layout& layout) {
  return joined_sections(game, game.runs_rules_on_start, "", layout.rows);
}

std::string source_text(const Game& game, const Scene& scene, bool runs_rules_on_start) {
  Legend legend(game);
  const std::optional<int> ground = ground_of(game, scene);
  std::string entries;
  std::string rows;
  for (std::size_t place = 0; const Objects& held : scene.cells) {
    // No level can have a cell with nothing in it.
    const Objects objects = held.empty() ? Objects{game.background} : held;
    std::string character = legend.exact(objects, ground);
    if (character.empty()) {
      character = legend.add(objects);
      entries += fmt::format("{} = {}\n", character, fmt::join(names_of(game, objects), " and "));
    }
    rows += character + (++place % scene.columns == 0 ? "\n" : "");
  }
  return joined_sections(game, runs_rules_on_start, entries, rows);
}

Briefing brief(const Game& game) {
  std::vector<std::string_view> conditions =
      split_at(game.definitions[static_cast<std::size_t>(Section::win_conditions)], '\n');
  std::erase(conditions, "");
  if (conditions.empty()) return {.goal = "Set off a rule that wins the level."};
  return {.goal = fmt::format("The level is won when this holds: {}.",
                              fmt::join(conditions, ", and "))};
}

}  // namespace parproof::puzzlescript
