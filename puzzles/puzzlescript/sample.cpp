#include "sample.hpp"

#include <fmt/format.h>

#include "drawing.hpp"

namespace parproof::puzzlescript {

std::string sample_game(Random& random) {
  constexpr std::array<std::string_view, 4> extras = {
      "", "[ < player | box ] -> [ < player | < box ]",
      "[ action player | box ] -> [ box | player ]",
      "[ > box | stationary box ] -> [ > box | > box ]"};
  std::string cells = "pbo#........";
  random.shuffle(cells);
  return fmt::format(
      "objects\n\nbackground .\nblack\n\nplayer p\nwhite\n\nbox b\norange\n\nspot o\nblue\n\nwall "
      "#\ngrey\n\n"
      "legend\nsounds\ncollisionlayers\nbackground\nspot\nplayer, box, wall\n"
      "rules\n[ > player | box ] -> [ > player | > box ]\n{}\n"
      "winconditions\nall spot on box\nlevels\n{}\n{}\n{}\n",
      random.pick(extras), cells.substr(0, 4), cells.substr(4, 4), cells.substr(8));
}

std::string shuffled_level(const Game& game, bool symmetric, Random& random) {
  const Layout& layout = game.levels.front();
  Scene scene = scene_of(game, {layout.width, layout.height}, placement_of(game, layout));
  const auto inside = [&](int size) {
    return size > 2 ? random.between(1, size - 2) : random.between(0, size - 1);
  };
  const std::array columns = {inside(layout.width), inside(layout.width)};
  const std::array rows = {inside(layout.height), inside(layout.height)};
  const auto cell = [&](int which, bool mirrored) -> Objects& {
    return scene.cells[rows[which] * layout.width +
                       (mirrored ? layout.width - 1 - columns[which] : columns[which])];
  };
  std::swap(cell(0, false), cell(1, false));
  if (symmetric) std::swap(cell(0, true), cell(1, true));
  return source_text(game, scene, game.runs_rules_on_start);
}

}  // namespace parproof::puzzlescript
