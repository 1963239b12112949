#include "level_file.hpp"

#include <fmt/format.h>

#include <charconv>
#include <span>

#include "notation.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::snakes {
namespace {

using toolkit::Setting;
using Words = std::vector<std::string_view>;

constexpr std::string_view header = "snakes";
constexpr auto keys =
    std::to_array<std::string_view>({"rules", "players", "start", "overshoot", "six", "push", "p",
                                     "q", "jumps", "tokens", "turn", "snake", "ladder", "chute"});
constexpr auto rule_sets = std::to_array<std::string_view>({"classic", "duel"});
constexpr auto overshoots = std::to_array<std::string_view>({"stay", "bounce", "win"});
constexpr auto six_rules = std::to_array<std::string_view>({"none", "sum", "move", "again"});
constexpr auto jump_counts = std::to_array<std::string_view>({"all", "one"});

double chance_in(const Setting& setting) {
  double number = -1;
  const char* end = setting.text.data() + setting.text.size();
  const bool is_whole = std::from_chars(setting.text.data(), end, number).ptr == end;
  setting.expect(is_whole && number >= 0 && number <= 1, "from 0 to 1, as in 0.25");
  return number;
}

toolkit::Sections sections_of(const Text& text) {
  return toolkit::split_at_header(toolkit::lines_without_comments(text), [](const Line& line) {
    const Words words = toolkit::setting_words(line.text);
    return words.size() >= 2 && same_word(words[0], header) &&
           (words.size() == 2 || parse_integer(words[1])) &&
           words[1].find_first_of("0123456789") != std::string_view::npos;
  });
}

void apply_setting(Rules& rules, const Setting& setting) {
  const std::string_view key = setting.key;
  if (key == "players") rules.players = setting.whole(1, most_players);
  if (key == "start") rules.start = setting.whole(0, 1);
  if (key == "overshoot") rules.overshoot = static_cast<Overshoot>(setting.among(overshoots));
  if (key == "six") rules.six = static_cast<Six>(setting.among(six_rules));
  if (key == "jumps") rules.one_jump = setting.among(jump_counts) == 1;
  if (key == "push") rules.push = setting.whole(0, most_squares);
  if (key == "p") rules.bias = chance_in(setting);
  if (key == "q") rules.escape = chance_in(setting);
}

/// Takes a set's name, and returns the changes that follow it, as in `duel p=0.5`.
std::vector<Setting> choose_rule_set(Rules& rules, const Setting& setting) {
  const Words words = split_words(setting.text, "=");
  if (Setting{setting.key, words.empty() ? "" : words[0], setting.line}.among(rule_sets) == 1) {
    rules.players = 2;
    rules.start = 1;
    rules.six = Six::sum;
    rules.push = 3;
  }
  std::vector<Setting> changes;
  const auto options = std::span(keys).subspan(1, 8);
  for (std::size_t index = 1; index < words.size(); index += 2) {
    changes.push_back({options[Setting{"a rule", words[index], setting.line}.among(options)],
                       index + 1 < words.size() ? words[index + 1] : "", setting.line});
  }
  return changes;
}

bool is_jump(const Setting& setting) {
  return setting.key == "snake" || setting.key == "ladder" || setting.key == "chute";
}

/// Two squares may be joined by a dash or an arrow too.
Words squares_in(std::string_view text) {
  Words words = split_words(text, ":=,;\"()[]{}>");
  if (words.size() == 1 && !text.starts_with('-')) return split_words(words[0], "-");
  std::erase_if(words, [](std::string_view word) {
    return word == "→" || plain_punctuation(word) == "-" || same_word(word, "to");
  });
  if (!words.empty() && words[0].ends_with('-')) words[0].remove_suffix(1);
  return words;
}

/// A jump by its keyword, or a bare pair of squares, whose order tells its kind.
std::optional<Setting> jump_on(const Line& line, const toolkit::SettingLines& known) {
  if (const auto setting = known.parse(line)) return is_jump(*setting) ? setting : std::nullopt;
  const Words words = squares_in(line.text);
  if (words.empty() || !toolkit::parse_whole(words[0])) return std::nullopt;
  const bool goes_down = toolkit::parse_whole(words.back()) < toolkit::parse_whole(words[0]);
  return Setting{goes_down ? "snake" : "ladder", line.text, line.number};
}

/// Tells a setting above the header from a title such as "Snake pit".
void check_setting(const Setting& setting) {
  Rules scratch;
  apply_setting(scratch, setting);
  if (setting.key == "rules") choose_rule_set(scratch, setting);
  if (!is_jump(setting) && setting.key != "tokens" && setting.key != "turn") return;
  const Words words = squares_in(setting.text);
  const auto is_square = [](std::string_view word) { return parse_integer(word).has_value(); };
  setting.expect(
      words.size() >= (is_jump(setting) ? 2U : 1U) && std::ranges::all_of(words, is_square),
      "numbers");
}

void add_jump(Rules& rules, const Setting& setting, std::vector<int>& jump_lines) {
  const bool snake = setting.key != "ladder";
  const Words words = squares_in(setting.text);
  if (words.size() != 2) {
    setting.reject(
        fmt::format("expected two squares, as in '{}'", snake ? "snake 16 6" : "ladder 4 14"));
  }
  const Jump jump{Setting{"a jump's first square", words[0], setting.line}.whole(1, rules.last - 1),
                  Setting{"a jump's second square", words[1], setting.line}.whole(1, rules.last)};
  if (jump.from == jump.to || jump.is_snake() != snake) {
    setting.reject(fmt::format("a {}, but this one goes from {} to {}",
                               snake ? "snake goes down" : "ladder goes up", jump.from, jump.to));
  }
  if (jump_lines[jump.from] != 0) {
    setting.reject(
        fmt::format("the jump on line {} already starts on {}", jump_lines[jump.from], jump.from));
  }

  jump_lines[jump.from] = setting.line;
  rules.ends[jump.from] = jump.to;
}

/// Blames the line that closes a cycle.
void refuse_cycles(const Rules& rules, const std::vector<int>& jump_lines) {
  std::vector<int> first_met_from(rules.last + 1);
  for (int first = 1; first < rules.last; ++first) {
    int square = first;
    for (; square != 0 && first_met_from[square] == 0; square = rules.ends[square])
      first_met_from[square] = first;
    if (square == 0 || first_met_from[square] != first) continue;
    int latest = square;
    for (int each = rules.ends[square]; each != square; each = rules.ends[each])
      latest = jump_lines[each] > jump_lines[latest] ? each : latest;
    throw InputError(
        jump_lines[latest],
        fmt::format("the jumps from {} form a cycle, which only 'jumps one' allows", latest));
  }
}

Tokens place_tokens(const Rules& rules, const std::map<std::string_view, Setting>& values) {
  Tokens tokens;
  std::fill_n(tokens.squares.begin(), rules.players, rules.start);
  if (values.contains("turn")) tokens.player = values.at("turn").whole(1, rules.players) - 1;
  if (!values.contains("tokens")) return tokens;
  const Setting& value = values.at("tokens");
  const Words words = split_words(value.text, ",;\"");
  if (std::ssize(words) != rules.players) {
    value.reject(fmt::format("expected {}, one for each player", counted(rules.players, "square")));
  }
  for (int player = rules.players - 1; player >= 0; --player) {
    tokens.squares.at(player) =
        Setting{"a token's square", words[player], value.line}.whole(rules.start, rules.last);
    if (tokens.squares.at(player) == rules.last) tokens.player = player;
  }
  return tokens;
}

/// The options that differ from `classic`, each as `before KEY between VALUE`; and with `assumed`,
/// also those on which households differ.
std::string options_text(const Rules& rules, std::string_view before, std::string_view between,
                         bool assumed) {
  std::string text;
  const auto add = [&](bool differs, std::string_view key, const auto& value) {
    if (differs) text += fmt::format("{}{}{}{}", before, key, between, value);
  };
  add(rules.players != 1, "players", rules.players);
  add(assumed || rules.start != 0, "start", rules.start);
  add(assumed || rules.overshoot != Overshoot::stay, "overshoot",
      overshoots.at(static_cast<std::size_t>(rules.overshoot)));
  add(assumed || rules.six != Six::none, "six", six_rules.at(static_cast<std::size_t>(rules.six)));
  add(rules.push != 0, "push", rules.push);
  add(rules.bias != 0, "p", rules.bias);
  add(rules.escape != 0, "q", rules.escape);
  const auto leads_on = [&](int end) { return rules.ends[end] != 0; };
  add(rules.one_jump || (assumed && std::ranges::any_of(rules.ends, leads_on)), "jumps",
      jump_counts.at(rules.one_jump ? 1 : 0));
  return text;
}

}  // namespace

