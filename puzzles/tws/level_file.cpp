#include "level_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "parproof/toolkit/keyword_file.hpp"

namespace parproof::tws {
namespace {

constexpr std::size_t most_sequence_moves = 100'000;

/// Each set in order, with labels counted within it.
Pieces in_order(const Definition& definition) {
  Pieces pieces;
  for (const Set& set : definition.sets) {
    for (int label = 0; label < set.size; ++label) pieces.push_back({label});
  }
  return pieces;
}

/// A set's pieces, with only what no move changes.
Pieces inventory(const Set& set, const Pieces& pieces) {
  Pieces row(pieces.begin() + set.first_slot, pieces.begin() + set.first_slot + set.size);
  for (Piece& piece : row) piece.twist = std::min(piece.twist, 0);
  std::ranges::sort(row);
  return row;
}

Transformation move_named(const Definition& definition, std::string_view name, int line) {
  if (auto move = definition.find_move(plain_punctuation(name))) return std::move(*move);
  throw InputError(line, unknown_word("move", name,
                                      std::vector<std::string_view>(definition.bases.begin(),
                                                                    definition.bases.end())));
}

class DefinitionReader {
 public:
  explicit DefinitionReader(Statements& statements) : statements_(statements) {}

  Definition read() {
    if (statements_.keyword() == "Name") {
      const Statements::Words words = statements_.take(2);
      definition_.name = spanning(words[1], words.back());
    }
    while (statements_.keyword() == "Set") read_set();
    read_goal();
    while (!statements_.done() && !begins_scramble(statements_.keyword())) read_statement();
    resolve_derived();
    definition_.illegal.assign(illegal_.begin(), illegal_.end());
    if (definition_.bases.empty()) throw fault("the definition has no Move");
    return std::move(definition_);
  }

 private:
  /// A sequence or an alias, which may name moves that come later.
  struct Derived {
    Statements::Words words;
    int line;
    /// The first word that is not yet known to be a move.
    std::size_t unknown = 2;
  };

  [[nodiscard]] InputError fault(const std::string& message) const {
    return {statements_.line(), message};
  }

  void read_set() {
    const auto words = statements_.take(4, 4);
    if (std::ranges::count(definition_.sets, words[1], &Set::name) != 0)
      throw fault("there is already a set of this name");
    if (words[1] == "End" || words[1] == "?" || parse_integer(words[1]) ||
        toolkit::is_comment(words[1]))
      throw fault(fmt::format("a block could not tell a set named {} from its other lines",
                              in_quotes(words[1])));
    definition_.sets.push_back({std::string(words[1]), definition_.slot_count(),
                                statements_.number(words[2], 1, 255),
                                statements_.number(words[3], 1, 127)});
    if (definition_.slot_count() > most_slots)
      throw fault(fmt::format("the sets have more than {} slots together", most_slots));
    if (definition_.sets.size() > most_sets)
      throw fault(fmt::format("there are more than {} sets", most_sets));
    values_ += definition_.sets.back().size * definition_.sets.back().twists;
    if (values_ > most_values)
      throw fault(
          fmt::format("the sets have more than {} slots, counted with their twists", most_values));
  }

  void read_goal() {
    const std::string_view keyword = statements_.done() ? "" : statements_.take()[0];
    if (definition_.sets.empty() || (keyword != "Solved" && keyword != "StartState")) {
      throw fault(fmt::format("expected {}, not {}",
                              definition_.sets.empty() ? "Name or Set" : "Set or Solved",
                              in_quotes(keyword)));
    }
    definition_.goal =
        statements_.take_block(definition_, keyword == "Solved" ? 1 : 0, in_order(definition_));
    for (const Set& set : definition_.sets) {
      const auto disagree = [](Piece one, Piece other) {
        return one.label == other.label && one != other;
      };
      if (const Pieces row = inventory(set, definition_.goal);
          std::ranges::adjacent_find(row, disagree) != row.end()) {
        throw fault("pieces with one label must all have a ? for their twist, or none");
      }
    }
  }

