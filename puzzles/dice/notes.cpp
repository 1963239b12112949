#include "notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "notation.hpp"

namespace parproof::dice {
namespace {

/// Words, with each bracket and colon as a word of its own.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (std::string_view word : split_words(text, ",;.#\"")) {
    while (!word.empty()) {
      const std::size_t size = std::max<std::size_t>(1, word.find_first_of("():"));
      tokens.push_back(word.substr(0, size));
      word.remove_prefix(tokens.back().size());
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
    // "Start with R0" is advice. "best R0 C1 R2" and "best: R0" are solutions.
    const bool announced = !led_by_words_ || labelled_ || counted_ || note_.moves.size() >= 3;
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
    note_.moves.reserve(total);
    while (note_.moves.size() < total)
      note_.moves.push_back(note_.moves[note_.moves.size() - size]);
  }

  void add_other(std::string_view token) {
    if (note_.moves.empty()) {
      led_by_words_ = led_by_words_ || is_word(token);
      hinted_ = hinted_ || same_word(token, "hint") || same_word(token, "tip");
      labelled_ = (token == ":" && !hinted_) || same_word(token, "solution");
    } else if (parse_integer(token)) {
      counted_ = true;
    } else if (is_word(token)) {
      word_after_moves_ = true;
      // Words in brackets or after a count are a comment on a solution, not a sentence.
      among_words_ = among_words_ || (groups_.empty() && !counted_);
    }
  }

  void check_size(std::size_t moves) const {
    if (moves <= most_note_moves) return;
    throw InputError(note_.line, fmt::format("this note has more than {} moves", most_note_moves));
  }

  std::vector<std::string_view> tokens_;
  std::size_t index_ = 0;
  Note note_;
  std::vector<std::size_t> groups_;  // The first move of each open bracket.
  bool led_by_words_ = false;
  bool hinted_ = false;
  bool labelled_ = false;
  bool counted_ = false;
  bool word_after_moves_ = false;
  bool among_words_ = false;
};

}  // namespace

std::optional<Note> read_note(const Line& line) { return NoteReader(line).read(); }

std::string note_text(std::span<const std::string> moves) {
  return fmt::format("# {} ({})", fmt::join(moves, ","), moves.size());
}

}  // namespace parproof::dice
