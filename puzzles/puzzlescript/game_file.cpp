#include "game_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "characters.hpp"
#include "expansion.hpp"
#include "exported_page.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/toolkit/keyword_file.hpp"
#include "sprites.hpp"

namespace parproof::puzzlescript {
namespace {

/// They change how a game looks or feels, or only its undo and restart keys.
constexpr auto idle_switches = std::to_array<std::string_view>(
    {"author", "homepage", "youtube", "again_interval", "color_palette", "debug", "flickscreen",
     "key_repeat_interval", "norepeat_action", "noundo", "norestart", "scanline", "text_color",
     "throttle_movement", "verbose_logging", "zoomscreen"});

constexpr auto fork_switches = std::to_array<std::string_view>(
    {"case_sensitive", "local_radius", "mouse_clicks", "mouse_drag", "mouse_left", "mouse_rdrag",
     "mouse_right", "mouse_rup", "mouse_up", "nokeyboard", "runtime_metadata_twiddling"});

constexpr auto fork_level_words =
    std::to_array<std::string_view>({"goto", "link", "section", "level", "title", "input"});

constexpr std::size_t most_rigid_groups = 30;

class GameReader {
 public:
  explicit GameReader(const Text& text) : source_(text, diagnostics_) {}

  Game read() {
    for (const SourceLine& line : source_.lines(Section::prelude)) {
      if (!line.text.empty()) read_switch(line);
    }
    const Names names(source_, game_, diagnostics_);
    read_rules(names);
    for (const SourceLine& line : source_.lines(Section::win_conditions)) {
      if (!line.text.empty()) read_win_condition(line, names);
    }
    read_levels();
    keep_definitions();
    game_.remarks = diagnostics_.remarks();
    if (game_.caveat.empty()) game_.caveat = diagnostics_.caveat();
    return std::move(game_);
  }

 private:
  void read_switch(const SourceLine& line) {
    const std::string_view first = split_words(line.text).front();
    const std::string word = lower_case(first);
    const std::string_view value = trim(std::string_view(line.text).substr(first.size()));
    if (word == "title") {
      game_.title = value;
    } else if (word == "background_color") {
      game_.backdrop = colour_named(lower_case(value)).value_or(Colour{});
    } else if (word == "noaction") {
      game_.has_action = false;
    } else if (word == "require_player_movement") {
      game_.requires_player_movement = true;
    } else if (word == start_switch) {
      game_.runs_rules_on_start = true;
    } else if (word == "realtime_interval" && !value.empty()) {
      game_.caveat =
          fmt::format("the game runs in real time (realtime_interval, line {})", line.number);
    } else if (contains(fork_switches, word)) {
      refuse_fork_word(line.number, word);
    } else if (!contains(idle_switches, word)) {
      diagnostics_.warn(line.number,
                        fmt::format("{} is no setting, and is ignored", in_quotes(first)));
    }
  }

  void read_rules(const Names& names) {
    Expander expander(game_, names, diagnostics_);
    std::vector<int> loop_lines;
    bool has_group = false;
    // A group may lie in both phases, and has no entry in one until it has a rule there.
    std::array<bool, 2> has_entry{};
    for (const SourceLine& line : source_.lines(Section::rules)) {
      if (line.text.empty() || read_loop_word(line, loop_lines)) continue;
      const std::optional<RuleText> text = read_rule(line, names, diagnostics_);
      if (!text) continue;
      if (text->joins_group && !has_group)
        diagnostics_.error(line.number, "'+' has no rule to join");
      if (text->joins_group && text->random)
        diagnostics_.error(line.number, "'random' counts only in the first rule of a group");
      if (!text->joins_group) has_entry = {};
      has_group = true;
      const std::size_t phase = text->late ? 1 : 0;
      for (Rule& rule : expander.expand(*text)) {
        if (!std::exchange(has_entry[phase], true)) game_.phases[phase].emplace_back();
        game_.phases[phase].back().rules.push_back(std::move(rule));
      }
    }
    if (loop_lines.size() % 2 != 0)
      diagnostics_.error(loop_lines.back(), "this loop has no other end, and is ignored");
    for (Phase& phase : game_.phases) mark_loops(phase, loop_lines);
    count_rigid_groups();
  }

  /// Such lines pair off in their order, whichever word they hold.
  bool read_loop_word(const SourceLine& line, std::vector<int>& loop_lines) {
    if (line.text != "startloop" && line.text != "endloop") return false;
    if ((line.text == "startloop") != (loop_lines.size() % 2 == 0)) {
      diagnostics_.error(line.number, fmt::format("loops do not nest, so this {} one",
                                                  line.text == "endloop" ? "starts" : "ends"));
    }
    loop_lines.push_back(line.number);
    return true;
  }

  static void mark_loops(Phase& phase, std::span<const int> loop_lines) {
    const auto first_below = [&](int line) -> std::size_t {
      return std::ranges::lower_bound(phase, line, {},
                                      [](const Group& group) { return group.rules[0].line; }) -
             phase.begin();
    };
    for (; loop_lines.size() >= 2; loop_lines = loop_lines.subspan(2)) {
      const std::size_t first = first_below(loop_lines[0]);
      const std::size_t end = first_below(loop_lines[1]);
      if (first < end) phase[end - 1].loop_start = first;
    }
  }