  void read_statement() {
    constexpr auto keywords = std::to_array<std::string_view>(
        {"Move", "MoveTransformation", "MoveSequence", "MoveAlias", "Illegal"});
    const std::string_view keyword = statements_.keyword();
    if (keyword == "Move" || keyword == "MoveTransformation") {
      read_move(keyword == "Move");
    } else if (keyword == "MoveSequence" || keyword == "MoveAlias") {
      derived_.push_back(
          {statements_.take(3, keyword == "MoveAlias" ? 3 : SIZE_MAX), statements_.line()});
      check_names(derived_.size(), statements_.line());
      derived_moves_ += derived_.back().words.size() - 2;
      if (derived_moves_ > most_sequence_moves)
        throw fault(
            fmt::format("the sequences have more than {} moves in all", most_sequence_moves));
    } else if (keyword == "Illegal") {
      const auto words = statements_.take(4);
      const Set& set = statements_.set_named(definition_, words[1]);
      const int slot = set.first_slot + statements_.number(words[2], 1, set.size) - 1;
      for (const std::string_view label : std::span(words).subspan(3))
        illegal_.emplace(slot, statements_.number(label, 1, 255) - 1);
    } else {
      statements_.take();
      throw fault(unknown_word("statement", keyword, keywords));
    }
  }

  /// In a `Move`, a twist belongs to the slot that the piece leaves.
  void read_move(bool one_based) {
    const std::string name = plain_punctuation(statements_.take(2, 2)[1]);
    const int line = statements_.line();
    const Pieces ordered = in_order(definition_);
    const Pieces written = statements_.take_block(definition_, one_based ? 1 : 0, ordered);
    Transformation move = written;
    for (const Set& set : definition_.sets) {
      if (inventory(set, written) != inventory(set, ordered)) {
        throw InputError(line,
                         fmt::format("the move {} must name each slot of {} once, and have no ?",
                                     in_quotes(name), in_quotes(set.name)));
      }
      for (Piece& piece : std::span(move).subspan(set.first_slot, set.size)) {
        piece.label += set.first_slot;
        if (one_based) piece.twist = written[piece.label].twist;
      }
    }
    define(name, move, true, line);
  }

  void define(const std::string& name, const Transformation& move, bool is_base, int line) {
    if (std::ranges::count(definition_.bases, name) != 0)
      throw InputError(line, "there is already a move of this name");
    definition_.transformations[name] = move;
    if (is_base) definition_.bases.push_back(name);
    for (auto& power : definition_.powers_of(name, line))
      definition_.transformations.insert(std::move(power));
    check_names(definition_.transformations.size(), line);
  }

  void check_names(std::size_t count, int line) const {
    const std::size_t most = std::min(most_move_names, most_move_slots / definition_.slot_count());
    if (count <= most) return;
    throw InputError(
        line,
        fmt::format("the definition has more than {} moves, with their powers and aliases", most));
  }

  void resolve_derived() {
    std::set<std::string> awaited;
    for (const Derived& derived : derived_) awaited.insert(plain_punctuation(derived.words[1]));
    while (!derived_.empty()) {
      const auto is_known = [&](std::string_view name) {
        const std::string plain = plain_punctuation(name);
        return definition_.transformations.contains(plain) ||
               (definition_.power_named(plain) && !awaited.contains(plain));
      };
      auto ready = derived_.begin();
      for (; ready != derived_.end(); ++ready) {
        auto& [words, line, unknown] = *ready;
        while (unknown < words.size() && is_known(words[unknown])) ++unknown;
        if (unknown == words.size()) break;
      }
      if (ready == derived_.end()) ready = derived_.begin();  // Its unknown move is the error.
      Transformation move = definition_.identity();
      for (const std::string_view name : std::span(ready->words).subspan(2))
        move = definition_.after(move, move_named(definition_, name, ready->line));
      define(plain_punctuation(ready->words[1]), move, ready->words[0] == "MoveSequence",
             ready->line);
      derived_.erase(ready);
    }
  }

