#include <algorithm>

#include "fuzz/targets.hpp"
#include "kami/screens.hpp"
#include "kami/screenshot/transcript.hpp"
#include "support/exercise.hpp"

namespace parproof::tests {
namespace {

std::string striped_cells(int count) {
  std::string cells;
  for (int cell = 0; cell < count; ++cell) cells += static_cast<char>('0' + (cell / 23 % 4));
  return cells;
}

/// The first byte picks a screen, and the next two crop it. Each seven after them paint a
/// rectangle: its four edges, and its colour.
kami::Image painted_screen(std::string_view bytes) {
  static const std::array screens = {triangle_screen(striped_cells(290), false),
                                     triangle_screen(striped_cells(290), true),
                                     square_screen(striped_cells(160), 10)};
  const auto next = [&] {
    const int byte = bytes.empty() ? 0 : bytes.front() & 0xFF;
    bytes.remove_prefix(bytes.empty() ? 0 : 1);
    return byte;
  };
  const Canvas& screen = screens[next() % screens.size()];
  kami::Image image{screen.width - (next() / 2), screen.height - next()};
  for (int y = 0; y < image.height; ++y) {
    const auto row = screen.bytes.begin() + (3 * screen.width * y);
    image.bytes.insert(image.bytes.end(), row, row + (3 * image.width));
  }
  for (int count = 0; count < 24 && !bytes.empty(); ++count) {
    const auto [left, right] =
        std::minmax({next() * image.width / 255, next() * image.width / 255});
    const auto [top, end] = std::minmax({next() * image.height / 255, next() * image.height / 255});
    const std::array colour = {next(), next(), next()};
    std::vector<std::uint8_t> row(3 * (right - left));
    for (std::size_t place = 0; place < row.size(); ++place) row[place] = colour[place % 3];
    for (int y = top; y < end; ++y)
      std::ranges::copy(row, image.bytes.begin() + (3 * ((y * image.width) + left)));
  }
  return image;
}

void exercise_picture(std::string_view bytes) {
  static const Adapters adapters = built_in_adapters();
  static const Adapter& adapter =
      **std::ranges::find(adapters, "kami", [](const auto& each) { return each->info().name; });
  Transcript transcript;
  try {
    transcript = kami::transcribe_screenshot(kami::is_picture(bytes) ? kami::decode_picture(bytes)
                                                                     : painted_screen(bytes));
  } catch (const InputError&) {
    return;
  }
  require(!adapter.read(Text(transcript.text), {}).at(0).error, "a transcript is a level");
}

}  // namespace

FuzzTarget picture_target() {
  Canvas small(16, 16, [](double x, double y) { return Paint{16 * x, 16 * y, 0}; });
  return {"picture", exercise_picture, {small.png(), small.jpeg(), "0", "1", "2"}};
}

}  // namespace parproof::tests
