#include "parproof/adapter.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <numeric>
#include <tuple>

#include "level_file.hpp"
#include "parproof/make_position.hpp"
#include "puzzle.hpp"

namespace parproof::tiles {
namespace {

template <class Bound>
std::unique_ptr<Position> start_of(const Design& design, const Bound& bound) {
  if (design.grid.size() <= 16) return make_position(TilePuzzle<SmallBoard, Bound>(design, bound));
  return make_position(TilePuzzle<LargeBoard, Bound>(design, bound));
}

class TilesAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    return recognise_level(head);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return index(text, settings).read_all();
  }

  [[nodiscard]] LevelIndex index(const Text& text, const Settings& settings) const override {
    Layout layout = layout_of(text);
    if (const auto goal = settings.options.find("goal"); goal != settings.options.end())
      layout.goal = read_goal({"goal", goal->second});
    if (settings.options.contains("cost"))
      layout.heavy = is_heavy({"cost", settings.options.at("cost")});
    if (layout.heavy && settings.heuristic == "linear-conflict")
      throw UsageError("heavy tiles take the heuristic pdb or manhattan");
    if (!layout.is_list) {
      Level level = level_of(read_board(layout), layout.heavy, settings);
      level.line = layout.lines[0].number;
      level.remarks = std::move(layout.remarks);
      return index_of_levels({std::move(level)});
    }
    return index_each(
        text, std::move(layout.lines),
        [this, settings, goal = layout.goal, heavy = layout.heavy](const Line& line) {
          return level_of(read_instance(line, goal), heavy, settings);
        },
        instance_name);
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    const Grid grid = random.pick(std::array<Grid, 3>{{{2, 2}, {2, 3}, {3, 2}}});
    Cells board(grid.size());
    std::iota(board.begin(), board.end(), 0);
    random.shuffle(board);
    return write_level({grid, board, usual_goal(grid, random.below(2))}, random.below(2) == 0);
  }

 private:
  [[nodiscard]] Level level_of(const Design& design, bool heavy, const Settings& settings) const {
    const auto& [grid, board, goal, id] = design;
    const std::string_view name = goal_name(grid, goal);
    const std::string goal_text = name.empty() ? board_text(grid, goal, '/') : std::string(name);
    Level level{.id = id,
                .rules = fmt::format("{}x{}, goal {}", grid.rows, grid.columns, goal_text),
                .fingerprint = board_text(grid, board, '/')};
    if (name != goal_names[0]) level.fingerprint += " goal " + goal_text;
    if (heavy) {
      level.rules += ", heavy";
      level.fingerprint += " heavy";
      level.objective = Objective::least_cost;
      const Board homes = homes_in(goal);
      const auto partition =
          settings.heuristic == "manhattan" ? nullptr : partition_for(grid, homes[0], goal);
      level.start = [design, homes, partition] {
        return start_of(design, HeavyBound(design.grid, homes, partition));
      };
    } else if (settings.heuristic == "manhattan") {
      level.start = [design] { return start_of(design, PlainBound{}); };
    } else {
      const Board homes = homes_in(goal);
      const StrongBound bound(
          grid, homes,
          settings.heuristic == "linear-conflict"
              ? nullptr
              : partition_for(grid, StrongBound::flipped(grid, homes[0], homes[0])));
      level.start = [design, bound] { return start_of(design, bound); };
    }
    return level;
  }

  /// Levels of one size, with one home for the blank and the same weights, share their tables.
  [[nodiscard]] std::shared_ptr<const Partition> partition_for(Grid grid, int blank_home,
                                                               const Cells& weights = {}) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Partition>& partition = partitions_[{grid, blank_home, weights}];
    if (!partition) partition = std::make_shared<const Partition>(grid, blank_home, weights);
    return partition;
  }

  AdapterInfo info_{
      .name = "tiles",
      .summary = "Sliding tiles: the 8-, 15- and 24-puzzle, and other boards up to 5x5",
      .example_move = "U",
      .abilities = tile_abilities,
      .extensions = {".tiles"},
      .heuristics = {{"pdb", "additive pattern databases, of the board and of its mirror image"},
                     {"manhattan", "each tile's distance from its place"},
                     {"linear-conflict",
                      "that, and two moves for each tile that must leave its own line"}},
      .options = {{"goal",
                   "blank-first, blank-last, or its tiles row by row (default: the level's own)"},
                  {"cost", "unit (default), or heavy: a move costs its tile's number"}},
      .one_ended_heuristics = {"pdb", "linear-conflict"},
  };
  mutable std::mutex mutex_;
  mutable std::map<std::tuple<Grid, int, Cells>, std::shared_ptr<const Partition>> partitions_;
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<TilesAdapter>(); }

}  // namespace parproof::tiles