  Statements& statements_;
  Definition definition_;
  std::vector<Derived> derived_;
  std::size_t derived_moves_ = 0;
  int values_ = 0;
  std::set<std::pair<int, int>> illegal_;
};

Pieces read_compact(const Statements& statements, const Definition& definition,
                    std::string_view text) {
  constexpr std::string_view digits =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const InputError fault(statements.line(),
                         "this is not one digit in base 62 for each slot, or two in a large set");
  if (text.find_first_not_of(digits) != std::string_view::npos) throw InputError(fault);
  Pieces pieces;
  for (const Set& set : definition.sets) {
    const Pieces kinds = inventory(set, definition.goal);
    const std::size_t width = set.size * set.twists <= 62 ? 1 : 2;
    for (int slot = 0; slot < set.size; ++slot, text.remove_prefix(width)) {
      if (text.size() < width) throw InputError(fault);
      const auto value = static_cast<int>((width == 2 ? 62 * digits.find(text[0]) : 0) +
                                          digits.find(text[width - 1]));
      const Piece wild{value / set.twists, Piece::any_twist};
      pieces.push_back(
          std::ranges::binary_search(kinds, wild) ? wild : Piece{wild.label, value % set.twists});
    }
  }
  if (!text.empty()) throw InputError(fault);
  return pieces;
}

std::string block_text(const Definition& definition, std::string_view heading, const Pieces& pieces,
                       bool is_move) {
  std::string text = fmt::format("{}\n", heading);
  const Transformation unmoved = definition.identity();
  for (const Set& set : definition.sets) {
    const auto first = pieces.begin() + set.first_slot;
    // A large puzzle's move leaves most sets alone.
    if (is_move && definition.slot_count() > most_tabled_slots &&
        std::equal(first, first + set.size, unmoved.begin() + set.first_slot))
      continue;
    std::string labels;
    std::string twists;
    for (const Piece piece : std::span(pieces).subspan(set.first_slot, set.size)) {
      labels += fmt::format(" {}", piece.label - (is_move ? set.first_slot : 0));
      twists += piece.twist == Piece::any_twist ? " ?" : fmt::format(" {}", piece.twist);
    }
    text += fmt::format("{}\n{}\n{}\n", set.name, labels.substr(1), twists.substr(1));
  }
  return text + "End\n";
}

}  // namespace

Definition read_definition(Statements& statements) { return DefinitionReader(statements).read(); }

Scramble read_scramble(Statements& statements, const Definition& definition) {
  const auto words = statements.take();
  Scramble scramble{std::string(scramble_name(words)), statements.line(), definition.goal};
  if (!begins_scramble(words[0])) {
    throw InputError(scramble.line,
                     unknown_word("statement", words[0],
                                  std::to_array<std::string_view>(
                                      {"Scramble", "ScrambleState", "ScrambleAlg", "CPOS"})));
  }
  if (words[0] == "CPOS") {
    scramble.pieces = read_compact(statements, definition, words.back());
  } else if (words[0] == "ScrambleAlg") {
    while (statements.keyword() != "End") {
      for (const std::string_view name : statements.take()) {
        scramble.pieces =
            definition.after(scramble.pieces, move_named(definition, name, statements.line()));
        scramble.moves.push_back(name);
      }
    }
    statements.take(1, 1);
  } else {
    for (Piece& piece : scramble.pieces) piece.twist = std::min(piece.twist, 0);
    scramble.pieces =
        statements.take_block(definition, words[0] == "Scramble" ? 1 : 0, scramble.pieces);
  }
  for (const Set& set : definition.sets) {
    if (inventory(set, scramble.pieces) == inventory(set, definition.goal)) continue;
    throw InputError(
        scramble.line,
        fmt::format("the set {} must have the labels of the goal, and the same ones marked ?",
                    in_quotes(set.name)));
  }
  return scramble;
}

std::string write_definition(const Definition& definition, const std::vector<std::string>& bases) {
  std::string text;
  for (const Set& set : definition.sets)
    text += fmt::format("Set {} {} {}\n", set.name, set.size, set.twists);
  text += block_text(definition, "StartState", definition.goal, false);
  for (const std::string& base : bases)
    text += block_text(definition, "MoveTransformation " + base,
                       definition.transformations.at(base), true);
  for (const Set& set : definition.sets) {
    for (const auto& [slot, label] : definition.illegal) {
      if (slot < set.first_slot || slot >= set.first_slot + set.size) continue;
      text += fmt::format("Illegal {} {} {}\n", set.name, slot - set.first_slot + 1, label + 1);
    }
  }
  return text;
}

std::string write_level(const Definition& definition, const std::vector<std::string>& bases,
                        const Pieces& start) {
  return write_definition(definition, bases) +
         block_text(definition, "ScrambleState start", start, false);
}

}  // namespace parproof::tws
