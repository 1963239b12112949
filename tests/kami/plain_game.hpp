#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "parproof/random.hpp"

namespace parproof::tests {

/// Kami or Flood-It on a graph, straight from the rules. It shares no code with the adapters.
struct PlainGame {
  std::string colours;
  std::vector<std::pair<int, int>> edges{};
  bool floods = false;
  char target = 0;

  /// A random tree, mostly of long paths, with some edges more and maybe some fewer.
  static PlainGame make(Random& random, int nodes, int palette, int more_edges, int cuts) {
    PlainGame game{"A"};
    for (int node = 1; node < nodes; ++node) {
      const int parent = random.below(3) == 0 ? random.between(0, node - 1) : node - 1;
      const int shift = random.between(1, palette - 1);
      game.colours += static_cast<char>('A' + ((game.colours[parent] - 'A' + shift) % palette));
      if (random.between(1, nodes) > cuts) game.edges.emplace_back(parent, node);
    }
    for (; more_edges > 0; --more_edges)
      game.edges.emplace_back(random.below(nodes), random.below(nodes));
    return game;
  }

  [[nodiscard]] std::string puzzle() const { return floods ? "flood" : "kami"; }

  [[nodiscard]] std::string file() const {
    std::string text = puzzle() + " graph\n";
    for (int node = 0; node < std::ssize(colours); ++node) {
      text += fmt::format("{} {}:", node, colours[node]);
      for (const auto& [from, to] : edges) text += from == node ? fmt::format(" {}", to) : "";
      text += '\n';
    }
    return text;
  }

  /// Tries every move from every position.
  [[nodiscard]] std::optional<int> optimum() const {
    const std::set<char> palette(colours.begin(), colours.end());
    std::set<std::string> seen = {colours};
    std::vector<std::string> layer = {colours};
    const auto is_solved = [&](const std::string& board) {
      return board.find_first_not_of(target != 0 ? target : board[0]) == std::string::npos;
    };
    for (int moves = 0; !layer.empty(); ++moves) {
      if (std::ranges::any_of(layer, is_solved)) return moves;
      for (const std::string& board : std::exchange(layer, {})) {
        for (std::size_t node = 0; node < (floods ? 1 : board.size()); ++node) {
          const std::string marked = with_region_marked(board, node);
          if (marked.find('*') != node) continue;
          for (const char colour : palette) {
            std::string next = marked;
            std::ranges::replace(next, '*', colour);
            if (seen.insert(next).second) layer.push_back(next);
          }
        }
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string with_region_marked(std::string board, std::size_t node) const {
    char* cells = board.data();
    const char colour = std::exchange(cells[node], '*');
    for (bool grew = true; std::exchange(grew, false);) {
      for (const auto& [from, to] : edges) {
        if ((cells[from] == '*' && cells[to] == colour) ||
            (cells[to] == '*' && cells[from] == colour)) {
          cells[from] = cells[to] = '*';
          grew = true;
        }
      }
    }
    return board;
  }
};

}  // namespace parproof::tests
