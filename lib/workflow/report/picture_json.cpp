#include "report/picture_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace parproof::workflow {
namespace {

std::string colour_text(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

Json tile_json(const Tile& tile) {
  constexpr std::array shapes = {"square", "diamond", "triangle-left", "triangle-right", "die"};
  constexpr std::array marks = {"horizontal-arrow", "vertical-arrow", "bolt", "lock", "star"};
  Json object = Json::object(
      {{"label", tile.label}, {"shape", shapes.at(static_cast<std::size_t>(tile.shape))}});
  for (const auto& [name, colour] :
       {std::pair("fill", tile.fill), std::pair("ground", tile.ground)}) {
    if (colour) object.set(name, colour_text(*colour));
  }
  for (const auto& [name, holds] :
       {std::pair("highlighted", tile.highlighted), std::pair("right", tile.joined_right),
        std::pair("down", tile.joined_down)}) {
    if (holds) object.set(name, true);
  }
  if (tile.pips != 0) object.set("pips", tile.pips);
  Json names = Json::array();
  for (const Mark mark : tile.marks) names.add(marks.at(static_cast<std::size_t>(mark)));
  if (!tile.marks.empty()) object.set("marks", std::move(names));
  Json pixels = Json::array();
  for (const Colour pixel : tile.sprite) pixels.add(colour_text(pixel));
  if (!tile.sprite.empty()) object.set("sprite", std::move(pixels));
  return object;
}

}  // namespace

Json PictureSet::frame(const Picture& picture) {
  Json numbers = Json::array();
  for (const Tile& tile : picture.tiles) {
    auto& namesakes = known_[tile.label];
    const auto known = std::ranges::find(namesakes, tile, &std::pair<Tile, std::size_t>::first);
    numbers.add(known != namesakes.end() ? known->second : tiles_.items().size());
    if (known != namesakes.end()) continue;
    namesakes.emplace_back(tile, tiles_.items().size());
    tiles_.add(tile_json(tile));
  }
  Json object = Json::object({{"columns", picture.columns}});
  object.set("tiles", std::move(numbers));
  if (picture.framed) object.set("framed", true);
  if (!picture.caption.empty()) object.set("caption", picture.caption);
  if (picture.edges) {
    if (graphs_.items().empty() || *picture.edges != last_edges_) {
      last_edges_ = *picture.edges;
      Json edges = Json::array();
      for (const auto& [one, other] : last_edges_) edges.add(std::vector{one, other});
      graphs_.add(std::move(edges));
    }
    object.set("graph", graphs_.items().size() - 1);
  }
  return object;
}

Json briefing_json(const Briefing& briefing, PictureSet& pictures) {
  Json key = Json::array();
  for (const auto& [colour, meaning] : briefing.key)
    key.add(std::vector{colour_text(colour), meaning});
  return Json::object({{"goal", briefing.goal},
                       {"target", briefing.target ? pictures.frame(*briefing.target) : Json()},
                       {"rules", briefing.rules},
                       {"key", key}});
}

}  // namespace parproof::workflow
