#include "parproof/adapter.hpp"

#include <fmt/format.h>

#include <fstream>

#include "parproof/make_position.hpp"
#include "parproof/toolkit/keyword_file.hpp"
#include "puzzle.hpp"

namespace parproof::tws {
namespace {

/// A value has 15 bits at most, so four slots fit a word.
constexpr std::size_t most_words = most_tabled_slots / 4;

Definition definition_in(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(0, fmt::format("its definition {} cannot be opened", path));
  std::string bytes;
  std::array<char, 1 << 16> piece;
  while (bytes.size() <= Text::most_bytes && file.read(piece.data(), piece.size()).gcount() > 0)
    bytes.append(piece.data(), file.gcount());
  if (file.bad()) throw InputError(0, fmt::format("its definition {} cannot be read", path));
  try {
    const Text text(std::move(bytes));
    Statements statements(text);
    return read_definition(statements);
  } catch (const InputError& error) {
    throw InputError(0,
                     fmt::format("in its definition, {}:{}: {}", path, error.line(), error.what()));
  }
}

/// The usual name of a solving move, or of one of its powers.
std::string usual_name(const Definition& definition, const std::vector<std::string>& solving,
                       const std::string& name) {
  if (std::ranges::count(solving, name) != 0) return name;
  if (const auto power = definition.power_named(name); power && !is_rotation(power->base)) {
    const Transformation meant = definition.find_move(name).value();
    for (const auto& [usual, move] : definition.powers_of(power->base)) {
      if (move == meant && definition.transformations.at(usual) == meant) return usual;
    }
  }
  throw UsageError(
      unknown_word("move", name, std::vector<std::string_view>(solving.begin(), solving.end())));
}

std::vector<std::string> chosen_moves(const Definition& definition, const Settings& settings) {
  std::vector<std::string> solving = definition.bases;
  std::erase_if(solving, is_rotation);
  if (!settings.options.contains("moves")) return solving;
  std::vector<std::string> chosen;
  for (const std::string_view name : split_words(settings.options.at("moves"), ",<>"))
    chosen.push_back(usual_name(definition, solving, plain_punctuation(name)));
  if (chosen.empty()) throw UsageError("moves must name a move or more, as in U,R,F");
  return chosen;
}

bool counts_any_power(const Settings& settings) {
  constexpr std::array<std::string_view, 2> metrics = {"any-power", "single-step"};
  const auto metric = settings.options.find("metric");
  return metric == settings.options.end() ||
         toolkit::Setting{metric->first, metric->second}.among(metrics) == 0;
}

/// What the scrambles of a file share.
struct Shared {
  std::shared_ptr<const Rules> rules;
  const char* metric;
  std::shared_ptr<const Groups> groups = std::make_shared<const Groups>(rules);
  /// There may be many scrambles of a large puzzle, so a fingerprint holds only this. The cache
  /// compares the whole text of a level as well.
  std::size_t definition_hash =
      std::hash<std::string>()(write_definition(rules->definition(), rules->bases()));
};

Level level_of(const Shared& shared, const Scramble& scramble) {
  const auto& [rules, metric, groups, definition_hash] = shared;
  const Definition& definition = rules->definition();
  Level level{.id = scramble.name,
              .line = scramble.line,
              .rules = fmt::format(
                  "{:.80}{}{}, {}{}", definition.name, definition.name.empty() ? "" : ", ",
                  counted(std::ssize(rules->moves()), "move"), metric,
                  std::ranges::any_of(definition.bases, is_rotation) ? ", no rotations" : ""),
              .fingerprint = fmt::format("{:x} {}\n{}", definition_hash, metric,
                                         pieces_text(definition, scramble.pieces)),
              .start = [rules, groups, start = scramble.pieces] {
                if (rules->words() == 1) return make_position(TwsPuzzle<1>(rules, groups, start));
                if (rules->words() <= 4) return make_position(TwsPuzzle<4>(rules, groups, start));
                return rules->words() <= most_words
                           ? make_position(TwsPuzzle<most_words>(rules, groups, start))
                           : make_position(TwsPuzzle<any_words>(rules, groups, start));
              }};
  if (std::vector<std::string> back = undoing(*rules, scramble.moves); !back.empty())
    level.notes.push_back({scramble.line, std::move(back), false});
  return level;
}

class TwsAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    Statements statements(head);
    if (statements.keyword() == "Name") statements.take();
    if (begins_scramble(statements.keyword())) return Recognition::when_named;
    if (statements.keyword() != "Set") return Recognition::no;
    const Statements::Words words = statements.take();
    return words.size() > 2 && parse_integer(words[2]) ? Recognition::when_named : Recognition::no;
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    return index(text, settings).read_all();
  }

