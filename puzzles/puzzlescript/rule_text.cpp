#include "rule_text.hpp"

#include <fmt/format.h>

namespace parproof::puzzlescript {
namespace {

constexpr auto prefix_words = std::to_array<std::string_view>(
    {"up", "down", "left", "right", "action", "moving", "orthogonal", "horizontal", "vertical",
     "parallel", "perpendicular", ">", "<", "^", "v", "stationary", "no", "random", "randomdir"});

/// In the order of their bits.
constexpr auto command_words =
    std::to_array<std::string_view>({"again", "cancel", "checkpoint", "message", "restart", "win"});

constexpr auto fork_rule_words = std::to_array<std::string_view>(
    {"global", "once", "goto", "gosub", "subroutine", "undo", "quit", "link", "nosave", "border",
     "lclick", "mclick", "rclick", "reaction"});

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  if (text.starts_with('+')) {
    tokens.emplace_back("+");
    text.remove_prefix(1);
  }
  for (std::string_view word : split_words(text)) {
    while (!word.empty()) {
      std::size_t size = 0;
      while (size < word.size() && !contains(std::string_view("[]|"), word[size]) &&
             !word.substr(size).starts_with("->"))
        ++size;
      if (size == 0) size = word[0] == '-' ? 2 : 1;
      tokens.push_back(word.substr(0, size));
      word.remove_prefix(size);
    }
  }
  return tokens;
}

bool is_sound(std::string_view word) {
  return word.starts_with("sfx") && parse_integer(word.substr(3));
}

class RuleReader {
 public:
  RuleReader(int line, const Names& names, Diagnostics& diagnostics)
      : names_(names), diagnostics_(diagnostics), rule_{line} {}

  std::optional<RuleText> read(std::span<const std::string_view> tokens) {
    for (; !tokens.empty() && tokens.front() != "["; tokens = tokens.subspan(1))
      take_opening_word(tokens.front());
    if (rule_.directions.empty()) rule_.directions.assign(directions.begin(), directions.end());
    for (const std::string_view token : tokens) take(token);
    if (!past_arrow_) error("this rule has no arrow");
    if (sides_[0].empty() || is_spoilt_) return {};
    rule_.rewrites = !sides_[1].empty();
    if (rule_.rewrites ? sides_[0].size() != sides_[1].size() : !has_command_) {
      warn("this rule is dropped, since its sides differ in their number of brackets");
      return {};
    }
    if (lone_prefix_ != Prefix::none) {
      const std::string fault =
          fmt::format("'{}' must be followed by an object", word_for(lone_prefix_));
      if (rule_.rewrites) throw InputError(rule_.line, fault);
      diagnostics_.guess(rule_.line, "this rule is dropped, since " + fault);
      return {};
    }
    for (std::size_t index = 0; index < sides_[0].size(); ++index) {
      if (!pair_bracket(index)) return {};
    }
    return rule_;
  }

 private:
  /// Its terms are in `left`, on either side.
  using Row = std::vector<TermCell>;

  void warn(std::string message) { diagnostics_.warn(rule_.line, std::move(message)); }
  void error(std::string message) { diagnostics_.error(rule_.line, std::move(message)); }

  void ignore(std::string_view word) {
    if (contains(fork_rule_words, word) && !names_.find(word)) refuse_fork_word(rule_.line, word);
    error(fmt::format("{} is {}, and is ignored", in_quotes(word),
                      row_ && !names_.find(word) ? "not defined" : "out of place"));
  }

  void take_opening_word(std::string_view word) {
    const auto found = find_word(prefix_words, word);
    const Prefix prefix = found ? static_cast<Prefix>(*found) : Prefix::none;
    if (word == "+") {
      rule_.joins_group = true;
    } else if (word == "late") {
      rule_.late = true;
    } else if (word == "rigid") {
      rule_.rigid = true;
    } else if (prefix == Prefix::random) {
      rule_.random = true;
    } else if (prefix <= Prefix::right) {
      rule_.directions.push_back(static_cast<Movement>(prefix));
    } else if (prefix >= Prefix::orthogonal && prefix <= Prefix::vertical) {
      for (const Movement each : movements_in(prefix, Movement::up))
        rule_.directions.push_back(each);
    } else {
      is_spoilt_ = is_spoilt_ || word == "->";
      ignore(word);
    }
  }

