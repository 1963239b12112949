#include "parproof/adapter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "edits.hpp"
#include "level_file.hpp"
#include "parproof/make_position.hpp"
#include "puzzle.hpp"
#include "run_lengths.hpp"

namespace parproof::sokoban {

namespace {

Level level_of(Entry entry, const Settings& settings) {
  Level level{.id = entry.title, .line = entry.lines.at(0)};
  if (const auto chosen = settings.options.find("metric"); chosen != settings.options.end())
    entry.metric = read_metric(chosen->second, 0);
  try {
    const auto board = std::make_shared<const Board>(board_of(entry));
    constexpr std::array aims = {"fewest moves", "fewest pushes", "fewest moves, then pushes",
                                 "fewest pushes, then moves"};
    const std::size_t boxes = board->start().boxes.size();
    level.rules =
        fmt::format("{}x{}, {} box{}, {}", entry.rows.size(), board->columns(), boxes,
                    boxes == 1 ? "" : "es", aims.at(static_cast<std::size_t>(entry.metric)));
    level.fingerprint = write_level(*board, board->start(), entry.metric);
    level.objective =
        entry.metric == Metric::moves ? Objective::fewest_moves : Objective::least_cost;
    level.notes = std::move(entry.notes);
    level.start = [board, metric = entry.metric] {
      return make_position(SokobanPuzzle(board, metric));
    };
  } catch (const InputError& error) {
    level.error = error;
  }
  return level;
}

/// Pulls a box, which keeps a level solvable, or now and then only moves the pusher.
void step_back(const Board& board, Layout& layout, Random& random) {
  Mover mover(board, false);
  if (random.below(4) != 0 && mover.pull_at_random(layout, random)) return;
  layout.anchor = layout.pusher = random.pick(mover.region(layout));
}

class SokobanAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  /// A document may quote a board, and other games draw theirs with some of the same characters.
  [[nodiscard]] Recognition recognise(const Text& head) const override {
    if (head.bytes().find('#') == std::string::npos) return Recognition::no;
    Recognition best = Recognition::no;
    try {
      for (const Entry& entry : read_collection(head)) {
        const std::string cells = fmt::format("{}", fmt::join(entry.rows, ""));
        if (entry.rows.size() < 3 || cells.find_first_of("@+$") == std::string::npos) continue;
        best = Recognition::when_named;
        if (!level_of(entry, {}).error && head.bytes().find("```") == std::string::npos)
          return Recognition::yes;
      }
    } catch (const InputError&) {
      return best;
    }
    return best;
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return index(text, settings).read_all();
  }

  [[nodiscard]] LevelIndex index(const Text& text, const Settings& settings) const override {
    const auto entries = std::make_shared<const std::vector<Entry>>(read_collection(text));
    if (entries->empty()) throw InputError(1, "the file holds no board");
    return {
        entries->size(),
        [entries, settings](std::size_t place) { return level_of(entries->at(place), settings); },
        [entries](std::size_t place) { return entries->at(place).title; }};
  }

  /// A small room with up to three boxes. Most are pulled off their goals, and the rest lie
  /// anywhere.
  [[nodiscard]] std::string sample_level(Random& random) const override {
    std::string cells = std::string(random.between(0, 3), '#') + '@';
    const bool is_pulled = random.below(4) != 0;
    for (int boxes = random.between(1, 3); boxes > 0; --boxes) cells += is_pulled ? "*" : "$.";
    cells.resize(20, ' ');
    random.shuffle(cells);
    std::vector<std::string> rows(6, "#######");
    for (std::size_t row = 0; row < 4; ++row) rows[row + 1].replace(1, 5, cells, 5 * row, 5);
    const Board board(rows);
    Layout layout = board.start();
    for (int step = 0; is_pulled && step < 8; ++step) step_back(board, layout, random);
    return write_level(board, layout, static_cast<Metric>(random.below(metric_names.size())));
  }

  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override {
    const Entry entry = read_collection(variation.level).at(0);
    const Board board = board_of(entry);
    Layout layout = board.start();
    // A push shortens the solution as often as not.
    if (random.below(3) != 0 || !Mover(board, false).push_at_random(layout, random))
      step_back(board, layout, random);
    return write_level(board, layout, entry.metric);
  }

  [[nodiscard]] std::vector<std::string> moves_in(std::string_view word) const override {
    const std::optional<std::string> letters = read_moves(word);
    if (!letters || letters->empty()) return {std::string(word)};
    std::vector<std::string> moves;
    for (const char letter : *letters) moves.emplace_back(1, letter);
    return moves;
  }

  /// It goes below the board and its `KEY: VALUE` lines or its number.
  [[nodiscard]] std::optional<std::string> with_note(
      const Text& text, const Level& level, std::span<const std::string> moves) const override {
    const std::vector<Entry> entries = read_collection(text);
    const auto entry =
        std::ranges::find(entries, level.line, [](const Entry& each) { return each.lines.at(0); });
    auto last = std::ranges::find(text.lines(), entry->lines.back(), &Line::number);
    const auto belongs = [](const Line& line) {
      return !line.text.ends_with(':') && line.text.find_first_of(":;") != std::string_view::npos;
    };
    const int next_board = entry + 1 == entries.end() ? INT_MAX : entry[1].lines.at(0);
    while (last + 1 != text.lines().end() && last[1].number == last->number + 1 &&
           last[1].number + 1 < next_board && belongs(last[1]))
      ++last;
    return std::string(text.bytes())
        .insert(text.offset_of(last->raw) + last->raw.size(),
                fmt::format("{0}Solution: {1}{0}", text.line_end(), fmt::join(moves, "")));
  }

  [[nodiscard]] std::vector<LevelEdit> edits(const Text& /*text*/, const Level& level,
                                             const Settings& /*settings*/) const override {
    return edits_of(read_collection(Text(level.start()->level_text())).at(0));
  }

 private:
  AdapterInfo info_{
      .name = "sokoban",
      .summary = "Sokoban: push every box onto a goal",
      .example_move = "R",
      .abilities = SokobanPuzzle::abilities,
      .extensions = {".xsb", ".sok"},
      .heuristics = {{"assignment", "the cheapest way to give each box a goal of its own"}},
      .options = {{"metric", "moves (default), pushes, moves,pushes or pushes,moves"}},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<SokobanAdapter>(); }

}  // namespace parproof::sokoban