  void count_rigid_groups() {
    std::size_t count = 0;
    for (const Group& group : game_.phases[0]) {
      if (std::ranges::any_of(group.rules, &Rule::rigid) && ++count == most_rigid_groups + 1) {
        diagnostics_.guess(
            group.rules[0].line,
            fmt::format("PuzzleScript allows only {} rigid groups", most_rigid_groups));
      }
    }
  }

  void read_win_condition(const SourceLine& line, const Names& names) {
    using enum WinCondition::Quantifier;
    const std::vector<std::string_view> words = split_words(line.text);
    const bool has_place = words.size() == 4;
    const auto subject = words.size() > 1 ? names.find(words[1]) : std::nullopt;
    const auto place = has_place ? names.find(words[3]) : std::nullopt;
    if (!subject || (has_place && !place)) {
      diagnostics_.error(line.number,
                         "this win condition is dropped, since it lacks a name that is defined");
      return;
    }
    WinCondition condition{line.number,
                           words[0] == "no"    ? no
                           : words[0] == "all" ? all
                                               : some,
                           names[*subject]};
    if (place) condition.place = names[*place];
    if (condition.quantifier == some && words[0] != "some" && words[0] != "any")
      diagnostics_.error(line.number, fmt::format("{} is taken for 'some'", in_quotes(words[0])));
    if (has_place && words[2] != "on")
      diagnostics_.error(line.number, fmt::format("{} is taken for 'on'", in_quotes(words[2])));
    if (!has_place && words.size() > 2)
      diagnostics_.error(line.number, "only the first two words of this win condition count");
    game_.win_conditions.push_back(std::move(condition));
  }

  void read_levels() {
    for (int number = 0; const Glyph& glyph : game_.glyphs)
      glyph_numbers_[glyph.character] = number++;
    const auto is_row = [](const SourceLine& line) {
      return !line.text.empty() && line.text != "message";
    };
    const std::span<const SourceLine> lines = source_.lines(Section::levels);
    for (auto first = lines.begin();
         (first = std::find_if(first, lines.end(), is_row)) != lines.end();) {
      const auto end = std::find_if_not(first, lines.end(), is_row);
      toolkit::check_level_count(game_.levels.size() + 1);
      game_.levels.push_back(read_layout({first, end}));
      first = end;
    }
    if (game_.levels.empty()) throw InputError(1, "the game has no level; add one under LEVELS");
  }

  Layout read_layout(std::span<const SourceLine> lines) {
    std::vector<std::vector<std::string_view>> rows;
    for (const SourceLine& line : lines) {
      if (const auto words = split_words(line.text);
          words.size() > 1 && contains(fork_level_words, words[0]))
        refuse_fork_word(line.number, words[0]);
      rows.push_back(characters_of(line.text));
      if (rows.back().size() != rows[0].size())
        diagnostics_.warn(
            line.number,
            rows.back().size() < rows[0].size()
                ? "this row is shorter than the level's first, so its last character is repeated"
                : "this row is longer than the level's first, and is cut");
      if (rows.size() * rows[0].size() > most_level_cells)
        throw InputError(lines[0].number,
                         fmt::format("a level may have at most {} cells", most_level_cells));
    }
    Layout layout{lines[0].number, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    cells_ += layout.width * layout.height;
    if (cells_ > most_file_cells)
      throw InputError(layout.line, fmt::format("a game's levels may have at most {} cells in all",
                                                most_file_cells));
    for (const SourceLine& line : lines) layout.rows += line.text + '\n';
    for (std::size_t cell = 0; cell < rows.size() * rows[0].size(); ++cell) {
      const auto& row = rows[cell % rows.size()];
      const std::string_view character = row[std::min(cell / rows.size(), row.size() - 1)];
      const auto found = glyph_numbers_.find(character);
      if (found == glyph_numbers_.end()) {
        diagnostics_.error(lines[cell % rows.size()].number,
                           fmt::format("{} stands for no object or aggregate, so the level is "
                                       "empty from there on, column by column",
                                       in_quotes(character)));
        break;
      }
      layout.glyphs.push_back(found->second);
    }
    return layout;
  }

  void keep_definitions() {
    for (std::size_t index = 0; index < game_.definitions.size(); ++index) {
      const auto section = static_cast<Section>(index);
      std::string& text = game_.definitions[index];
      for (const SourceLine& line : source_.lines(section)) {
        const bool is_needed =
            line.text.empty()
                ? section == Section::objects && !text.empty() && !text.ends_with("\n\n")
                : section != Section::prelude ||
                      !same_word(split_words(line.text)[0], start_switch);
        if (is_needed) text += line.text + '\n';
      }
    }
    // The last object needs no blank line, and may or may not have one.
    if (std::string& objects = game_.definitions[1]; objects.ends_with("\n\n")) objects.pop_back();
    game_.digest = detail::digest_of(
        fmt::format("{} {}", game_.runs_rules_on_start, fmt::join(game_.definitions, "=")));
  }

  Diagnostics diagnostics_;
  Source source_;
  Game game_;
  std::map<std::string_view, int> glyph_numbers_;
  int cells_ = 0;
};

}  // namespace

Game read_game(const Text& text) {
  return is_page(text) ? GameReader(Text(source_in_page(text.bytes()))).read()
                       : GameReader(text).read();
}

}  // namespace parproof::puzzlescript
