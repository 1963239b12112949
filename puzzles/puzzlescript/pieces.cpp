#include "pieces.hpp"

#include <ranges>

namespace parproof::puzzlescript {
namespace {

/// Reads each write that a live rule makes to the pieces' layer.
class PieceSurvey {
 public:
  PieceSurvey(const Stage& stage, const Objects& members)
      : stage_(stage), game_(*stage.game), members_(members), layer_(game_.layer_of(members[0])) {
    pieces_.steps.fill(stage.grid.none());
    pieces_.exits = stage.grid.none();
  }

  std::optional<Pieces> run() {
    for (const Rule* rule : stage_.live.rules) read(*rule);
    if (is_made_) return {};
    const bool is_pushed_by_keys =
        std::ranges::any_of(game_.player.members, [&](int object) { return is_piece(object); });
    const CellSet places = stage_.reach.may_be({Meaning::Kind::property, members_});
    for (const Movement direction : directions) {
      CellSet& steps = pieces_.steps[index_of(direction)];
      // A piece that steps onto a movement which has lost its object takes that movement too.
      if (is_pushed_by_keys || !pieces_.steps_once)
        steps = stage_.reach.may_move({layer_, direction});
      steps = steps & places & stage_.reach.passable({layer_, direction});
    }
    return pieces_;
  }

 private:
  [[nodiscard]] bool is_piece(int object) const { return contains(members_, object); }
  [[nodiscard]] bool is_in_layer(int object) const { return game_.layer_of(object) == layer_; }

  void read(const Rule& rule) {
    // Brackets may overlap, so once one has changed the layer, the next may find anything there.
    bool is_sure = true;
    for (const Bracket& bracket : rule.brackets) {
      bool changes = false;
      for (const Run& run : bracket) {
        const CellSet starts = stage_.reach.starts(run, rule.direction);
        for (int offset = 0; const RuleCell& cell : run) {
          changes |= read(cell, is_sure ? matched(cell) : std::nullopt, starts.shifted(offset));
          offset += stage_.grid.step(rule.direction);
        }
      }
      is_sure = is_sure && !changes;
    }
  }

  /// The objects of the layer among which a cell demands one.
  [[nodiscard]] std::optional<Objects> matched(const RuleCell& cell) const {
    for (const int object : cell.present) {
      if (is_in_layer(object)) return Objects{object};
    }
    for (const Objects& members : cell.any) {
      if (is_in_layer(members[0])) return members;
    }
    return {};
  }

  /// Returns whether the write may change which object the layer holds.
  bool read(const RuleCell& cell, const std::optional<Objects>& before, const CellSet& places) {
    const auto is_piece = [&](int object) { return this->is_piece(object); };
    const auto in_layer = [&](int object) { return is_in_layer(object); };
    const Objects& found = before ? *before : game_.layers[layer_];
    const auto added = std::ranges::find_if(cell.added, in_layer);
    const bool adds = added != cell.added.end();
    const auto is_taken = [&](int object) {
      return contains(cell.emptied, layer_) || contains(cell.removed, object);
    };
    const bool may_empty = !adds && std::ranges::any_of(found, is_taken);

    if (adds && is_piece(*added)) {
      is_made_ = is_made_ || !before || !std::ranges::all_of(found, is_piece);
    } else if (std::ranges::any_of(found | std::views::filter(is_piece), is_taken)) {
      pieces_.exits.add(places);
    }
    const bool may_hold_piece = adds ? is_piece(*added) : std::ranges::any_of(found, is_piece);
    for (const auto [layer, movement] : cell.started) {
      if (layer != layer_ || movement == Movement::action) continue;
      if (may_hold_piece) pieces_.steps[index_of(movement)].add(places);
      if (may_empty || (!adds && !before)) pieces_.steps_once = false;
    }
    if (may_empty && !contains(cell.stopped, layer_)) pieces_.steps_once = false;
    return may_empty || (adds && before != Objects{*added});
  }

  const Stage& stage_;
  const Game& game_;
  const Objects& members_;
  int layer_;
  Pieces pieces_;
  bool is_made_ = false;
};

}  // namespace

std::optional<Pieces> pieces_of(const Stage& stage, const Meaning& name) {
  Objects members = name.members;
  std::erase_if(members, [&](int object) { return !stage.reach.may_have(object).any(); });
  if (name.kind == Meaning::Kind::aggregate || members.empty() || stage.live.random_line) return {};
  const int layer = stage.game->layer_of(members[0]);
  const auto is_apart = [&](int object) { return stage.game->layer_of(object) != layer; };
  if (contains(stage.live.crowded, layer) || std::ranges::any_of(members, is_apart)) return {};
  return PieceSurvey(stage, members).run();
}

std::vector<int> distances_to(const CellSet& goals, const Grid& grid,
                              const std::array<CellSet, directions.size()>& steps) {
  std::vector<int> distances(grid.cells(), unreachable);
  std::vector<int> queue;
  goals.each([&](int cell) {
    distances[cell] = 0;
    queue.push_back(cell);
  });
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Movement direction : directions) {
      const int from = queue[next] - grid.step(direction);
      if (from < 0 || from >= grid.cells() || !steps[index_of(direction)].has(from) ||
          distances[from] != unreachable)
        continue;
      distances[from] = distances[queue[next]] + 1;
      queue.push_back(from);
    }
  }
  return distances;
}

}  // namespace parproof::puzzlescript
