#include "level_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "notation.hpp"
#include "notes.hpp"
#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::dice {
namespace {

constexpr std::size_t header_lines = 5;
constexpr std::size_t most_moves_in_notes = 5 * most_note_moves;

bool is_number(const Line& line) { return parse_integer(line.text).has_value(); }

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool has_lower_case(std::string_view text) {
  return std::ranges::any_of(text, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

bool names_effects(const Line& line) {
  const auto words = split_words(line.text, "|");
  return line.text.find('|') != std::string_view::npos && !words.empty() &&
         find_word(effect_names, words.front());
}

/// The five lines from the number of rows on, or fewer. There may be a title above them, and
/// comments between them.
struct Header {
  std::vector<Line> lines;
  /// If not, they are just the first lines.
  bool is_found = false;
};

Header find_header(const Text& text) {
  std::vector<Line> lines;
  for (const Line& line : text.lines()) {
    if (!toolkit::is_comment(line.text)) lines.push_back(line);
    if (lines.size() == toolkit::most_title_lines + header_lines) break;
  }
  const auto from = [&](std::size_t first, bool is_found) {
    const auto rest = std::span(lines).subspan(first, std::min(header_lines, lines.size() - first));
    return Header{{rest.begin(), rest.end()}, is_found};
  };
  const std::size_t count = std::min(lines.size(), toolkit::most_title_lines + 3);
  for (std::size_t index = 0; index < count; ++index) {
    if (names_effects(lines[index])) return from(std::max<std::size_t>(index, 2) - 2, true);
  }
  for (std::size_t index = 0; index + 2 < count; ++index) {
    if (is_number(lines[index]) && is_number(lines[index + 1]) && !is_number(lines[index + 2])) {
      return from(index, true);
    }
  }
  return from(0, false);
}

std::string rules_line(const Rules& rules) {
  return fmt::format("{}|{}|{}", effect_text(rules.effects[row_axis]),
                     effect_text(rules.effects[column_axis]), validators_text(rules));
}

// The game trims nothing. It takes a word that it does not know for BASIC or NONE, and a cell's
// number from what follows the cell's last space.

bool game_reads_effect(std::string_view written, Effect effect) {
  if (effect.kind != EffectKind::wide)
    return effect.kind == EffectKind::basic || written == effect_text(effect);
  const std::vector<std::string_view> words = split_at(written, ' ');
  return words.size() > 1 && !words[0].empty() && words[0] == trim(words[0]) &&
         parse_integer(words[1]) == effect.depth;
}

bool game_reads_validators(std::string_view written) {
  return std::ranges::all_of(split_at(written, '+'), [](std::string_view part) {
    return std::ranges::none_of(split_words(part, ",;\""), [&](std::string_view word) {
      return word != part && find_word(validator_names, word);
    });
  });
}

bool game_reads_number(std::string_view written, Cell cell) {
  return parse_integer(written.substr(written.rfind(' ') + 1)).value_or(0) == cell.number;
}

class Reader {
 public:
  explicit Reader(const Text& text) : text_(text), lines_(find_header(text).lines) {}

  LevelFile read() {
    if (text_.has_byte_order_mark()) misread(1, "a byte-order mark; save it as UTF-8 without one");
    rules_.lines = {read_size(0, "rows"), read_size(1, "columns")};
    if (rules_.cell_count() < 2)
      throw InputError(lines_[1].number, "a board needs 2 cells or more");
    read_rules(next(2, "the rules, such as BASIC|BASIC|NONE"));
    const std::vector<Cell> start = read_board(next(3, "the start"), "start");
    const std::vector<Cell> goal = read_board(next(4, "the goal"), "goal");

    file_.design = make_design(rules_, start, goal);
    check_spellings();
    check_idle_rules(start);
    file_.first_line = lines_[0].number;
    file_.goal_line = lines_[4].number;
    read_notes();
    return std::move(file_);
  }

 private:
  /// The game compares the text between commas, and so tells two spellings of one cell apart.
  void check_spellings() {
    const auto is_about_cells = [&](const Remark& remark) {
      return remark.code == "game-misreads" && remark.line >= lines_[3].number;
    };
    if (std::ranges::any_of(file_.remarks, is_about_cells)) return;
    std::map<Cell, std::string_view> usual;
    for (std::size_t index = 0; index < spellings_.size(); ++index) {
      const auto [cell, text] = spellings_[index];
      const std::string_view first = usual.try_emplace(cell, text).first->second;
      if (first == text) continue;
      const auto half = static_cast<std::size_t>(rules_.cell_count());
      const bool can_match = std::ranges::is_permutation(std::span(spellings_).first(half),
                                                         std::span(spellings_).last(half));
      misread(lines_[index < half ? 3 : 4].number,
              fmt::format("{} and {} as different cells, so {}; spell them alike, blanks included",
                          in_quotes(first), in_quotes(text),
                          can_match ? "it may need more moves" : "the level cannot be won"));
      return;
    }
  }

  /// A rule with no cell to act on usually means that a letter was mistyped. The rules for fixed
  /// cells are left out, since the game's own levels carry them to spare.
  void check_idle_rules(const std::vector<Cell>& start) {
    const auto check = [&](bool is_set, std::string_view rule, std::string_view noun,
                           std::string_view letters) {
      const auto is_on_board = [&](char letter) {
        return std::ranges::any_of(start, [&](Cell cell) {
          return cell.has(static_cast<Letter>(letter_names.find(letter)));
        });
      };
      if (!is_set || std::ranges::any_of(letters, is_on_board)) return;
      file_.remarks.push_back(
          {"idle-rule", lines_[2].number,
           fmt::format("{} has no {} to act on; give a cell the letter {}, or remove the rule",
                       rule, noun, fmt::join(letters, " or "))});
    };
    const auto has_effect = [&](EffectKind kind) {
      return std::ranges::count(rules_.effects, kind, &Effect::kind) != 0;
    };
    check(has_effect(EffectKind::lightning), "LIGHTNING", "bolt", "B");
    check(has_effect(EffectKind::bandaged), "BANDAGED", "bond", "UDLR");
    check(rules_.has(Validator::arrows), "ARROWS", "arrow", "HV");

    check(rules_.has(Validator::enabler), "ENABLER", "enabler", "E");
  }

  void read_notes() {
    std::size_t moves = 0;
    for (const Line& line : text_.lines()) {
      std::optional<Note> note = line.number > file_.goal_line ? read_note(line) : std::nullopt;
      if (!note) continue;
      if (note->claims_to_solve && line.number == file_.goal_line + 1) {
        misread(line.number, "a solution on the help line; put a blank line above it");
      }
      moves += note->moves.size();
      if (moves > most_moves_in_notes) {
        throw InputError(line.number, fmt::format("the notes have more than {} moves in all",
                                                  most_moves_in_notes));
      }
      file_.notes.push_back(std::move(*note));
    }
  }

  /// One of the five lines of the header.
  const Line& next(std::size_t index, std::string_view what) {
    if (index >= lines_.size()) {
      throw InputError(lines_.empty() ? 1 : lines_.back().number + 1,
                       fmt::format("the file ends before {}", what));
    }
    if (lines_[index].number != static_cast<int>(index) + 1 && !displaced_) {
      displaced_ = true;
      misread(static_cast<int>(index) + 1,
              fmt::format("this line as {}; remove the blank lines or text above line {}", what,
                          lines_[index].number));
    }
    return lines_[index];
  }

  void misread(int line, std::string_view what) {
    const bool repeated = std::ranges::any_of(file_.remarks, [&](const Remark& remark) {
      return remark.line == line && remark.message.ends_with(what);
    });
    if (repeated) return;
    file_.remarks.push_back({"game-misreads", line, fmt::format("the game will misread {}", what)});
  }

  int read_size(std::size_t index, std::string_view noun) {
    const Line& line = next(index, fmt::format("the number of {}", noun));
    const std::optional<int> size = parse_integer(line.text);
    if (!size || *size < 1 || *size > most_lines) {
      throw InputError(line.number, fmt::format("expected the number of {}, from 1 to {}, not {}",
                                                noun, most_lines, in_quotes(line.text)));
    }
    if (line.raw != line.text)
      misread(line.number, "this line; leave only the number, with no blanks");
    return *size;
  }

  void read_rules(const Line& line) {
    const std::vector<std::string_view> parts = split_at(line.text, '|');
    if (parts.size() != 3) {
      throw InputError(line.number,
                       fmt::format("the rules are ROW EFFECT|COLUMN EFFECT|VALIDATORS, such as "
                                   "GEAR|WIDE 2|NONE, but {} has {}",
                                   in_quotes(line.text), counted(std::ssize(parts), "part")));
    }
    for (const Axis axis : axes) rules_.effects[axis] = read_effect(line, trim(parts[axis]), axis);
    read_validators(line, parts[2]);
    if (has_lower_case(line.text)) misread(line.number, "words in lower case; use capitals");
    const std::vector<std::string_view> written = split_at(line.raw, '|');
    const bool is_exact = std::ranges::all_of(axes, [&](Axis axis) {
      return has_lower_case(written[axis]) ||
             game_reads_effect(written[axis], rules_.effects[axis]);
    });
    if (!is_exact || !game_reads_validators(written[2])) {
      misread(line.number,
              fmt::format("these rules; write {}, with nothing around it", rules_line(rules_)));
    }
  }

  [[nodiscard]] Effect read_effect(const Line& line, std::string_view text, Axis axis) const {
    const auto digits =
        static_cast<std::size_t>(std::ranges::find_if(text, is_digit) - text.begin());
    const std::string_view word = trim(text.substr(0, digits));
    const std::optional<std::size_t> index = find_word(effect_names, word);
    if (!index) throw InputError(line.number, unknown_word("effect", word, effect_names));

    Effect effect{static_cast<EffectKind>(*index)};
    if (effect.kind == EffectKind::wide) {
      effect.depth = parse_integer(text.substr(digits)).value_or(0);
      if (effect.depth < 1)
        throw InputError(line.number, "WIDE needs a depth from 1, as in WIDE 2");
    } else if (digits != text.size()) {
      throw InputError(line.number, fmt::format("{} takes no number", effect_names[*index]));
    } else if (effect.kind == EffectKind::gear || effect.kind == EffectKind::carousel) {
      effect.depth = 2;
    }
    if (effect.depth > rules_.lines[axis]) {
      const char* noun = axis == row_axis ? "row" : "column";
      throw InputError(line.number,
                       fmt::format("{} needs {}, but the board has {}", effect_text(effect),
                                   counted(effect.depth, noun), rules_.lines[axis]));
    }
    return effect;
  }

  void read_validators(const Line& line, std::string_view text) {
    const auto words = split_words(text, "+");
    if (words.empty()) throw InputError(line.number, "the validators are missing; write NONE");
    std::vector<std::string_view> names(validator_names.begin(), validator_names.end());
    names.emplace_back("NONE");
    for (const std::string_view word : words) {
      const std::optional<std::size_t> index = find_word(names, word);
      if (!index) throw InputError(line.number, unknown_word("validator", word, names));
      if (*index < validator_names.size()) rules_.add(static_cast<Validator>(*index));
    }
  }

  std::vector<Cell> read_board(const Line& line, std::string_view name) {
    std::vector<std::string_view> fields = split_fields(line.text);
    // Spaces may stand inside a cell too, so they separate cells only where all are plain numbers.
    if (const auto words = split_words(line.text);
        fields.size() == 1 &&
        std::ranges::all_of(words, [](std::string_view word) { return is_digit(word.back()); })) {
      fields = words;
    }
    const auto wanted = static_cast<std::size_t>(rules_.cell_count());
    if (fields.size() < wanted) {
      const char* hint = trim(line.raw).ends_with(',')
                             ? "; it ends in a comma with no cell after it"
                         : fields.size() == 1 ? "; separate the cells with commas"
                                              : "";
      throw InputError(line.number, fmt::format("the {} has {}, but a {}x{} board needs {}{}", name,
                                                counted(std::ssize(fields), "cell"), rules_.rows(),
                                                rules_.columns(), wanted, hint));
    }
    const std::vector<std::string_view> written = split_at(line.raw, ',');
    const bool is_plain =
        written.size() >= fields.size() && line.raw.find('"') == std::string::npos;
    if (!is_plain) misread(line.number, "these cells; separate them with commas, without quotes");
    if (fields.size() > wanted) {
      file_.remarks.push_back(
          {"surplus-cells", line.number,
           fmt::format("the {} has {} for {} places; remove {} and what follows it", name,
                       counted(std::ssize(fields), "cell"), wanted, in_quotes(fields[wanted]))});
    }
    std::vector<Cell> board;
    board.reserve(wanted);
    for (std::size_t index = 0; index < wanted; ++index) {
      board.push_back(read_cell(line, fields[index], name, index));
      if (is_plain) spellings_.emplace_back(board.back(), written[index]);
      if (!is_plain || game_reads_number(written[index], board.back())) continue;
      const bool is_number_first =
          is_digit(fields[index].front()) && !is_digit(fields[index].back());
      misread(line.number, is_number_first ? "a number before a cell's letters; put it last"
                                           : "a cell's number; put it last, with a space between "
                                             "it and any letters, and no blank after it");
    }
    check_bonds(line, board, name);
    return board;
  }

  Cell read_cell(const Line& line, std::string_view text, std::string_view board,
                 std::size_t index) {
    const auto fault = [&](std::string_view what) {
      return InputError(line.number, fmt::format("cell {} of the {}, {}, {}", index + 1, board,
                                                 in_quotes(text), what));
    };
    if (text.empty()) throw fault("is empty; write its number");
    Cell cell;
    bool numbered = false;
    for (std::string_view word : split_words(text)) {
      while (!word.empty()) {
        const std::size_t digits = std::ranges::find_if_not(word, is_digit) - word.begin();
        if (digits == 0) {
          const std::size_t letter = letter_names.find(
              static_cast<char>(std::toupper(static_cast<unsigned char>(word[0]))));
          if (letter == std::string_view::npos) {
            throw fault(
                "should be letters from B, E, F, H, V, U, D, L, R and a number from 0 to 35");
          }
          cell.add(static_cast<Letter>(letter));
        } else {
          const int number = parse_integer(word.substr(0, digits)).value_or(highest_number + 1);
          if (numbered) throw fault("has two numbers; is a comma missing?");
          if (number > highest_number) throw fault("has a number above 35");
          cell.number = static_cast<std::uint8_t>(number);
          numbered = true;
        }
        word.remove_prefix(std::max<std::size_t>(digits, 1));
      }
    }
    if (has_lower_case(text)) misread(line.number, "letters in lower case; use capitals");
    return cell;
  }

  void check_bonds(const Line& line, const std::vector<Cell>& board, std::string_view name) {
    for (int place = 0; place < rules_.cell_count(); ++place) {
      const int row = place / rules_.columns();
      const int column = place % rules_.columns();
      const auto check = [&](Letter letter, Letter opposite, int down, int right) {
        const Cell neighbour = board[rules_.place(row_axis, row + down, column + right)];
        if (!rules_.uses(letter) || !board[place].has(letter) || neighbour.has(opposite)) return;
        file_.remarks.push_back(
            {"unpaired-bond", line.number,
             fmt::format("the {} in row {}, column {} of the {} has no partner; give that "
                         "neighbour the letter {}",
                         letter_names[static_cast<std::size_t>(letter)], row, column, name,
                         letter_names[static_cast<std::size_t>(opposite)])});
      };
      check(Letter::up, Letter::down, -1, 0);
      check(Letter::down, Letter::up, 1, 0);
      check(Letter::left, Letter::right, 0, -1);
      check(Letter::right, Letter::left, 0, 1);
    }
  }

  const Text& text_;
  std::vector<Line> lines_;
  Rules rules_;
  LevelFile file_;
  std::vector<std::pair<Cell, std::string_view>> spellings_;  // The start, then the goal.
  bool displaced_ = false;
};

std::string board_line(const Design& design, const Cells& board) {
  std::string line;
  for (const std::uint16_t kind : board) {
    if (!line.empty()) line += ',';
    line += cell_text(design.kinds[kind]);
  }
  return line;
}

bool looks_like_level(std::span<const Line> lines) {
  if (lines.size() < 3) return std::ranges::any_of(lines, is_number);
  const std::string_view rules = lines[2].text;
  const bool sized = is_number(lines[0]) && is_number(lines[1]);
  if (sized && rules.find('|') != std::string_view::npos) return true;
  if (sized) {
    // One word, known or not, and then two boards.
    const auto is_board = [](const Line& line) { return split_fields(line.text).size() > 1; };
    return find_word(effect_names, split_words(rules).front()) ||
           (lines.size() == header_lines && split_words(rules, ",;").size() == 1 &&
            !has_lower_case(rules) && is_board(lines[3]) && is_board(lines[4]));
  }
  return (is_number(lines[0]) || is_number(lines[1])) &&
         std::ranges::any_of(lines.first(3), names_effects);
}

}  // namespace

Recognition recognise_level(const Text& text) {
  const Header header = find_header(text);
  if (!header.is_found || !looks_like_level(header.lines)) return Recognition::no;
  return toolkit::recognition_at(text, header.lines[0].number);
}

LevelFile read_level(const Text& text) { return Reader(text).read(); }

std::string write_level(const Design& design, const Cells& start) {
  const Rules& rules = design.rules;
  return fmt::format("{}\n{}\n{}\n{}\n{}\n\n", rules.rows(), rules.columns(), rules_line(rules),
                     board_line(design, start), board_line(design, design.goal));
}

}  // namespace parproof::dice