  [[nodiscard]] FileRole role_of(const Text& text) const override {
    Statements statements(text);
    if (begins_scramble(statements.keyword())) return FileRole::needs_definition;
    while (!statements.done()) {
      const Statements::Words words = statements.take();
      // Without a name, `StartState` is the goal.
      if (begins_scramble(words[0]) && (words[0] != "StartState" || words.size() > 1))
        return FileRole::complete;
    }
    return FileRole::definition;
  }

  [[nodiscard]] LevelIndex index(const Text& text, const Settings& settings) const override {
    const auto kept = std::make_shared<const Text>(text);  // The statements point into it.
    Statements statements(*kept);
    const bool stands_alone = !begins_scramble(statements.keyword());
    if (!stands_alone && !settings.options.contains("definition")) {
      throw InputError(1,
                       "scrambles need their puzzle: name FILE.tws before them, or add --set "
                       "definition=FILE.tws");
    }
    Definition definition = stands_alone ? read_definition(statements)
                                         : definition_in(settings.options.at("definition"));
    std::vector<std::string> bases = chosen_moves(definition, settings);
    const bool any_power = counts_any_power(settings);
    const auto rules =
        std::make_shared<const Rules>(std::move(definition), std::move(bases), any_power);
    const Shared shared{rules, any_power ? "any power" : "single steps"};
    if (statements.done())
      return index_of_levels({level_of(shared, {"", 1, rules->definition().goal})});

    const auto level_at = [shared, kept, statements](const Line& line) -> Level {
      Statements rest = statements;
      rest.skip_to(line.number);
      return level_of(shared, read_scramble(rest, shared.rules->definition()));
    };
    return index_each(text, statements.scramble_lines(), level_at, [](const Line& line) {
      return std::string(scramble_name(split_words(line.text, ",;\"")));
    });
  }

  /// Two random moves on a few slots, some with twists, equal pieces or an illegal state.
  [[nodiscard]] std::string sample_level(Random& random) const override {
    const int twists = random.between(1, 2);
    Definition definition{.name = "",
                          .sets = {{"PIECE", 0, 6 - twists, twists}},
                          .goal = {},
                          .bases = {"A", "B"},
                          .transformations = {},
                          .illegal = {}};
    Pieces start = definition.identity();
    if (random.below(2) == 0) start[1].label = 0;
    definition.goal = start;
    for (const std::string& base : definition.bases) {
      Transformation& move = definition.transformations[base] = definition.identity();
      random.shuffle(move);
      move[0].twist = random.between(0, twists - 1);
    }
    if (random.below(4) == 0) definition.illegal.emplace_back(2, 3);
    random.shuffle(start);
    return write_level(definition, definition.bases, start);
  }

 private:
  AdapterInfo info_{
      .name = "tws",
      .summary = "Any permutation puzzle, from a definition in twsearch's text format",
      .example_move = "R2'",
      .abilities = tws_abilities,
      .heuristics = {{"pdb", "the greatest distance in pattern databases of a few pieces each"}},
      .options = {{"definition", "the .tws file of a file of scrambles"},
                  {"moves", "the moves to solve with, as in U,R,F or U,D,R2 (default: all)"},
                  {"metric", "any-power (default) or single-step"}},
      .extensions_when_named = {".tws", ".scr"},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<TwsAdapter>(); }

}  // namespace parproof::tws
