#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace parproof::tests {

/// Match-3 cell by cell, with the table `king`. It shares no code with the adapter.
struct PlainMatch3 {
  static constexpr int hole = -1;

  /// A cube is ten times its monster plus its level.
  std::vector<int> cubes;
  int size = 0;
  std::string queue;
  std::size_t cursor = 0;
  int score = 0;

  PlainMatch3(std::string board, std::string letters) : queue(std::move(letters)) {
    size = static_cast<int>(std::ranges::count(board, '/')) + 1;
    std::ranges::replace(board, '/', ' ');
    std::istringstream words(board);
    for (std::string word; words >> word;) cubes.push_back(cube_of(word));
  }

  static int cube_of(const std::string& word) { return ((word[0] - 'a') * 10) + word[1] - '0'; }

  [[nodiscard]] std::string text() const {
    std::string board;
    for (int cell = 0; cell < size * size; ++cell) {
      if (cell != 0) board += cell % size == 0 ? '/' : ' ';
      board += {static_cast<char>('a' + (cubes[cell] / 10)),
                static_cast<char>('0' + (cubes[cell] % 10))};
    }
    return board;
  }

  /// Calls `visit(move text, game after it)`. No cascade may be endless.
  void for_each_move(const auto& visit) const {
    const auto place = [&](int cell) {
      return std::to_string(cell / size) + "," + std::to_string(cell % size);
    };
    for (int first = 0; first < size * size; ++first) {
      for (int second = first; second < size * size; ++second) {
        PlainMatch3 next = *this;
        next.play(first, second);
        visit(first == second ? "remove " + place(first)
                              : "swap " + place(first) + " " + place(second),
              next);
      }
    }
  }

  [[nodiscard]] int best_score(int moves) const {
    int best = score;
    if (moves == 0) return best;
    for_each_move([&](const std::string& /*move*/, const PlainMatch3& next) {
      best = std::max(best, next.best_score(moves - 1));
    });
    return best;
  }

 private:
  void play(int first, int second) {
    if (first == second) {
      cubes[first] = hole;
      score += 10;
    } else {
      std::swap(cubes[first], cubes[second]);
      if (!round({first, second})) return;
    }
    do {
      refill();
    } while (round({}));
  }

  /// Each matched cell's label, which is the centre that began it.
  [[nodiscard]] std::map<int, int> labels(std::vector<int>& centres) const {
    constexpr std::array<std::array<int, 2>, 4> directions = {
        {{-1, 0}, {-1, -1}, {-1, 1}, {0, -1}}};
    std::map<int, int> found;
    for (int anchor = 0; anchor < size * size; ++anchor) {
      for (const auto& [down, right] : directions) {
        const int column = (anchor % size) + (2 * right);
        if ((anchor / size) + (2 * down) < 0 || column < 0 || column >= size) continue;
        const int middle = anchor + (down * size) + right;
        const int far = (2 * middle) - anchor;
        if (cubes[anchor] != cubes[middle] || cubes[anchor] != cubes[far]) continue;
        int label = hole;
        for (const int cell : {middle, far, anchor}) {
          if (label == hole && found.contains(cell)) label = found[cell];
        }
        if (label == hole) centres.push_back(label = middle);
        found[anchor] = found[middle] = found[far] = label;
      }
    }
    return found;
  }

  bool round(const std::vector<int>& swapped) {
    constexpr std::array values = {10, 40, 160, 640, 4000};
    std::vector<int> centres;
    const std::map<int, int> matched = labels(centres);
    std::map<int, int> sizes;
    for (const auto& [cell, label] : matched) ++sizes[label];
    for (const auto& [label, count] : sizes)
      score += std::max(1, count - 2) * values[cubes[label] % 10];
    for (const auto& [cell, label] : matched) {
      const bool survives = std::ranges::count(swapped.empty() ? centres : swapped, cell) != 0;
      cubes[cell] = survives && cubes[cell] % 10 < 4 ? cubes[cell] + 1 : hole;
    }
    return !matched.empty();
  }

  void refill() {
    for (int pass = 0; pass < size; ++pass) {
      for (int cell = (size * size) - 1; cell >= size; --cell) {
        if (cubes[cell] == hole) std::swap(cubes[cell], cubes[cell - size]);
      }
    }
    while (std::ranges::count(cubes, hole) != 0) {
      for (int column = 0; column < size; ++column) {
        int cell = ((size - 1) * size) + column;
        while (cell >= 0 && cubes[cell] != hole) cell -= size;
        if (cell >= 0) cubes[cell] = 10 * (queue[cursor++ % queue.size()] - 'a');
      }
    }
  }
};

}  // namespace parproof::tests
