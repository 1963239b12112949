#include "expansion.hpp"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "rewriting.hpp"

namespace parproof::puzzlescript {
namespace {

/// The terms of one line, so that binding them to one another stays quick.
constexpr std::size_t most_written_terms = 5000;

using Side = std::vector<Term> TermCell::*;

/// Calls `visit(term, bracket, cell, index)` in reading order.
void each_term(auto& brackets, Side side, const auto& visit) {
  for (std::size_t bracket = 0; bracket < brackets.size(); ++bracket) {
    for (std::size_t cell = 0; cell < brackets[bracket].size(); ++cell) {
      for (std::size_t index = 0; auto& term : brackets[bracket][cell].*side)
        visit(term, bracket, cell, index++);
    }
  }
}

void each_term(auto& brackets, const auto& visit) {
  for (const Side side : {&TermCell::left, &TermCell::right})
    each_term(brackets, side, [&](auto& term, auto... /*place*/) { visit(term); });
}

bool is_set(Prefix prefix) { return prefix >= Prefix::moving && prefix <= Prefix::perpendicular; }

bool depends_on_direction(const TermBrackets& brackets) {
  bool depends = std::ranges::any_of(brackets, [](const auto& cells) { return cells.size() > 1; });
  each_term(brackets, [&](const Term& term) {
    depends = depends || (term.prefix >= Prefix::parallel && term.prefix <= Prefix::clockwise);
  });
  return depends;
}

/// Makes relative directions absolute. Without an ellipsis, the rule then runs down or right.
Movement orient(TermBrackets& brackets, Movement direction) {
  using enum Prefix;
  // Forward, back, anticlockwise and clockwise.
  constexpr std::array<std::array<Prefix, 4>, 4> turns = {{{up, down, left, right},
                                                           {down, up, right, left},
                                                           {left, right, down, up},
                                                           {right, left, up, down}}};
  each_term(brackets, [&](Term& term) {
    if (term.prefix >= forward && term.prefix <= clockwise)
      term.prefix =
          turns[index_of(direction)][static_cast<int>(term.prefix) - static_cast<int>(forward)];
  });
  if (direction == Movement::down || direction == Movement::right ||
      std::ranges::any_of(brackets | std::views::join, &TermCell::is_ellipsis))
    return direction;
  for (auto& cells : brackets) std::ranges::reverse(cells);
  return direction == Movement::up ? Movement::down : Movement::right;
}

/// The only element that passes a test, if exactly one does.
auto* only(auto& range, const auto& test) {
  return std::ranges::count_if(range, test) == 1 ? &*std::ranges::find_if(range, test) : nullptr;
}

}  // namespace

std::vector<Rule> Expander::expand(RuleText text) {
  if (!check_terms(text)) return {};
  if (!depends_on_direction(text.brackets)) text.directions.resize(1);
  std::vector<Variant> variants;
  for (const Movement direction : text.directions) {
    Variant variant{direction, text.brackets};
    variant.direction = orient(variant.brackets, direction);
    const std::vector<Choice> movement_sets = movement_choices(variant, text.line);
    const auto properties = property_choices(variant, text.line);
    if (!properties) return {};
    enumerate(std::move(variant), movement_sets, *properties, text.line, variants);
  }
  // Of equal variants the last stays.
  std::vector<Rule> rules;
  std::set<Variant> seen;
  for (Variant& variant : variants | std::views::reverse) {
    if (!seen.insert(variant).second) continue;
    if (auto rule = rule_of(std::move(variant), text)) rules.push_back(std::move(*rule));
  }
  std::ranges::reverse(rules);
  if (rules.empty()) diagnostics_.warn(text.line, "this rule is dropped, since it can never match");
  return rules;
}

/// Returns false if the rule is dropped.
bool Expander::check_terms(RuleText& text) {
  std::size_t count = 0;
  for (TermCell& cell : text.brackets | std::views::join) {
    for (std::vector<Term>* terms : {&cell.left, &cell.right}) {
      for (const Term& term : *terms)
        count += names_[term.name].kind == Meaning::Kind::aggregate
                     ? names_[term.name].members.size()
                     : 1;
      if (count > most_written_terms)
        throw InputError(text.line,
                         fmt::format("a rule may name at most {} objects", most_written_terms));
      split_aggregates(*terms, text.line);
    }
    if (contains(cell.left | std::views::transform(&Term::prefix), Prefix::random))
      diagnostics_.error(text.line, "'random' on the left of a rule is ignored, with its object");
  }
  bool has_layers = true;
  each_term(text.brackets, [&](const Term& term) {
    for (const int object : names_[term.name].members)
      has_layers = has_layers && game_.layer_of(object) != Object::no_layer;
    if (text.late && term.prefix <= Prefix::stationary)
      diagnostics_.error(text.line, "the movements in this late rule are ignored");
  });
  if (!has_layers)
    diagnostics_.guess(text.line, "this rule is dropped, since it names an object with no layer");
  return has_layers;
}

void Expander::split_aggregates(std::vector<Term>& terms, int line) {
  std::vector<Term> split;
  for (const Term& term : terms) {
    if (names_[term.name].kind != Meaning::Kind::aggregate) {
      split.push_back(term);
      continue;
    }
    if (term.prefix == Prefix::no)
      diagnostics_.error(line, "'no' before an aggregate is taken to forbid each of its objects");
    for (const int member : names_[term.name].members) split.push_back({term.prefix, member});
  }
  terms = std::move(split);
}

/// The slowest first: cells from the last, and within a cell its terms from the first.
std::vector<Expander::Choice> Expander::movement_choices(const Variant& variant, int line) {
  std::vector<Choice> choices;
  each_term(variant.brackets, &TermCell::left, [&](const Term& term, auto... place) {
    if (is_set(term.prefix)) choices.push_back({{place...}});
  });
  each_term(
      variant.brackets, &TermCell::right,
      [&](const Term& term, std::size_t bracket, std::size_t cell, std::size_t index) {
        if (!is_set(term.prefix)) return;
        const auto source = [&](const Choice& choice) {
          return variant.brackets[choice.source.bracket][choice.source.cell]
              .left[choice.source.term];
        };
        Choice* leader = only(choices, [&](const Choice& choice) {
          return source(choice) == term && choice.source.bracket == bracket &&
                 choice.source.cell == cell;
        });
        if (leader == nullptr)
          leader = only(choices, [&](const Choice& choice) { return source(choice) == term; });
        if (leader == nullptr)
          leader = only(choices,
                        [&](const Choice& choice) { return source(choice).prefix == term.prefix; });
        if (leader == nullptr) {
          throw InputError(line, fmt::format("'{}' on the right is ambiguous; the left must have "
                                             "it once, or on the same object",
                                             word_for(term.prefix)));
        }
        leader->followers.push_back({bracket, cell, index});
      });
  std::ranges::stable_sort(choices, std::greater(), [](const Choice& choice) {
    return std::pair(choice.source.bracket, choice.source.cell);
  });
  return choices;
}

bool Expander::is_property(const Term& term) const {
  return names_[term.name].kind == Meaning::Kind::property && term.prefix != Prefix::no &&
         term.prefix != Prefix::random;
}

/// The slowest first, which is the leftmost. Nothing if the right side cannot be inferred.
std::optional<std::vector<Expander::Choice>> Expander::property_choices(const Variant& variant,
                                                                        int line) const {
  std::set<int> carried;  // To a cell whose left side lacks them
  each_term(variant.brackets, &TermCell::right,
            [&](const Term& term, std::size_t bracket, std::size_t cell, std::size_t /*index*/) {
              const auto is_same = [&](const Term& left) {
                return is_property(left) && left.name == term.name;
              };
              if (is_property(term) &&
                  std::ranges::none_of(variant.brackets[bracket][cell].left, is_same))
                carried.insert(term.name);
            });
  const auto is_split = [&](const Term& term) {
    const Objects& members = names_[term.name].members;
    const auto is_apart = [&](int object) {
      return game_.layer_of(object) != game_.layer_of(members[0]);
    };
    return is_property(term) &&
           (carried.contains(term.name) || std::ranges::any_of(members, is_apart));
  };
  std::vector<Choice> choices;
  each_term(variant.brackets, &TermCell::left, [&](const Term& term, auto... place) {
    if (is_split(term)) choices.push_back({{place...}});
  });
  bool is_inferred = true;
  each_term(variant.brackets, &TermCell::right,
            [&](const Term& term, std::size_t bracket, std::size_t cell, std::size_t index) {
              if (!is_split(term)) return;
              const auto has_name = [&](const Choice& choice) {
                return variant.brackets[choice.source.bracket][choice.source.cell]
                           .left[choice.source.term]
                           .name == term.name;
              };
              Choice* leader = only(choices, [&](const Choice& choice) {
                return has_name(choice) && choice.source.bracket == bracket &&
                       choice.source.cell == cell;
              });
              if (leader == nullptr) leader = only(choices, has_name);
              if (leader != nullptr) leader->followers.push_back({bracket, cell, index});
              is_inferred = is_inferred && leader != nullptr;
            });
  if (is_inferred) return choices;
  diagnostics_.error(line,
                     "this rule is dropped, since a property on the right is neither in the same "
                     "cell on the left nor there just once");
  return {};
}

/// Counts through the choices like an odometer.
void Expander::enumerate(Variant variant, std::span<const Choice> movement_sets,
                         std::span<const Choice> properties, int line,
                         std::vector<Variant>& variants) {
  struct Wheel {
    const Choice* choice;
    std::vector<Movement> movements;
    Objects members;
    std::size_t at = 0;
  };
  const auto term_at = [&](const Place& place, Side side) -> Term& {
    return (variant.brackets[place.bracket][place.cell].*side)[place.term];
  };
  std::size_t size = std::ranges::distance(variant.brackets | std::views::join);
  each_term(variant.brackets, [&](const Term& term) { size += names_[term.name].members.size(); });
  std::vector<Wheel> wheels;
  for (const Choice& choice : movement_sets)
    wheels.push_back(
        {&choice,
         movements_in(term_at(choice.source, &TermCell::left).prefix, variant.direction),
         {}});
  for (const Choice& choice : properties) {
    wheels.push_back({&choice, {}, names_[term_at(choice.source, &TermCell::left).name].members});
    size -= (wheels.back().members.size() - 1) * (1 + choice.followers.size());
  }
  const auto set = [](Term& term, const Wheel& wheel) {
    if (!wheel.movements.empty()) term.prefix = static_cast<Prefix>(wheel.movements[wheel.at]);
    if (!wheel.members.empty()) term.name = wheel.members[wheel.at];
  };
  const auto turns_over = [](Wheel& wheel) {
    wheel.at = (wheel.at + 1) % (wheel.movements.size() + wheel.members.size());
    return wheel.at == 0;
  };
  std::size_t count = 1;
  for (const Wheel& wheel : wheels)
    count = std::min<std::size_t>(count * (wheel.movements.size() + wheel.members.size()),
                                  most_rules + 1);
  rules_ += count;
  terms_ += count * size;
  if (rules_ > most_rules || terms_ > most_rule_terms) {
    throw InputError(
        line, fmt::format("the rules may expand to at most {} variants, with {} cells and objects",
                          most_rules, most_rule_terms));
  }
  do {
    for (const Wheel& wheel : wheels) {
      set(term_at(wheel.choice->source, &TermCell::left), wheel);
      for (const Place& place : wheel.choice->followers)
        set(term_at(place, &TermCell::right), wheel);
    }
    variants.push_back(variant);
  } while (!std::ranges::all_of(wheels | std::views::reverse, turns_over));
}

std::optional<Rule> Expander::rule_of(Variant variant, const RuleText& text) {
  each_term(variant.brackets, [&](Term& term) {
    if (text.late && term.prefix <= Prefix::stationary) term.prefix = Prefix::none;
  });
  Rule rule{text.line, variant.direction, {}, text.commands, text.rigid && !text.late, text.random};
  bool crowds = false;
  bool is_torn = false;
  for (const auto& cells : variant.brackets) {
    Bracket& bracket = rule.brackets.emplace_back(1);
    for (const TermCell& cell : cells) {
      if (cell.is_ellipsis) {
        if (!bracket.back().empty()) bracket.emplace_back();
        continue;
      }
      auto rewriting = rewriting_of(cell, text.rewrites, game_, names_);
      if (!rewriting) return {};
      is_torn = is_torn || moves_two_ways(*rewriting);
      crowds = crowds || !layers_crowded_by(*rewriting, game_).empty();
      bracket.back().push_back(std::move(*rewriting));
    }
  }
  if (is_torn) {
    diagnostics_.guess(text.line, "this rule is dropped where it gives one layer two movements");
    return {};
  }
  if (crowds)
    diagnostics_.error(text.line,
                       "this rule puts two objects of one layer in a cell, and both stay");
  return rule;
}

}  // namespace parproof::puzzlescript
