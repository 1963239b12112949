#include "move_table.hpp"

namespace parproof::tiles {
namespace {

MoveFacts facts_of(Grid grid, const Board& homes, int source, int target) {
  MoveFacts facts{.source = source, .target = target};
  for (int direction = 0; direction < 4; ++direction) {
    const int beyond = grid.neighbour(target, direction);
    if (beyond >= 0 && beyond != source)
      facts.onward.moves[facts.onward.count++] = move_of(target, direction);
  }
  for (int tile = 1; tile < grid.size(); ++tile) {
    facts.gain[tile] = static_cast<std::int8_t>(grid.distance(homes[tile], source) -
                                                grid.distance(homes[tile], target));
  }
  return facts;
}

}  // namespace

MoveTable move_table(Grid grid, const Board& homes) {
  MoveTable table;
  for (int source = 0; source < grid.size(); ++source) {
    for (int direction = 0; direction < 4; ++direction) {
      const int target = grid.neighbour(source, direction);
      if (target >= 0) table[move_of(source, direction)] = facts_of(grid, homes, source, target);
    }
  }
  return table;
}

}  // namespace parproof::tiles
