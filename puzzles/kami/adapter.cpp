#include "parproof/adapter.hpp"

#include <fmt/format.h>

#include "board_set.hpp"
#include "edits.hpp"
#include "level_file.hpp"
#include "notation.hpp"
#include "puzzle.hpp"
#include "rows.hpp"
#include "sample.hpp"
#include "screenshot/image.hpp"
#include "screenshot/transcript.hpp"
#include "variant.hpp"

namespace parproof::kami {
namespace {

constexpr Choice target_option = {"target", "the colour in which the board must end"};

void apply_settings(Design& design, const Settings& settings, int line) {
  if (const auto target = settings.options.find("target"); target != settings.options.end())
    set_target(design, trim(target->second), line);
  if (design.game != Game::flood) return;
  if (const auto origin = settings.options.find("origin"); origin != settings.options.end()) {
    design.origin = find_origin(design, {origin->first, trim(origin->second)}, line);
  }
  if (design.cells.colours[design.origin] == blank) {
    throw InputError(
        line,
        fmt::format("the origin {} is a blank cell; choose another with --set origin=ROW,COLUMN",
                    place_text(design, design.origin)));
  }
}

Level level_from(LevelFile file, const Settings& settings) {
  Design& design = file.design;
  apply_settings(design, settings, file.first_line);
  Level level{.line = file.first_line, .rules = describe(design)};
  if (design.limit) level.move_limit = {*design.limit, file.limit_line};

  // The limit is a claim about the level, and no rule of it.
  const std::optional<int> limit = std::exchange(design.limit, std::nullopt);
  const std::optional<int> target = std::exchange(design.target, std::nullopt);
  level.fingerprint = write_level(design, design.cells.colours);
  if (target) level.fingerprint += "target " + design.palette[*target];
  design.limit = limit;
  design.target = target;

  level.start = [shared = std::make_shared<const Design>(std::move(design))] {
    return start_of(shared);
  };
  return level;
}

/// Nothing unless the user has said how many boards a file without a header holds.
std::optional<bool> is_one_board(const Settings& settings) {
  constexpr std::array<std::string_view, 2> counts = {"one", "many"};
  const auto boards = settings.options.find("boards");
  if (boards == settings.options.end()) return std::nullopt;
  return toolkit::Setting{boards->first, boards->second}.among(counts) == 0;
}

/// For a set whose lines would make a board of a likely shape.
std::vector<Remark> doubts_about_set(std::span<const Line> lines) {
  const std::size_t columns = cells_in(lines[0].text).size();
  if (columns > 3 * lines.size() || lines.size() > 3 * columns) return {};
  try {
    read_board_rows(lines);
  } catch (const InputError&) {
    return {};
  }
  return {{"ambiguous", lines[0].number,
           fmt::format(
               "these lines were read as {0} boards, but could be one board of {0}x{1}; for that "
               "put 'flood squares' above them or add --set boards=one, and otherwise --set "
               "boards=many",
               lines.size(), columns)}};
}

class KamiAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    if (is_picture(head.bytes())) return Recognition::when_named;
    return recognise_level(head, Game::kami).value_or(Recognition::no);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return {level_from(read_level(text, Game::kami), settings)};
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    return sample_file(Game::kami, random);
  }

  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override {
    return variant_of(Game::kami, variation, random);
  }

  [[nodiscard]] std::optional<Transcript> transcribe(std::string_view bytes) const override {
    if (!is_picture(bytes)) return std::nullopt;
    return transcribe_screenshot(decode_picture(bytes));
  }

  [[nodiscard]] std::vector<LevelEdit> edits(const Text& /*text*/, const Level& level,
                                             const Settings& /*settings*/) const override {
    return edits_of(read_level(Text(level.start()->level_text()), Game::kami).design);
  }

 private:
  AdapterInfo info_{
      .name = "kami",
      .summary = "Kami and Kami 2: paint any region, until the whole board has one colour",
      .example_move = "3,4=R",
      .abilities = kami_abilities,
      .extensions = {".kami"},
      .heuristics = {{"radius", "each island's radius, or the colours that it has left"}},
      .options = {target_option},
  };
};

class FloodAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    if (const auto by_header = recognise_level(head, Game::flood)) return *by_header;
    return looks_like_board_set(head) ? Recognition::when_named : Recognition::no;
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return index(text, settings).read_all();
  }

  [[nodiscard]] LevelIndex index(const Text& text, const Settings& settings) const override {
    const std::optional<bool> is_one = is_one_board(settings);
    if (recognise_level(text, Game::flood))
      return index_of_levels({level_from(read_level(text, Game::flood), settings)});
    std::vector<Line> lines = board_lines(text);
    const bool are_rows = !is_one && could_be_rows(lines);
    if (!lines.empty() && is_one.value_or(are_rows && !is_square_board(lines[0])))
      return index_of_levels({level_from({read_board_rows(lines), lines[0].number}, settings)});
    const std::vector<Remark> doubts = are_rows ? doubts_about_set(lines) : std::vector<Remark>{};
    return index_each(text, std::move(lines), [settings, doubts](const Line& line) {
      Level level = level_from({read_board_line(line), line.number, line.number}, settings);
      level.remarks = doubts;
      // A board's graph is a hundred times its text, so those of a set are made one at a time.
      level.start = [cells = std::string(line.text), settings] {
        Design design = read_board_line({1, cells, cells});
        apply_settings(design, settings, 1);
        return start_of(std::make_shared<const Design>(std::move(design)));
      };
      return level;
    });
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    return sample_file(Game::flood, random);
  }

  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override {
    return variant_of(Game::flood, variation, random);
  }

  [[nodiscard]] std::vector<LevelEdit> edits(const Text& /*text*/, const Level& level,
                                             const Settings& /*settings*/) const override {
    return edits_of(read_level(Text(level.start()->level_text()), Game::flood).design);
  }

 private:
  AdapterInfo info_{
      .name = "flood",
      .summary = "Flood-It: paint the region at the origin, until the whole board has one colour",
      .example_move = "3",
      .abilities = flood_abilities,
      .heuristics = {{"puchert",
                      "a relaxed game that finishes a colour, or takes every neighbour"}},
      .options = {{"origin", "the cell that is painted: top-left (default), centre or ROW,COLUMN"},
                  target_option,
                  {"boards",
                   "in a file without a header: one, a row a line; or many, a board a line"}},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<KamiAdapter>(); }

}  // namespace parproof::kami

namespace parproof::flood {

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<kami::FloodAdapter>(); }

}  // namespace parproof::flood