Recognition recognise_level(const Text& head) {
  const std::optional<Line> top = sections_of(head).header;
  return top ? toolkit::recognition_at(head, top->number) : Recognition::no;
}

Design read_level(const Text& text, const Settings& settings) {
  toolkit::Sections sections = sections_of(text);
  if (!sections.header) {
    throw InputError(sections.body.empty() ? 1 : sections.body[0].number,
                     "a board begins with its last square, as in 'snakes 100'");
  }
  const Words top = toolkit::setting_words(sections.header->text);
  Rules rules;
  rules.last =
      Setting{"the last square", spanning(top[1], top.back()), sections.header->number}.whole(
          2, most_squares);
  rules.ends.resize(rules.last + 1);
  std::vector<int> jump_lines(rules.last + 1);
  toolkit::SettingLines known(header, keys);
  for (const Line& line : known.level_lines(std::move(sections), check_setting)) {
    if (const std::optional<Setting> setting = jump_on(line, known)) {
      add_jump(rules, *setting, jump_lines);
    } else {
      known.add(line);
    }
  }

  std::vector<Setting> changes;
  for (const auto& [key, setting] : known.all()) changes.push_back(setting);
  if (const auto set = settings.options.find("rules"); set != settings.options.end()) {
    for (const Setting& change : choose_rule_set(rules, {set->first, set->second}))
      changes.push_back(change);
  } else if (known.all().contains("rules")) {
    for (const Setting& change : choose_rule_set(rules, known.all().at("rules")))
      apply_setting(rules, change);
  }
  for (const auto& [key, value] : settings.options) changes.push_back({key, trim(value)});
  for (const Setting& change : changes) apply_setting(rules, change);
  if (!rules.one_jump) refuse_cycles(rules, jump_lines);
  return {rules, place_tokens(rules, known.all())};
}

std::string write_level(const Design& design) {
  const Rules& rules = design.rules;
  std::string text =
      fmt::format("{} {}{}\n", header, rules.last, options_text(rules, "\n", " ", false));
  if (design.tokens != place_tokens(rules, {})) {
    text += fmt::format("tokens {}\nturn {}\n", squares_text(rules, design.tokens),
                        design.tokens.player + 1);
  }
  for (const bool snakes : {false, true}) {
    for (const Jump& jump : rules.jumps()) {
      if (jump.is_snake() == snakes)
        text += fmt::format("{} {} {}\n", jump.kind(), jump.from, jump.to);
    }
  }
  return text;
}

std::string describe(const Rules& rules) {
  const std::vector<Jump> jumps = rules.jumps();
  const auto snakes = std::ranges::count_if(jumps, &Jump::is_snake);
  return fmt::format("{} squares, {}, {}{}", rules.last, counted(snakes, "snake"),
                     counted(std::ssize(jumps) - snakes, "ladder"),
                     options_text(rules, ", ", "=", true));
}

}  // namespace parproof::snakes
