#include "output/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace parproof::cli {
namespace {

constexpr std::string_view board_indent = "    ";

std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// A tile takes its label's width and a character on each side, then one more for a link.
class BoardDrawing {
 public:
  BoardDrawing(Console& console, const Picture& picture) : console_(console), picture_(picture) {
    for (const Tile& tile : picture.tiles) {
      width_ = std::max(width_, characters_in(tile.label));
      linked_ = linked_ || tile.joined_right || tile.joined_down;
    }
  }

  void draw() {
    const auto columns = static_cast<std::size_t>(std::max(1, picture_.columns));
    draw_frame(columns);
    for (std::span rest(picture_.tiles); !rest.empty();) {
      const auto row = rest.first(std::min(columns, rest.size()));
      rest = rest.subspan(row.size());
      draw_line(row, [&](const Tile& tile) { draw_tile(tile); });
      if (std::ranges::any_of(row, &Tile::joined_down)) {
        draw_line(row, [&](const Tile& tile) {
          console_.write(fmt::format("{:^{}} ", tile.joined_down ? "|" : "", width_ + 2));
        });
      }
    }
    draw_frame(columns);
    if (!picture_.caption.empty())
      console_.line(fmt::format("{}{}", board_indent, picture_.caption));
  }

 private:
  void draw_frame(std::size_t columns) {
    if (!picture_.framed) return;
    console_.line(
        fmt::format("{}+{:-<{}}+", board_indent, "", columns * (width_ + (linked_ ? 3 : 2))));
  }

  template <class Draw>
  void draw_line(std::span<const Tile> row, const Draw& draw_one) {
    console_.write(board_indent);
    if (picture_.framed) console_.write("|");
    for (const Tile& tile : row) draw_one(tile);
    console_.line(picture_.framed ? "|" : "");
  }

  void draw_tile(const Tile& tile) {
    const std::string_view sides = tile.highlighted                      ? "[]"
                                   : tile.shape == Shape::triangle_left  ? "< "
                                   : tile.shape == Shape::triangle_right ? " >"
                                   : tile.shape == Shape::diamond        ? "<>"
                                                                         : "  ";
    const std::string text = fmt::format("{}{:>{}}{}", sides[0], tile.label, width_, sides[1]);
    if (const auto colour = tile.fill ? tile.fill : tile.ground) {
      console_.paint(text, *colour);
    } else {
      console_.write(text);
    }
    if (linked_) console_.write(tile.joined_right ? "-" : " ");
  }

  Console& console_;
  const Picture& picture_;
  std::size_t width_ = 1;
  bool linked_ = false;
};

}  // namespace

void draw_board(Console& console, const Picture& picture) { BoardDrawing(console, picture).draw(); }

}  // namespace parproof::cli
