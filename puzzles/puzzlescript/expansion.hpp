#pragma once

// From a line of the source to its variants. They run in the order in which they are made here, so
// that order is part of the language.

#include "rule_text.hpp"

namespace parproof::puzzlescript {

class Expander {
 public:
  Expander(const Game& game, const Names& names, Diagnostics& diagnostics)
      : game_(game), names_(names), diagnostics_(diagnostics) {}

  /// Throws `InputError` past the limits on all the game's rules.
  std::vector<Rule> expand(RuleText text);

 private:
  /// Where a term is on the left side.
  struct Place {
    std::size_t bracket;
    std::size_t cell;
    std::size_t term;
  };

  struct Variant {
    Movement direction;
    TermBrackets brackets;

    auto operator<=>(const Variant&) const = default;
  };

  /// A term on the left that gives a variant for each value, with the terms on the right that
  /// follow it.
  struct Choice {
    Place source;
    std::vector<Place> followers{};
  };

  bool check_terms(RuleText& text);
  void split_aggregates(std::vector<Term>& terms, int line);
  [[nodiscard]] static std::vector<Choice> movement_choices(const Variant& variant, int line);
  [[nodiscard]] std::optional<std::vector<Choice>> property_choices(const Variant& variant,
                                                                    int line) const;
  [[nodiscard]] bool is_property(const Term& term) const;
  void enumerate(Variant variant, std::span<const Choice> movement_sets,
                 std::span<const Choice> properties, int line, std::vector<Variant>& variants);
  std::optional<Rule> rule_of(Variant variant, const RuleText& text);

  const Game& game_;
  const Names& names_;
  Diagnostics& diagnostics_;
  std::size_t rules_ = 0;
  std::size_t terms_ = 0;
};

}  // namespace parproof::puzzlescript
