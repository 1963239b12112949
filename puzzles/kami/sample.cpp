#include "sample.hpp"

#include <fmt/format.h>

namespace parproof::kami {

std::string sample_file(Game game, Random& random) {
  const bool is_kami = game == Game::kami;
  const auto form = static_cast<Form>(random.below(3));
  const std::string_view palette =
      std::string_view("RGBY").substr(0, random.between(2, is_kami ? 3 : 4));
  std::string text = fmt::format("{} {}\n", name_of(game), name_of(form));
  if (form == Form::graph) {
    for (int region = 0, count = random.between(4, is_kami ? 7 : 14); region < count; ++region) {
      text += fmt::format("{} {}:", region, random.pick(palette));
      for (int edges = region == 0 ? 0 : random.between(1, 2); edges > 0; --edges) {
        if (random.below(12) != 0) text += fmt::format(" {}", random.below(region));
      }
      text += '\n';
    }
    return text;
  }
  const int rows = is_kami ? 3 : 5;
  const int columns = random.between(2, is_kami ? 3 : 4);
  for (int cell = 0; cell < rows * columns; ++cell) {
    text += cell != 0 && random.below(is_kami ? 8 : 16) == 0 ? '.' : random.pick(palette);
    if ((cell + 1) % columns == 0) text += '\n';
  }
  return text;
}

}  // namespace parproof::kami
