#include <set>

#include "dice/random_levels.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

Board random_board(Random& random, int rows, int columns) {
  const std::size_t numbers = random.pick(std::array<std::size_t, 3>{2, 6, 36});
  const std::size_t rarity = random.pick(std::array<std::size_t, 3>{2, 1, 4}) * rows * columns;
  Board board(rows, PlainDice::Row(columns));
  for (auto& row : board) {
    for (std::string& cell : row) {
      for (const char letter : std::string_view("BEFHVUDLR")) {
        if (random.below(rarity) < (letter == 'E' ? 4U : 2U)) cell += letter;
      }
      cell += std::to_string(random.below(numbers));
    }
  }
  return board;
}

/// Compares every swipe with the model, both as it is played and as the search makes it.
void expect_same_swipes(const PlainDice& rules, const Board& board) {
  const std::string text = dice_level(rules, board, board);
  SCOPED_TRACE(text);
  const auto position = level_of("dice", text).start();
  detail::Context context({.memory_limit = 1 << 20});
  const detail::Space space(*position, context);
  const std::size_t width = space.key_words();
  std::set<detail::Key> expected;
  for (std::size_t swipe = 0; swipe < 2 * (board.size() + board[0].size()); ++swipe) {
    const bool is_row = swipe / 2 < board.size();
    const int line = static_cast<int>((swipe / 2) - (is_row ? 0 : board.size()));
    const std::string move =
        (is_row ? "R" : "C") + std::to_string(line) + (swipe % 2 == 0 ? "" : "'");
    const auto next = rules.swipe(board, is_row, line, swipe % 2 == 0 ? 1 : -1);
    const auto game = position->clone();
    if (!next) {
      EXPECT_THROW(game->play(move), IllegalMove) << move;
      continue;
    }
    game->play(move);
    EXPECT_EQ(game->state_text(), joined(*next, ' ', '/')) << move;
    expected.insert(space.key_at(*game));
  }
  EdgeBatch batch;
  space.expand(detail::Direction::forward, space.start(), batch);
  std::set<detail::Key> made;
  for (auto rest = batch.keys(); !rest.empty(); rest = rest.subspan(width)) {
    made.emplace(rest.data(), rest.data() + width);
  }
  EXPECT_EQ(made, expected);
}

TEST(DiceRules, PackedMovesAgreeWithAPlainModelUnderEveryRuleCombination) {
  Random random(1);
  for (unsigned combination = 0; combination < rule_combinations && !HasFailure(); ++combination) {
    for (const int most_lines : {3, 6, 12}) {
      PlainDice rules = rule_combination(combination);
      const auto lines_for = [&](std::string& effect, int least) {
        const int lines =
            random.between(effect == "GEAR" || effect == "CAROUSEL" ? 2 : least, most_lines);
        if (effect == "WIDE") effect += " " + std::to_string(random.between(1, lines));
        return lines;
      };
      const int rows = lines_for(rules.row_effect, 1);
      const int columns = lines_for(rules.column_effect, rows == 1 ? 2 : 1);
      expect_same_swipes(rules, random_board(random, rows, columns));
    }
  }
}

TEST(DiceRules, TheFirstEffectBelongsToRows) {
  const auto game = level_of("dice", "2\n3\nGEAR|BASIC|NONE\n0,1,2,3,4,5\n0,1,2,3,4,5\n").start();
  game->play("Row0");
  EXPECT_EQ(game->state_text(), "2 0 1/4 5 3");
  game->play("c0’");
  EXPECT_EQ(game->state_text(), "4 0 1/2 5 3");
}

TEST(DiceRules, DifferentCellsAreUnsolvableWithoutASearch) {
  const auto result = solve(*level_of("dice", "1\n3\nBASIC|BASIC|NONE\n1,2,H 3\n1,2,3\n").start());
  EXPECT_EQ(result.status, Status::unsolvable);
  EXPECT_THAT(result.reason, HasSubstr("'H 3' (1 in the start, 0 in the goal)"));
  EXPECT_EQ(result.statistics.expanded, 0U);
}

}  // namespace
}  // namespace parproof::tests
