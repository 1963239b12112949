#include "parproof/solve.hpp"
#include "puzzlescript/game_file.hpp"
#include "puzzlescript/plain_turn.hpp"
#include "puzzlescript/random_scripts.hpp"
#include "puzzlescript/state_graph.hpp"

namespace parproof::tests {
namespace {

using puzzlescript::PlainTurns;

/// Returns how many moves changed the board.
int compare_with_plain_turns(const Script& script, Random& random) {
  const puzzlescript::Game game = puzzlescript::read_game(Text(script.text()));
  PlainTurns plain(game, game.levels[0]);
  if (!plain.start()) return 0;
  const auto fast = script.start();
  int changes = 0;
  for (std::string moves; moves.size() < 10 && !plain.has_won();) {
    const std::size_t key = random.below(5);
    moves += "UDLRX"[key];
    const auto before = plain.names();
    if (!plain.press(puzzlescript::movements[key])) {
      EXPECT_THROW(fast->play(moves.substr(moves.size() - 1)), IllegalMove) << moves;
      break;
    }
    fast->play(moves.substr(moves.size() - 1));
    EXPECT_EQ(fast->picture().objects, plain.names()) << moves;
    EXPECT_EQ(fast->solved(), plain.has_won()) << moves;
    changes += before != plain.names() ? 1 : 0;
  }
  return changes;
}

int compare_random_scripts(int count, int least_side, int most_side) {
  int changes = 0;
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    const int width = random.between(least_side, most_side);
    const Script script =
        ScriptMaker(random.next()).make(width, random.between(least_side, most_side));
    SCOPED_TRACE(script.text());
    if (!error_of("puzzlescript", script.text()).empty()) continue;
    try {
      changes += compare_with_plain_turns(script, random);
    } catch (const PlainTurns::TooSlow&) {
      continue;
    }
  }
  return changes;
}

TEST(ScriptTurn, AgreesWithAPlainOneOnRandomRules) {
  EXPECT_GT(compare_random_scripts(120, 2, 4), 150);
}

// Labels: heavy
TEST(ScriptTurn, AgreesWithAPlainOneOnManyRulesAndWideBoards) {
  EXPECT_GT(compare_random_scripts(700, 1, 5), 1000);
  EXPECT_GT(compare_random_scripts(100, 8, 18), 50);
}

// Labels: heavy
TEST(ScriptAnalysis, AgreesWithPlainSearchOnRandomRules) {
  std::map<std::string, int> seen;
  for (int seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    const Script script = ScriptMaker(seed).make(4, 3);
    SCOPED_TRACE(script.text());
    if (!error_of("puzzlescript", script.text()).empty()) continue;
    const auto start = script.start({.heuristic = "distance"});
    ScriptGraph graph(*start);
    while (!graph.is_complete() && graph.size() < 300) graph.deepen();
    seen["dead ends"] += graph.expect_consistent_bounds() > 0 ? 1 : 0;
    if (!graph.optimum() && !graph.is_complete()) continue;
    const auto result = solve(seed % 2 == 0 ? *start : *script.start(), {.threads = 1});
    if (result.status != Status::unsolvable && !result.reason.empty()) continue;
    EXPECT_EQ(result.status, graph.optimum() ? Status::optimal : Status::unsolvable);
    EXPECT_EQ(result.length(), graph.optimum().value_or(0));
    ++seen[std::string(name_of(result.status))];
    for (const std::string& word : result.relies_on) ++seen[word];
  }
  for (const char* kind : {"dead ends", "optimal", "unsolvable", "refuting", "deadlocks"})
    EXPECT_GT(seen[kind], 10) << kind;
}

TEST(ScriptAnalysis, KnowsWhatCanNeverBeMadeOrLeft) {
  const auto verdict = [](const Script& script) {
    const auto result = solve(*script.start(), {.threads = 1});
    return fmt::format("{} {} {}", name_of(result.status), result.length(), result.reason);
  };
  const std::string corner = "a.t/p../...";
  EXPECT_THAT(verdict({"[ c ] -> [ b ]", "pa.", "some b"}), HasSubstr("line 37 can never hold"));
  EXPECT_THAT(verdict({push_rule, "..t./pa../a..t", "all t on a"}),
              HasSubstr("unsolvable 0 a piece"));
  EXPECT_THAT(verdict({push_rule, "pa.tt", "all t on a"}), HasSubstr("unsolvable 0 a piece"));
  // None of that holds where a rule pulls, makes, wins or slides.
  EXPECT_EQ(verdict({"[ < player | a ] -> [ < player | < a ]", "apt.", "all t on a"}),
            "optimal 2 ");
  EXPECT_EQ(verdict({"[ action player ] [ t ] -> [ player ] [ t a ]", corner, "all t on a"}),
            "optimal 1 ");
  EXPECT_EQ(verdict({"[ > player | a ] -> win", corner, "all t on a"}), "optimal 1 ");
  EXPECT_EQ(verdict({"right [ a ] -> [ > a ] again", "a.....t/p......", "all t on a"}),
            "optimal 1 ");
}

TEST(ScriptAnalysis, KeepsOnlyWhatCanChange) {
  const std::string walls = std::string(60, '#') + "/";
  const auto start =
      Script{push_rule + "[ c ] -> [ b ]", walls + "#pa..t#/" + walls, "all t on a"}.start();
  detail::Context context({.threads = 1});
  EXPECT_EQ(detail::Space(*start, context).key_words(), 1);
  EXPECT_THAT(start->moves(), ElementsAre("R"));
}

}  // namespace
}  // namespace parproof::tests
