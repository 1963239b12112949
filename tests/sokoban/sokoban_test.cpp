#include <fmt/format.h>

#include <map>
#include <set>

#include "cli/game.hpp"
#include "parproof/solve.hpp"

namespace parproof::tests {
namespace {

constexpr std::array sokoban_metrics = {"moves", "pushes", "moves,pushes", "pushes,moves"};

/// Dijkstra's search over single steps on the board's text, which shares nothing with the adapter.
/// Gives the first cost and the second.
std::optional<std::pair<int, int>> plain_sokoban(const std::string& board, bool pushes_first) {
  const auto width = static_cast<int>(board.find('\n')) + 1;
  using Place = std::pair<int, std::set<int>>;
  Place start;
  std::set<int> goals;
  for (int square = 0; square < std::ssize(board); ++square) {
    if (board[square] == '@' || board[square] == '+') start.first = square;
    if (board[square] == '$' || board[square] == '*') start.second.insert(square);
    if (board[square] == '.' || board[square] == '*' || board[square] == '+') goals.insert(square);
  }
  std::set<std::pair<std::pair<int, int>, Place>> open = {{{0, 0}, start}};
  for (std::set<Place> closed; !open.empty();) {
    const auto [cost, place] = open.extract(open.begin()).value();
    if (place.second == goals) return cost;
    if (!closed.insert(place).second) continue;
    for (const int step : {-1, 1, -width, width}) {
      Place next{place.first + step, place.second};
      const int pushed = static_cast<int>(next.second.erase(next.first));
      if (board[next.first] == '#' ||
          (pushed != 0 &&
           (board[next.first + step] == '#' || !next.second.insert(next.first + step).second)))
        continue;
      open.insert(
          {{cost.first + (pushes_first ? pushed : 1), cost.second + (pushes_first ? 1 : pushed)},
           next});
    }
  }
  return std::nullopt;
}

// Labels: heavy
TEST(Sokoban, EveryMetricAndPruningAgreesWithPlainSearch) {
  int solvable = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    Random random(seed);
    std::string board = adapter_named("sokoban").sample_level(random);
    board.erase(0, board.find('#'));
    SCOPED_TRACE(board);
    const std::array plain = {plain_sokoban(board, false), plain_sokoban(board, true)};
    solvable += plain[0] ? 1 : 0;
    for (const std::string metric : sokoban_metrics) {
      const auto best = plain.at(metric.starts_with("pushes") ? 1 : 0);
      for (const char* algorithm : {"auto", "astar"}) {
        const auto result = solve(*level_of("sokoban", board, {{{"metric", metric}}}).start(),
                                  {.algorithm = algorithm});
        ASSERT_EQ(result.status, best ? Status::optimal : Status::unsolvable) << metric;
        EXPECT_EQ(result.cost.value_or(-1), best ? best->first : -1) << metric;
        EXPECT_EQ(result.second_cost.value_or(-1), best && metric.size() > 6 ? best->second : -1)
            << metric;
      }
    }
  }
  EXPECT_GT(solvable, 50);
  EXPECT_LT(solvable, 78);
}

const std::string small_yard = "######\n#    #\n# $$ #\n#@ ..#\n######\n";

TEST(SokobanFile, ReadsEveryWayOfWritingABoard) {
  const std::string clean = level_of("sokoban", small_yard).fingerprint;
  for (const std::string text :
       {"6#|#4-#|#-2$-#|#@-2.#|6#", "  ######\n  #____#  \n  #-bb-#\n  #p ..# ; here\n  ######",
        "A title\n##########\n\n"
        "2(3#)\n#    #\n# $$ #\n#@ ..#\n######\nAuthor: me\n",
        "######\n#\u00A0\u00A0\u00A0\u00A0#\n# $$ #\n#@ ..#\n######\n"})
    EXPECT_EQ(level_of("sokoban", text).fingerprint, clean) << text;
  // Boxes that can never move may be part of the outer wall, and decoration changes nothing.
  EXPECT_EQ(optimum_of(solve(*level_of("sokoban", "  **\n##**# *\n#@$.#\n#####\n-\n###").start())),
            1);
  EXPECT_THAT(solve(*level_of("sokoban", "########\n#@$.#$.#\n########").start()).reason,
              HasSubstr("never come"));
}

TEST(SokobanFile, ABadBoardCostsOnlyItself) {
  const std::vector<Level> levels = adapter_named("sokoban").read(
      Text("; 1\n#####\n#@$.\n#####\n\n; 2\n######\n#@$$.#\n######\n\n; "
           "3\n#####\n#@x.#\n#####\n\n; 4\n#####\n# $.#\n#####\n\nLevel 5\n" +
           small_yard),
      {});
  std::vector<std::string> faults;
  for (const Level& level : levels)
    faults.push_back(
        level.id +
        (level.error ? " " + std::to_string(level.error->line()) + " " + level.error->what() : ""));
  EXPECT_THAT(faults, ElementsAre(HasSubstr("1 3 the pusher can leave"),
                                  HasSubstr("2 7 the board has 2 boxes but 1 goal"),
                                  HasSubstr("3 13 this row has something other"),
                                  HasSubstr("4 17 the board has no pusher"), "5"));
  EXPECT_THAT(error_of("sokoban", "300#|#@$.#|300#"), HasSubstr("larger than"));
}

TEST(SokobanFile, TitlesAndSolutionsBelongToTheirBoards) {
  const std::string corridor = "######\n#@$ .#\n######\n";
  const std::vector<Level> levels =
      adapter_named("sokoban").read(Text(corridor + "Title: First\n\nSolution 2/2\n2R\n\nDull\n" +
                                         corridor + "Solution: r\nr l\n"),
                                    {});
  EXPECT_EQ(levels.at(0).id, "First");
  EXPECT_THAT(levels[0].notes.at(0).moves, ElementsAre("R", "R"));
  EXPECT_FALSE(levels[0].notes.at(1).claims_to_solve);
  EXPECT_THAT(levels.at(1).notes.at(0).moves, ElementsAre("r", "r", "l"));
  EXPECT_EQ(
      adapter_named("sokoban").read(Text(corridor + "; 7\n\n" + corridor + "; 8\n"), {}).at(1).id,
      "8");
}

// Labels: heavy
TEST(Sokoban, BoardsMayBeAHundredSquaresWide) {
  const std::string text = "100#|#@97-#|#-$96-#|95(#98-#|)#97-.#|100#";
  EXPECT_EQ(solve(*level_of("sokoban", text, {{{"metric", "pushes"}}}).start()).cost, 192);
  EXPECT_EQ(optimum_of(solve(*level_of("sokoban", text).start())), 195);
}

using SokobanGame = Game;

TEST_F(SokobanGame, CommandsWorkInCosts) {
  write("yard/levels/a.xsb", small_yard);
  const auto moves = *plain_sokoban(small_yard, false);
  const auto pushes = *plain_sokoban(small_yard, true);
  const std::string level = "yard/levels/a.xsb --json --set metric=pushes,moves";
  for (const bool cached : {false, true}) {
    const Json solved = run("solve --top 2 " + level).object();
    EXPECT_EQ(solved["cached"].is_true(), cached);
    EXPECT_EQ(solved["objective"].text(), "least-cost");
    for (const Json& each :
         {solved, solved["top"].items().at(0), run("explore " + level).object()}) {
      EXPECT_EQ(each["cost"].integer(), pushes.first);
      EXPECT_EQ(each["second_cost"].integer(), pushes.second);
      EXPECT_EQ(each["length"].integer(), pushes.second);
    }
    std::string word;
    for (const std::string& move : solved["moves"].texts()) word += move;
    const Json replayed = run(fmt::format("replay {} {}", level, word)).object();
    EXPECT_TRUE(replayed["solved"].is_true());
    EXPECT_EQ(replayed["cost"].integer(), pushes.first);
    EXPECT_EQ(std::ssize(replayed["trace"].items()), pushes.second);
    EXPECT_THAT(
        shell("echo " + word + " | parproof play yard/levels/a.xsb --set metric=pushes").out,
        HasSubstr("That is the optimum"));
  }

  write("yard/packs/moves.txt", "By moves\nA a 1 2 99\n");
  write("yard/packs/pushes.txt", "By pushes\nmetric: pushes\nA a 1 2 99\n");
  EXPECT_THAT(verified("yard"),
              ElementsAre("1", "par-unreachable moves.txt:2", "par-unreachable pushes.txt:3"));
  EXPECT_EQ(run("stars yard --write --write-notes").code, 0);
  EXPECT_THAT(read("yard/packs/moves.txt"), HasSubstr("A a " + std::to_string(moves.first) + " "));
  EXPECT_THAT(read("yard/packs/pushes.txt"),
              HasSubstr("A a " + std::to_string(pushes.first) + " "));
  EXPECT_THAT(verified("yard --strict"), ElementsAre("0"));
  EXPECT_EQ(run("solve yard/levels/a.xsb --json --node-limit 0 --no-cache")
                .objects()
                .at(0)["cost"]
                .integer(),
            moves.first);
  EXPECT_THAT(run("verify yard --set metric=moves").err, HasSubstr("are for metric=pushes"));
  EXPECT_EQ(run("report yard --output a.html").code, 0);
}

TEST_F(SokobanGame, GeneratesLevelsWithAGivenOptimum) {
  write("a.xsb", small_yard);
  for (const std::string metric : {"moves", "pushes"}) {
    ASSERT_EQ(run(fmt::format("generate a.xsb --length 3 --count 2 --output {0} --set metric={0}",
                              metric))
                  .code,
              0);
    const std::vector<Json> made = run("solve --json " + metric).objects();
    ASSERT_EQ(made.size(), 2U);
    for (const Json& level : made) EXPECT_EQ(level["cost"].integer(), 3);
    EXPECT_EQ(made[0]["objective"].text(), metric == "moves" ? "fewest-moves" : "least-cost");
  }
}

// Labels: corpus
TEST(SokobanCorpus, MicrobanGetsItsOptima) {
  SKIP_WITHOUT_SHARED();
  const Text text(read_file(shared_path("sokoban/microban.xsb")));
  const auto rows = read_table(shared_path("sokoban/microban.tsv"));
  for (const auto& [metric, source, first, second] : std::to_array<std::array<std::string, 4>>(
           {{"pushes", "fewest_pushes_proved_by", "fewest_pushes", ""},
            {"moves,pushes", "moves_source", "fewest_moves", "then_pushes"},
            {"pushes,moves", "pushes_source", "fewest_pushes", "then_moves"}})) {
    const std::vector<Level> levels = adapter_named("sokoban").read(text, {{{"metric", metric}}});
    ASSERT_EQ(levels.size(), rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const auto& row = rows[index];
      EXPECT_EQ(levels[index].id, row.at("level"));
      if (row.at(source) == "-" || row.at(source) == "published") continue;
      const auto result = solve(*levels[index].start());
      EXPECT_EQ(result.status, Status::optimal);
      EXPECT_EQ(std::to_string(*result.cost), row.at(first)) << metric << index + 1;
      EXPECT_TRUE(second.empty() || std::to_string(*result.second_cost) == row.at(second))
          << metric << index + 1;
    }
  }
}

}  // namespace
}  // namespace parproof::tests
