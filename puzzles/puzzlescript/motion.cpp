#include "motion.hpp"

namespace parproof::puzzlescript {
namespace {

/// Returns whether the way was free. A movement with no object is spent all the same.
bool try_step(const MovingLayer& layer, Movement direction, int cell, const Grid& grid,
              Word* words) {
  const unsigned target = cell + grid.step(direction);
  Word taken = 0;
  for (const int plane : layer.objects) taken |= words[plane + target / word_bits];
  if ((taken & bit_at(target)) != 0) return false;
  const unsigned source = cell;
  for (const int plane : layer.objects) {
    const Word here = words[plane + source / word_bits] >> (source % word_bits) & 1;
    words[plane + source / word_bits] ^= here << (source % word_bits);
    words[plane + target / word_bits] |= here << (target % word_bits);
  }
  return true;
}

/// Sweeps until nothing moves. Layers never bear on one another, so each has its own sweeps.
void resolve_layer(const MovingLayer& layer, const Grid& grid, Board& board) {
  const int size = grid.words();
  Word* words = board.words.data();
  for (bool has_moved = true, is_blocked = true; has_moved && is_blocked;) {
    has_moved = is_blocked = false;
    for (int index = 0; index < size; ++index) {
      Word* up = &words[layer.plane + index];
      Word movers = 0;
      for (int way = 0; const CellSet& passable : layer.passable)
        movers |= up[size * way++] & passable.words()[index];
      each_bit(movers, index * word_bits, [&](int cell) {
        const auto has = [&](int plane) {
          return static_cast<int>((up[plane * size] & bit_at(cell)) != 0);
        };
        const int direction = has(1) | 2 * has(2) | 3 * has(3);
        board.meter.spend(1);
        if (try_step(layer, static_cast<Movement>(direction), cell, grid, words)) {
          up[direction * size] &= ~bit_at(cell);
          has_moved = true;
        } else {
          is_blocked = true;
        }
      });
    }
  }
}

/// Returns whether there was one. Only a cell's first marked layer with a movement left counts.
bool ban_failed_groups(const Stage& stage, Board& board) {
  const auto is_spent = [&](const RigidMarks::Mark& mark) {
    return std::ranges::none_of(directions, [&](Movement direction) {
      return board.has(stage.planes.of({mark.layer, direction}) * word_bits + mark.cell);
    });
  };
  const auto failed = std::ranges::partition(board.marks.all(), is_spent);
  std::ranges::sort(failed);
  for (int cell = -1; const RigidMarks::Mark& mark : failed) {
    if (std::exchange(cell, mark.cell) != mark.cell) board.banned[mark.group] = 1;
  }
  const bool has_failed = !failed.empty();
  board.marks.clear();
  return has_failed;
}

}  // namespace

void push_player(const Stage& stage, Board& board, Movement key) {
  const Union& player = stage.program.player;
  const int size = stage.grid.words();
  Word* words = board.words.data();
  for (const MovingLayer& layer : stage.program.moving_layers) {
    if (layer.players.empty()) continue;
    const int plane = layer.plane + index_of(key) * size;
    for (int index = 0; index < size; ++index) {
      Word cells = 0;
      for (const int object : layer.players) cells |= words[object + index];
      words[plane + index] = player.is_aggregate ? cells & player.word(words, index) : cells;
    }
    board.present.movements |= layer.presences[index_of(key)];
  }
}

bool resolve_movements(const Stage& stage, Board& board) {
  for (const MovingLayer& layer : stage.program.moving_layers) {
    if ((board.present.movements & layer.presence) != 0) resolve_layer(layer, stage.grid, board);
  }
  const bool has_failed = stage.live.has_rigid && ban_failed_groups(stage, board);
  drop_movements(stage, board);
  return !has_failed;
}

void drop_movements(const Stage& stage, Board& board) {
  if (board.present.movements == 0) return;
  for (const MovingLayer& layer : stage.program.moving_layers) {
    if ((board.present.movements & layer.presence) != 0)
      std::fill_n(&board.words[layer.plane], movements.size() * stage.grid.words(), 0);
  }
  board.present.movements = 0;
}

}  // namespace parproof::puzzlescript