  void take(std::string_view token) {
    if (token == "[") {
      if (row_) warn("a bracket opens inside another");
      row_.emplace();
    } else if (token == "|" || token == "]") {
      end_cell(token);
    } else if (token == "->") {
      if (row_ || past_arrow_) error("this arrow is out of place");
      past_arrow_ = true;
    } else if (const auto prefix = find_word(prefix_words, token)) {
      take_prefix(static_cast<Prefix>(*prefix));
    } else if (const auto name = names_.find(token)) {
      take_name(token, *name);
    } else if (token == "..." && row_) {
      cell_.is_ellipsis = true;
    } else if (const auto command = find_word(command_words, token); command || is_sound(token)) {
      if (row_ || !past_arrow_)
        warn("a command belongs at the end of its rule, but counts here too");
      if (command) rule_.commands |= 1U << *command;
      has_command_ = true;
    } else {
      ignore(token);
    }
  }

  void take_name(std::string_view word, int name) {
    if (row_) {
      cell_.left.push_back({std::exchange(prefix_, Prefix::none), name});
    } else {
      warn(fmt::format("{} is outside the brackets, and is ignored", in_quotes(word)));
    }
  }

  void take_prefix(Prefix prefix) {
    if (!row_) {
      warn(fmt::format("'{}' belongs at the start of the rule, and is ignored", word_for(prefix)));
    } else if (prefix_ != Prefix::none) {
      error(fmt::format("'{}' follows '{}', and is ignored", word_for(prefix), word_for(prefix_)));
    } else {
      prefix_ = prefix;
    }
  }

  void end_cell(std::string_view token) {
    if (!row_) {
      warn(fmt::format("'{}' is outside the brackets", token));
      if (token == "]") sides_[past_arrow_ ? 1 : 0].emplace_back();
      return;
    }
    if (prefix_ != Prefix::none) lone_prefix_ = std::exchange(prefix_, Prefix::none);
    row_->push_back(std::exchange(cell_, {}));
    if (token == "]") sides_[past_arrow_ ? 1 : 0].push_back(*std::exchange(row_, std::nullopt));
  }

  /// Returns false if the rule is dropped.
  bool pair_bracket(std::size_t index) {
    Row row = sides_[0][index];
    if (rule_.rewrites && row.size() != sides_[1][index].size()) {
      throw InputError(rule_.line,
                       fmt::format("bracket {} has {} on the left and {} on the right", index + 1,
                                   counted(std::ssize(row), "cell"), sides_[1][index].size()));
    }
    for (std::size_t place = 0; rule_.rewrites && place < row.size(); ++place) {
      const TermCell& right = sides_[1][index][place];
      if (right.is_ellipsis && !right.left.empty())
        diagnostics_.guess(rule_.line, "the objects beside an ellipsis are ignored");
      if (right.is_ellipsis != row[place].is_ellipsis)
        error("an ellipsis must be in the same place on both sides; the left one counts");
      if (!right.is_ellipsis && !row[place].is_ellipsis) row[place].right = right.left;
    }
    if (row.empty() || row.front().is_ellipsis || row.back().is_ellipsis ||
        std::ranges::any_of(
            row, [](const TermCell& cell) { return cell.is_ellipsis && !cell.left.empty(); })) {
      error("this rule is dropped, since an ellipsis must stand alone between two cells");
      return false;
    }
    if (std::ranges::count(row, true, &TermCell::is_ellipsis) > 2) {
      diagnostics_.guess(rule_.line,
                         "this rule is dropped, since a bracket has more than two ellipses");
      return false;
    }
    rule_.brackets.push_back(std::move(row));
    return true;
  }

  const Names& names_;
  Diagnostics& diagnostics_;
  RuleText rule_;
  std::array<std::vector<Row>, 2> sides_;
  /// Set inside a bracket.
  std::optional<Row> row_;
  TermCell cell_;
  Prefix prefix_ = Prefix::none;
  /// One that no object follows.
  Prefix lone_prefix_ = Prefix::none;
  bool past_arrow_ = false;
  bool has_command_ = false;
  bool is_spoilt_ = false;
};

}  // namespace

std::optional<RuleText> read_rule(const SourceLine& line, const Names& names,
                                  Diagnostics& diagnostics) {
  return RuleReader(line.number, names, diagnostics).read(tokens_of(line.text));
}

std::string_view word_for(Prefix prefix) {
  return prefix_words.at(static_cast<std::size_t>(prefix));
}

std::vector<Movement> movements_in(Prefix prefix, Movement rule_direction) {
  if (prefix < Prefix::moving || prefix > Prefix::perpendicular) return {};
  if (prefix == Prefix::moving) return {movements.begin(), movements.end()};
  if (prefix == Prefix::orthogonal) return {directions.begin(), directions.end()};
  const Prefix upright =
      rule_direction <= Movement::down ? Prefix::parallel : Prefix::perpendicular;
  if (prefix == Prefix::vertical || prefix == upright) return {Movement::up, Movement::down};
  return {Movement::left, Movement::right};
}

}  // namespace parproof::puzzlescript
