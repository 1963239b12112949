#include "level_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "forms.hpp"
#include "notation.hpp"

namespace parproof::tiles {
namespace {

bool is_number(std::string_view word) { return parse_integer(word).has_value(); }

/// A board with a slip in it is still mostly numbers.
bool is_title(const Line& line) {
  const auto words = split_words(line.text, ",;\"[](){}");
  return std::ranges::count_if(words, is_number) < 4 && !std::ranges::all_of(words, is_number) &&
         !board_on(line);
}

/// The lines of a list, without its title or a spreadsheet's headings; none if this is no list.
std::span<const Line> list_in(std::span<const Line> lines) {
  const std::span list(std::ranges::find_if_not(lines, is_title), lines.end());
  return !list.empty() && board_on(list[0]) ? list : std::span<const Line>();
}

/// What follows a line's first word, if that is one of these.
std::optional<std::string_view> after_label(const Line& line,
                                            std::initializer_list<std::string_view> labels) {
  const std::string_view first = line.text.substr(0, line.text.find_first_of(" \t:=,;"));
  if (!find_word(labels, first)) return std::nullopt;
  const auto words = toolkit::setting_words(line.text);
  const bool says_state = words.size() == 2 && same_word(words[1], "state");
  return words.size() == 1 || says_state ? "" : spanning(words[1], words.back());
}

std::optional<std::string_view> goal_on(const Line& line) { return after_label(line, {"goal"}); }

std::optional<std::string_view> cost_on(const Line& line) { return after_label(line, {"cost"}); }

bool is_start_label(const Line& line) { return after_label(line, {"start", "initial"}) == ""; }

Goal goal_of(const Written& written) {
  return {.tiles = tiles_of(written),
          .columns = grid_of(written).columns,
          .line = written.rows[0].line};
}

/// Takes out `goal NAME`, `goal TILES`, or `goal` with the rows below it. Those end at a line
/// `start`, or halfway if the goal comes first.
void take_goal(Layout& layout) {
  std::vector<Line>& lines = layout.lines;
  const auto has_goal = [](const Line& line) { return goal_on(line).has_value(); };
  const auto label = std::ranges::find_if(lines, has_goal);
  if (label == lines.end()) return;
  if (const auto again = std::find_if(label + 1, lines.end(), has_goal); again != lines.end())
    throw InputError(again->number, fmt::format("goal was already set on line {}", label->number));
  auto end = label + 1;
  if (const std::string_view text = *goal_on(*label); !text.empty()) {
    layout.goal = read_goal({"goal", text, label->number});
  } else {
    end = std::find_if(end, lines.end(), is_start_label);
    if (end == lines.end() && label == lines.begin()) end -= (end - label) / 2;
    if (end <= label + 1) throw InputError(label->number, "the goal's rows are missing");
    const auto on_one_line = end == label + 2 ? board_on(label[1]) : std::nullopt;
    layout.goal = goal_of(on_one_line ? *on_one_line : board_in({label + 1, end}));
  }
  lines.erase(label, end);
}

/// Two grids with nothing to tell them apart are a start and its goal.
void take_second_grid(Layout& layout) {
  std::vector<Line>& lines = layout.lines;
  if (layout.goal.line != 0 || lines.size() % 2 != 0 || lines.size() > std::size_t{2} * most_side)
    return;
  const std::span second = std::span(lines).last(lines.size() / 2);
  try {
    if (goal_of(board_in(std::span(lines).first(second.size()))).tiles.size() !=
        tiles_of(board_in(second)).size())
      return;
    layout.goal = goal_of(board_in(second));
  } catch (const InputError&) {
    return;
  }
  layout.remarks.push_back({"ambiguous", second[0].number,
                            "this second grid was read as the goal; write 'goal' above it, or put "
                            "each board on one line if it is another level"});
  lines.resize(second.size());
}

Design design_of(const Written& written, const Goal& goal) {
  const Grid grid = grid_of(written);
  Design design{grid, tiles_of(written), goal.tiles, std::string(written.name)};
  if (goal.tiles.empty()) {
    design.goal = usual_goal(grid, goal.usual.value_or(written.implies_blank_last ? 1 : 0));
  } else if (std::ssize(goal.tiles) != grid.size() ||
             (goal.columns != 0 && goal.columns != grid.columns)) {
    throw InputError(
        goal.line != 0 ? goal.line : written.rows[0].line,
        fmt::format("the goal must be {}x{}, as the board is", grid.rows, grid.columns));
  }
  return design;
}

/// A file without a header.
bool has_shape_of_tiles(const Text& head, std::span<const Line> lines) {
  const std::span<const Line> list = list_in(lines);
  if (list.empty()) {
    try {
      return !read_board(layout_of(head)).start.empty();
    } catch (const InputError&) {
      return false;
    }
  }
  // Other formats have rows of numbers too, but with keywords between them.
  if (3 * std::ranges::count_if(list, is_title) >= std::ssize(list)) return false;
  // Tiles differ, but for a slip. The cells of other puzzles do not.
  std::set<std::string_view> tiles;
  std::size_t count = 0;
  const Written first = *board_on(list[0]);
  for (const toolkit::GridRow& row : first.rows) {
    tiles.insert(row.cells.begin(), row.cells.end());
    count += row.cells.size();
  }
  // Flood-It's boards are words too, so those get no allowance.
  return tiles.size() + (split_words(list[0].text, ",;").size() > 2 ? 2 : 0) >= count;
}

}  // namespace

Recognition recognise_level(const Text& head) {
  toolkit::Sections sections = toolkit::split_at_header(head, header);
  std::erase_if(sections.body, [](const Line& line) {
    return goal_on(line) || cost_on(line) || is_start_label(line);
  });
  // Further down in another format the header's word may be a name, among other words.
  const auto has_number = [](const Line& line) {
    return line.text.find_first_of("0123456789") != std::string_view::npos &&
           (std::ranges::any_of(split_words(line.text, ",;\"[]"), is_number) || board_on(line));
  };
  if (sections.header && (sections.title.empty() || std::ranges::all_of(sections.body, has_number)))
    return toolkit::recognition_at(head, sections.header->number);
  return has_shape_of_tiles(head, sections.body) ? Recognition::when_named : Recognition::no;
}

Layout layout_of(const Text& text) {
  toolkit::Sections sections = toolkit::split_at_header(text, header);
  Layout layout{std::move(sections.body)};
  for (const Line& line : sections.title) {
    if (find_word(goal_names, goal_on(line).value_or("")) ||
        same_word(cost_on(line).value_or(""), "heavy"))
      layout.lines.insert(layout.lines.begin(), line);
  }
  std::erase_if(layout.lines, [&](const Line& line) {
    const std::optional<std::string_view> cost = cost_on(line);
    if (cost) layout.heavy = is_heavy({"cost", *cost, line.number});
    return cost.has_value();
  });
  take_goal(layout);
  std::erase_if(layout.lines, is_start_label);
  const std::size_t listed = list_in(layout.lines).size();
  layout.is_list = listed != 0;
  if (layout.is_list) layout.lines.erase(layout.lines.begin(), layout.lines.end() - listed);
  if (!layout.is_list) take_second_grid(layout);
  return layout;
}

Goal read_goal(const toolkit::Setting& setting) {
  std::string name = plain_punctuation(trim(setting.text));
  std::ranges::replace(name, ' ', '-');
  if (const auto usual = find_word(goal_names, name)) return {.usual = usual, .line = setting.line};
  const Line line{setting.line, setting.text, setting.text};
  setting.expect(setting.text.find_first_of("0123456789") != std::string_view::npos,
                 "blank-first, blank-last, or its tiles row by row");
  try {
    const Written written = board_in(std::span(&line, 1));
    const bool is_marked =
        written.rows.size() != written.rows.at(0).cells.size() && written.rows.size() > 1;
    return {.tiles = tiles_of(written),
            .columns = is_marked ? grid_of(written).columns : 0,
            .line = setting.line};
  } catch (const InputError& error) {
    setting.reject(fmt::format("in the goal, {}", error.what()));
  }
}

Design read_board(const Layout& layout) { return design_of(board_in(layout.lines), layout.goal); }

Design read_instance(const Line& line, const Goal& goal) {
  if (const std::optional<Written> written = board_on(line)) return design_of(*written, goal);
  // A board with a slip in it, or one of four tiles.
  const auto words = split_words(line.text, ",;\"[](){}");
  for (std::size_t side = 2; side <= most_side; ++side) {
    if (words.size() != side * side && words.size() != (side * side) + 1) continue;
    Written written{.name = words.size() > side * side ? words[0] : ""};
    for (auto row = words.end() - (side * side); row != words.end(); row += side)
      written.rows.push_back({line.number, {row, row + side}});
    return design_of(written, goal);
  }
  if (words.size() == 1) return design_of(board_in(std::span(&line, 1)), goal);
  throw InputError(line.number,
                   fmt::format("expected 4, 9, 16 or 25 tiles, perhaps after a name, not {}",
                               counted(std::ssize(words), "word")));
}

std::string instance_name(const Line& line) {
  if (const std::optional<Written> written = board_on(line)) return std::string(written->name);
  const auto words = split_words(line.text, ",;\"");
  return words.empty() ? "" : std::string(words[0]);
}

bool is_heavy(const toolkit::Setting& cost) {
  constexpr std::array<std::string_view, 2> costs = {"unit", "heavy"};
  return cost.among(costs) == 1;
}

std::string write_level(const Design& design, bool heavy) {
  const auto& [grid, start, goal, id] = design;
  const std::string text =
      fmt::format("{}\n{}{}\n", header, heavy ? "cost heavy\n" : "", board_text(grid, start, '\n'));
  const std::string_view name = goal_name(grid, goal);
  if (name.empty()) return fmt::format("{}goal\n{}\n", text, board_text(grid, goal, '\n'));
  return name == goal_names[0] ? text : fmt::format("{}goal {}\n", text, name);
}

}  // namespace parproof::tiles
