#include <set>

#include "parproof/detail/facets/refutation.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/solve.hpp"
#include "sequence/gradient.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

const std::string split_example = "sequence\nminimum 3\nperimeter\n- 6 4\n5 - 3\n- 1 2\n";

std::unique_ptr<Position> sequence_start(const std::string& text, const Settings& settings = {}) {
  return level_of("sequence", text, settings).start();
}

std::string refusal_of(const Position& position, const std::string& move) {
  const auto game = position.clone();
  try {
    game->play(move);
  } catch (const IllegalMove& illegal) {
    EXPECT_EQ(game->state_text(), position.state_text());
    return illegal.what();
  }
  return "legal";
}

/// The positions after every legal step, or drag, found by offering each to the plain rules.
std::set<std::string> played_neighbours(const Position& position, int pieces, bool drags) {
  std::set<std::string> all;
  for (int grip = 0; grip < 2 * pieces; ++grip) {
    std::set<std::string> seen = {position.state_text()};
    std::vector<std::unique_ptr<Position>> waiting;
    waiting.push_back(position.clone());
    for (std::size_t index = 0; index < (drags ? waiting.size() : 1); ++index) {
      for (const char direction : {'U', 'D', 'L', 'R'}) {
        auto next = waiting[index]->clone();
        try {
          next->play(std::to_string((grip / 2) + 1) + "+-"[grip % 2] + direction);
        } catch (const IllegalMove&) {
          continue;
        }
        if (!seen.insert(next->state_text()).second) continue;
        all.insert(next->state_text());
        waiting.push_back(std::move(next));
      }
    }
  }
  return all;
}

TEST(SequenceRules, TheWorkedExample) {
  const auto game = sequence_start(split_example);
  EXPECT_EQ(game->state_text(), ". . . . ./. - 6 4 ./. 5 - 3 ./. - 1 2 ./. . . . .");
  EXPECT_THAT(refusal_of(*game, "2-D"), HasSubstr("the train is too short: it has 2 pieces"));
  game->play("2+D");
  EXPECT_EQ(game->state_text(), ". . . . ./. - 6 - ./. 5 - 4 ./. - 1 3 ./. . . 2 .");
  game->play("4-U");
  EXPECT_EQ(game->state_text(), ". . . . ./. - 6 4 ./. 5 - 3 ./. - 1 2 ./. . . . .");
  game->play("4-U");
  EXPECT_EQ(game->state_text(), ". . . 4 ./. - 6 3 ./. 5 - 2 ./. - - 1 ./. . . . .");

  const auto dragged = sequence_start(split_example);
  dragged->play("2+D");
  const Step step = dragged->play("4 − uu");
  EXPECT_EQ(step.move, "4-UU");
  EXPECT_EQ(step.length, 2);
  EXPECT_EQ(dragged->state_text(), game->state_text());
}

TEST(SequenceRules, AnIllegalMoveSaysWhy) {
  const auto game = sequence_start(split_example);
  EXPECT_EQ(refusal_of(*game, "2+L"), "the square is taken: piece 1 is to the left of piece 2");
  EXPECT_EQ(refusal_of(*game, "4-UU"), "at its step 2, there is no such square above piece 4");
  EXPECT_THAT(refusal_of(*game, "7+U"), HasSubstr("there is no piece 7"));
  EXPECT_THAT(refusal_of(*sequence_start(split_example, {{{"perimeter", "no"}}}), "4-U"),
              HasSubstr("no such square"));
  // The tail would leave the square in the same step.
  EXPECT_THAT(refusal_of(*sequence_start("4 3\n1 2\n- -"), "1+U"), HasSubstr("square is taken"));
  EXPECT_THAT(refusal_of(*sequence_start("- 1 2 3 -"), "1+LR"), HasSubstr("play ends"));
  for (const char* move : {"", "2", "2+", "+U", "2U", "2+X", "2+-U", "99999999999+U"}) {
    EXPECT_THROW(game->play(move), UnreadableMove) << move;
  }
}

TEST(SequenceRules, SearchedMovesAreExactlyTheLegalOnes) {
  Random random(1);
  for (const bool drags : {false, true}) {
    for (const char* minimum : {"1", "2", "3"}) {
      const auto game =
          sequence_start(drags ? "- 6 4\n5 - 3\n- 1 2" : split_example,
                         {{{"metric", drags ? "drags" : "steps"}, {"minimum", minimum}}});
      for (int turn = 0; turn < 12 && !game->solved(); ++turn) {
        std::set<std::string> searched;
        for (const std::string& move : game->moves()) {
          const auto next = game->clone();
          next->play(move);
          searched.insert(next->state_text());
        }
        ASSERT_EQ(searched, played_neighbours(*game, 6, drags)) << game->state_text();
        game->play(random.pick(game->moves()));
      }
    }
  }
}

