#include "generate/looks.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace parproof::workflow {
namespace {

using Looks = std::vector<std::string>;

/// The board itself comes first.
std::vector<Looks> orientations(const Looks& looks, std::size_t columns) {
  const std::size_t rows = looks.size() / columns;
  std::vector<Looks> all(rows == columns ? 8 : 4);
  for (std::size_t way = 0; way < all.size(); ++way) {
    for (std::size_t place = 0; place < looks.size(); ++place) {
      std::size_t row = (way & 1) != 0 ? rows - 1 - (place / columns) : place / columns;
      std::size_t column = (way & 2) != 0 ? columns - 1 - (place % columns) : place % columns;
      if ((way & 4) != 0) std::swap(row, column);
      all[way].push_back(looks[(row * columns) + column]);
    }
  }
  return all;
}

/// `detail` is 2 for labels, 1 for colours and 0 for presence. An empty place looks like nothing.
Looks looks_of(const Picture& picture, int detail) {
  Looks looks;
  for (const Tile& tile : picture.tiles) {
    std::string& look = looks.emplace_back();
    if (!tile.fill) continue;
    look = "piece";
    if (detail == 1)
      look += {static_cast<char>(tile.fill->red), static_cast<char>(tile.fill->green),
               static_cast<char>(tile.fill->blue)};
    if (detail == 2) look += tile.label;
  }
  return looks;
}

}  // namespace

bool looks_symmetric(const Picture& picture) {
  const auto pieces = static_cast<std::size_t>(
      std::ranges::count_if(picture.tiles, [](const Tile& tile) { return tile.fill.has_value(); }));
  Looks looks;
  for (int detail = 2; detail >= 0; --detail) {
    looks = looks_of(picture, detail);
    std::set<std::string> distinct(looks.begin(), looks.end());
    distinct.erase("");
    if (distinct.size() < pieces) break;
  }
  // A board of one line is its own mirror image across that line, which is not what is meant.
  const auto all = orientations(looks, picture.columns);
  const bool is_line = picture.columns == 1 || picture.columns == std::ssize(looks);
  return std::ranges::count(all, looks) > (is_line ? 2 : 1);
}

std::vector<int> pattern_of(const Picture& picture) {
  std::set<std::vector<int>> patterns;
  for (const Looks& looks : orientations(looks_of(picture, 1), picture.columns)) {
    std::map<std::string, int> names = {{"", 0}};
    std::vector<int> pattern;
    for (const std::string& look : looks)
      pattern.push_back(names.try_emplace(look, names.size()).first->second);
    patterns.insert(std::move(pattern));
  }
  return *patterns.begin();
}

}  // namespace parproof::workflow
