#include "level_file.hpp"

#include <fmt/core.h>

#include <charconv>
#include <span>

#include "notation.hpp"
#include "parproof/detail/keyword_file.hpp"

namespace parproof::snakes {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view header = "snakes";
constexpr auto keys =
    std::to_array<std::string_view>({"rules", "players", "start", "overshoot", "six", "push", "p",
                                     "q", "tokens", "turn", "snake", "ladder"});
constexpr auto rule_sets = std::to_array<std::string_view>({"classic", "duel"});
constexpr auto overshoots = std::to_array<std::string_view>({"stay", "bounce", "win"});
constexpr auto sixes = std::to_array<std::string_view>({"none", "sum", "move"});

/// What stands after a key. Line 0 is the command line.
struct Value {
  std::string_view key;
  std::string_view text;
  int line = 0;

  [[noreturn]] void reject(const std::string& message) const {
    if (line == 0) throw UsageError(message);
    throw InputError(line, message);
  }

  [[nodiscard]] int whole(int least, int most) const {
    const std::optional<int> number = parse_integer(text);
    if (number && *number >= least && *number <= most) return *number;
    reject(fmt::format("{} must be a whole number from {} to {}, not {}", key, least, most,
                       in_quotes(text)));
  }

  [[nodiscard]] double chance() const {
    double number = -1;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr == end && number >= 0 && number <= 1)
      return number;
    reject(fmt::format("{} must be from 0 to 1, as in 0.25, not {}", key, in_quotes(text)));
  }

  [[nodiscard]] std::size_t among(std::span<const std::string_view> names) const {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (same_word(names[index], text)) return index;
    }
    reject(unknown_word(fmt::format("value of {}", key), text, names));
  }
};

/// The words of a line from one on, as they were written.
std::string_view text_from(const Words& words, std::size_t first) {
  if (first >= words.size()) return {};
  return {words[first].data(), words.back().data() + words.back().size()};
}

/// A short title may stand above the header.
std::optional<std::size_t> header_place(const std::vector<Line>& lines) {
  for (std::size_t index = 0; index < lines.size() && index <= 3; ++index) {
    const Words words = detail::setting_words(lines[index]);
    if (words.size() >= 2 && same_word(words[0], header) &&
        (words.size() == 2 || parse_integer(words[1])) &&
        words[1].find_first_of("0123456789") != std::string_view::npos)
      return index;
  }
  return std::nullopt;
}

std::vector<Line> lines_of(const Text& text) { return detail::lines_below_header(text, header); }

void set_option(Rules& rules, const Value& value) {
  if (value.key == "players") rules.players = value.whole(1, most_players);
  if (value.key == "start") rules.start = value.whole(0, 1);
  if (value.key == "overshoot") rules.overshoot = static_cast<Overshoot>(value.among(overshoots));
  if (value.key == "six") rules.six = static_cast<Six>(value.among(sixes));
  if (value.key == "push") rules.push = value.whole(0, most_squares);
  if (value.key == "p") rules.bias = value.chance();
  if (value.key == "q") rules.escape = value.chance();
}

/// Takes a set's name, and returns the changes that follow it, as in `duel p=0.5`.
std::vector<Value> choose_rule_set(Rules& rules, const Value& value) {
  const Words words = split_words(value.text, "=");
  if (Value{value.key, words.empty() ? "" : words[0], value.line}.among(rule_sets) == 1) {
    rules.players = 2;
    rules.start = 1;
    rules.six = Six::sum;
    rules.push = 3;
  }
  std::vector<Value> changes;
  const auto options = std::span(keys).subspan(1, 7);
  for (std::size_t index = 1; index < words.size(); index += 2) {
    changes.push_back({options[Value{value.key, words[index], value.line}.among(options)],
                       index + 1 < words.size() ? words[index + 1] : "", value.line});
  }
  return changes;
}

void add_jump(Rules& rules, const Words& words, int line, std::vector<int>& jump_lines) {
  const bool snake = same_word(words[0], "snake");
  if (words.size() != 3) {
    throw InputError(line, fmt::format("expected two squares, as in '{}'",
                                       snake ? "snake 16 6" : "ladder 4 14"));
  }
  const Jump jump{Value{"a jump's first square", words[1], line}.whole(1, rules.last - 1),
                  Value{"a jump's second square", words[2], line}.whole(1, rules.last)};
  if (jump.from == jump.to || jump.is_snake() != snake) {
    throw InputError(line,
                     fmt::format("a {}, but this one goes from {} to {}",
                                 snake ? "snake goes down" : "ladder goes up", jump.from, jump.to));
  }
  if (jump_lines[jump.from] != 0) {
    throw InputError(line, fmt::format("the jump on line {} already starts on {}",
                                       jump_lines[jump.from], jump.from));
  }
  for (int square = jump.to; square != 0; square = rules.ends[square]) {
    if (square == jump.from) {
      throw InputError(line, fmt::format("the jumps from {} form a cycle", jump.from));
    }
  }
  jump_lines[jump.from] = line;
  rules.ends[jump.from] = jump.to;
}