TEST(SequenceRules, HopelessStartsSayWhy) {
  const auto reason = [](const std::string& text) { return solve(*sequence_start(text)).reason; };
  EXPECT_EQ(reason("- 4 -\n3 - 5\n- 1 2"),
            "there is no train of the minimum of 3 pieces; the longest has 2");
  EXPECT_EQ(reason("2 1\n3 4"), "no train has an empty square to step to");
  EXPECT_EQ(reason("4 6 - -\n5 - - -\n- 1 2 3"),
            "piece 4 is out of place, and can never be linked into a train of 3");
  EXPECT_EQ(solve(*sequence_start("minimum 9\n1 2\n- 3")).status, Status::optimal);
}

TEST(SequenceRules, PiecesThatAreCalledStuckNeverMove) {
  Random random(2);
  std::vector<std::string> cells = {"1", "2", "3", "4", "5", "6", "7", "8", "-", "-", "-", "-"};
  for (int checked = 0; checked < 40;) {
    random.shuffle(cells);
    std::string text;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      text += cells[index] + (index % 4 == 3 ? "\n" : " ");
    }
    const auto game = sequence_start(text);
    detail::Context context({});
    const std::string reason =
        detail::Space(*game, context).facet<detail::RefutationFacet>()->reason();
    if (!reason.starts_with("piece")) continue;
    ++checked;
    const std::size_t place = game->state_text().find(reason[6]);
    for (int turn = 0; turn < 200; ++turn) {
      game->play(random.pick(game->moves()));
      ASSERT_EQ(game->state_text().find(reason[6]), place) << text << reason;
    }
  }
}

TEST(SequenceRules, TheLargestGridIsSearched) {
  std::string text = "perimeter\n";
  for (int row = 0; row < 12; ++row) {
    for (int column = 0; column < 12; ++column) {
      const int place = (row * 12) + (row % 2 == 0 ? column : 11 - column);
      text += (place < 2 ? "-" : std::to_string(place - 1)) + (column == 11 ? "\n" : " ");
    }
  }
  EXPECT_THAT(solve(*sequence_start(text)).moves, ElementsAre("1+L", "1+L"));
}

// Labels: heavy
TEST(SequenceRules, TooManyDragsAreALimitAndNotAnAnswer) {
  std::string text = "metric drags\nperimeter\n12 11 10 9 8 7 6 5 4 3 2 1\n";
  for (int row = 1; row < 12; ++row) text += "- - - - - - - - - - - -\n";
  const auto result = solve(*sequence_start(text), {.algorithm = "bfs"});
  EXPECT_EQ(result.status, Status::unknown);
  EXPECT_EQ(result.stopped_by, Limit::memory);
}

// Labels: heavy
TEST(SequenceRules, DragsAreProvedOnABoardWithAPerimeter) {
  const auto result = solve(*sequence_start("metric drags\nperimeter\n4 6 -\n7 - 3\n5 1 2"));
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.length(), 1);  // In steps it takes 15.
}

TEST(SequenceDrawing, TheGradientHasThreePhases) {
  const sequence::Gradient gradient;
  EXPECT_EQ(gradient.at(1, 6), (Colour{0x80, 0x20, 0x20}));
  EXPECT_EQ(gradient.at(2, 6), (Colour{0xE0, 0x20, 0x20}));
  EXPECT_EQ(gradient.at(3, 6), (Colour{0x80, 0x80, 0x20}));
  EXPECT_EQ(gradient.at(4, 6), (Colour{0x20, 0xE0, 0x20}));
  EXPECT_EQ(gradient.at(6, 6), (Colour{0x20, 0x20, 0xE0}));
  EXPECT_EQ((sequence::Gradient{0, 100}.at(3, 4)), (Colour{0, 75, 25}));
}

TEST(SequenceDrawing, ReplayShowsThePerimeterAndTheRuns) {
  const Sandbox sandbox;
  sandbox.write("a.seq", split_example);
  const Output output = sandbox.run("replay a.seq 2+D 4-UU 1+LX");
  EXPECT_THAT(output.out, HasSubstr("    | .  <5>  -  [3]  .  |\n"
                                    "    |             |      |\n"
                                    "    | .   -  [1]-[2]  .  |\n"));
  EXPECT_EQ(output.code, 2);
  EXPECT_EQ(sandbox.run("replay a.seq 2+D 4-UU --json").object()["length"].integer(), 3);
  EXPECT_EQ(
      sandbox.run("replay a.seq 2+D 4-UU --json --set metric=drags").object()["length"].integer(),
      2);
  const Output illegal = sandbox.run("replay a.seq 2+D 4-UU 5+U --json");
  EXPECT_EQ(illegal.code, 1);
  EXPECT_EQ(illegal.object()["illegal"]["index"].integer(), 3);
}

}  // namespace
}  // namespace parproof::tests
