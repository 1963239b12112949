#include "parproof/adapter.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <numeric>

#include "level_file.hpp"
#include "parproof/make_position.hpp"
#include "puzzle.hpp"

namespace parproof::tiles {
namespace {

template <class Bound>
std::unique_ptr<Position> start_of(const Design& design, const Bound& bound) {
  if (design.grid.size() <= 16)
    return make_position(TilePuzzle<SmallBoard, Bound>(design.grid, design.start, bound));
  return make_position(TilePuzzle<LargeBoard, Bound>(design.grid, design.start, bound));
}

class TilesAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    return recognise_level(head);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    const std::vector<Line> lines = lines_below_header(text, header);
    const std::span<const Line> list = list_in(lines);
    if (list.empty())
      return {level_of(read_grid(lines), lines.empty() ? 1 : lines[0].number, settings)};
    return read_each(list, [&](const Line& line) {
      return level_of(read_instance(line), line.number, settings);
    });
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    const Grid grid = random.pick(std::array<Grid, 3>{{{2, 2}, {2, 3}, {3, 2}}});
    Cells board(grid.size());
    std::iota(board.begin(), board.end(), 0);
    random.shuffle(board);
    return write_level(grid, board);
  }

 private:
  [[nodiscard]] Level level_of(const Design& design, int line, const Settings& settings) const {
    const auto& [grid, board, id] = design;
    Level level{.id = id,
                .line = line,
                .rules = fmt::format("{}x{}", grid.rows, grid.columns),
                .fingerprint = board_text(grid, board, '/')};
    if (settings.heuristic == "manhattan") {
      level.start = [design] { return start_of(design, PlainBound{}); };
    } else {
      const StrongBound bound(
          grid, settings.heuristic == "linear-conflict" ? nullptr : partition_for(grid));
      level.start = [design, bound] { return start_of(design, bound); };
    }
    return level;
  }

  /// All levels of one size share their tables.
  [[nodiscard]] std::shared_ptr<const Partition> partition_for(Grid grid) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Partition>& partition = partitions_[grid];
    if (!partition) partition = std::make_shared<const Partition>(grid);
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
  };
  mutable std::mutex mutex_;
  mutable std::map<Grid, std::shared_ptr<const Partition>> partitions_;
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<TilesAdapter>(); }

}  // namespace parproof::tiles