Tokens place_tokens(const Rules& rules, const std::map<std::string_view, Value>& values) {
  Tokens tokens;
  std::fill_n(tokens.squares.begin(), rules.players, rules.start);
  if (values.contains("turn")) tokens.player = values.at("turn").whole(1, rules.players) - 1;
  if (!values.contains("tokens")) return tokens;
  const Value& value = values.at("tokens");
  const Words words = split_words(value.text, ",;\"");
  if (std::ssize(words) != rules.players) {
    value.reject(fmt::format("expected {}, one for each player", counted(rules.players, "square")));
  }
  for (int player = rules.players - 1; player >= 0; --player) {
    tokens.squares.at(player) =
        Value{"a token's square", words[player], value.line}.whole(rules.start, rules.last);
    if (tokens.squares.at(player) == rules.last) tokens.player = player;
  }
  return tokens;
}

}  // namespace

bool has_board_header(const Text& text) { return header_place(lines_of(text)).has_value(); }

Design read_level(const Text& text, const Settings& settings) {
  const std::vector<Line> lines = lines_of(text);
  const std::optional<std::size_t> top = header_place(lines);
  if (!top) {
    throw InputError(lines.empty() ? 1 : lines[0].number,
                     "a board begins with its last square, as in 'snakes 100'");
  }
  Rules rules;
  rules.last =
      Value{"the last square", text_from(detail::setting_words(lines[*top]), 1), lines[*top].number}
          .whole(2, most_squares);
  rules.ends.resize(rules.last + 1);
  std::vector<int> jump_lines(rules.last + 1);
  std::map<std::string_view, int> key_lines;
  std::map<std::string_view, Value> values;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Words words = detail::setting_words(lines[index]);
    const int line = lines[index].number;
    if (words.empty() || index == *top) continue;
    const auto is_first_word = [&](std::string_view key) { return same_word(key, words[0]); };
    if (index < *top && (words.size() > 3 || std::ranges::none_of(keys, is_first_word))) continue;
    if (is_first_word("snake") || is_first_word("ladder")) {
      add_jump(rules, words, line, jump_lines);
    } else {
      const std::string_view key = detail::claim_setting(words[0], keys, line, key_lines);
      values[key] = {key, text_from(words, 1), line};
    }
  }

  std::vector<Value> changes;
  for (const auto& [key, value] : values) changes.push_back(value);
  if (const auto set = settings.options.find("rules"); set != settings.options.end()) {
    for (const Value& change : choose_rule_set(rules, {set->first, set->second}))
      changes.push_back(change);
  } else if (values.contains("rules")) {
    for (const Value& change : choose_rule_set(rules, values.at("rules")))
      set_option(rules, change);
  }
  for (const auto& [key, value] : settings.options) changes.push_back({key, trim(value)});
  for (const Value& change : changes) set_option(rules, change);
  return {rules, place_tokens(rules, values)};
}

namespace {

/// The options that differ from `classic`, each as `before KEY between VALUE`.
std::string options_text(const Rules& rules, std::string_view before, std::string_view between) {
  std::string text;
  const auto add = [&](bool differs, std::string_view key, const auto& value) {
    if (differs) text += fmt::format("{}{}{}{}", before, key, between, value);
  };
  add(rules.players != 1, "players", rules.players);
  add(rules.start != 0, "start", rules.start);
  add(rules.overshoot != Overshoot::stay, "overshoot",
      overshoots.at(static_cast<std::size_t>(rules.overshoot)));
  add(rules.six != Six::none, "six", sixes.at(static_cast<std::size_t>(rules.six)));
  add(rules.push != 0, "push", rules.push);
  add(rules.bias != 0, "p", rules.bias);
  add(rules.escape != 0, "q", rules.escape);
  return text;
}

}  // namespace

std::string write_level(const Design& design) {
  const Rules& rules = design.rules;
  std::string text = fmt::format("{} {}{}\n", header, rules.last, options_text(rules, "\n", " "));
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
                     counted(std::ssize(jumps) - snakes, "ladder"), options_text(rules, ", ", "="));
}

}  // namespace parproof::snakes
