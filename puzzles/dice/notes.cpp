#include "notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "notation.hpp"

namespace parproof::dice {
namespace {

void join_number(std::vector<std::string>& tokens) {
  if (tokens.size() < 2 || std::isdigit(static_cast<unsigned char>(tokens.back()[0])) == 0) return;
  std::string& word = tokens[tokens.size() - 2];
  if (!same_word(word, "row") && !same_word(word, "col") && !same_word(word, "x")) return;
  word += tokens.back();
  tokens.pop_back();
}

/// Words, with each bracket and colon as a word of its own. `Row 2` and `x 3` are one word.
std::vector<std::string> tokens_of(std::string_view text) {
  std::vector<std::string> tokens;
  for (std::string_view word : split_words(text, ",;.#\"=[]`!")) {
    while (!word.empty()) {
      const std::size_t size = std::max<std::size_t>(1, word.find_first_of("():"));
      tokens.emplace_back(word.substr(0, size));
      word.remove_prefix(tokens.back().size());
      join_number(tokens);
    }
  }
  return tokens;
}

/// The 3 of `x3`.
std::optional<int> repeat_count(std::string_view token) {
  for (const std::string_view times : {"x", "X", "*", "×"}) {
    if (token.starts_with(times)) return parse_integer(token.substr(times.size()));
  }
  return std::nullopt;
}

bool is_word(std::string_view token) {
  return std::isalpha(static_cast<unsigned char>(token.front())) != 0 ||
         (token.front() & 0x80) != 0;
}

/// Sorts a line's tokens into what leads up to the moves, the moves, and what follows them.
class NoteReader {
 public:
  explicit NoteReader(const Line& line) : tokens_(tokens_of(line.text)), note_{line.number} {}

  std::optional<Note> read() {
    for (; index_ < tokens_.size(); ++index_) {
      const std::string_view token = tokens_[index_];
      if (read_swipe(token)) {
        if (count_ && groups_.empty() && !word_after_moves_)
          break;  // A second solution, or a comment.
        add_move(token);
      } else if (token == "(") {
        groups_.push_back(note_.moves.size());
      } else if (token == ")") {
        close_group();
      } else {
        add_other(token);
      }
    }
    if (note_.moves.empty()) return std::nullopt;
    // "Never touch R0, R1" is advice. "best: R0" and "mine R0 C1 (2)" are solutions.
    const auto size = std::ssize(note_.moves);
    const bool announced =
        !led_by_words_ || named_ || size >= (labelled_ ? 3 : 5) || (size > 1 && count_ == size);
    note_.claims_to_solve = announced && !among_words_;
    return std::move(note_);
  }

 private:
  void add_move(std::string_view token) {
    check_size(note_.moves.size() + 1);
    note_.moves.emplace_back(token);
    among_words_ = among_words_ || word_after_moves_;
  }

  void close_group() {
    if (groups_.empty()) return;
    const std::size_t begin = groups_.back();
    groups_.pop_back();
    const auto times =
        index_ + 1 < tokens_.size() ? repeat_count(tokens_[index_ + 1]) : std::nullopt;
    if (!times || *times < 1) return;
    ++index_;
    const std::size_t size = note_.moves.size() - begin;
    const std::size_t total = begin + (size * static_cast<std::size_t>(*times));
    check_size(total);
    while (note_.moves.size() < total)
      note_.moves.push_back(note_.moves[note_.moves.size() - size]);
  }

  void add_other(std::string_view token) {
    if (note_.moves.empty()) {
      led_by_words_ = led_by_words_ || is_word(token);
      labelled_ = token == ":";
      const auto is_token = [&](std::string_view word) { return same_word(token, word); };
      if (is_word(token))
        named_ = std::ranges::any_of(
                     std::array{"solution", "best", "optimal", "optimum", "shortest", "human"},
                     is_token) ||
                 (named_ && is_token("known"));
    } else if (const auto number = parse_integer(token)) {
      if (!count_) count_ = number;
    } else if (is_word(token)) {
      word_after_moves_ = true;
      // Words in brackets or after a count are a comment on a solution, not a sentence.
      among_words_ = among_words_ || (groups_.empty() && !count_);
    }
  }

  void check_size(std::size_t moves) const {
    if (moves <= most_note_moves) return;
    throw InputError(note_.line, fmt::format("this note has more than {} moves", most_note_moves));
  }

  std::vector<std::string> tokens_;
  std::size_t index_ = 0;
  Note note_;
  std::vector<std::size_t> groups_;  // The first move of each open bracket.
  bool led_by_words_ = false;
  bool named_ = false;  // The last word before the moves calls them a solution.
  bool labelled_ = false;
  std::optional<int> count_;
  bool word_after_moves_ = false;
  bool among_words_ = false;
};

}  // namespace

std::optional<Note> read_note(const Line& line) { return NoteReader(line).read(); }

std::string note_text(std::span<const std::string> moves) {
  return fmt::format("# {} ({})", fmt::join(moves, ","), moves.size());
}

}  // namespace parproof::dice
