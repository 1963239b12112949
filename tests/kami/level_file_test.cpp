#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

using ::testing::StartsWith;

const std::string two_spots = "kami squares\nlimit 2\nGGGG\nGRKG\nGGGG\n";

TEST(KamiFile, TypedAndExportedFormsReadTheSame) {
  for (const char* text :
       {"KAMI Squares\nLimit: 2\nG G G G\nG R K G\nG G G G",
        "My first level\n# by a friend\nkami,squares,,\nlimit,2,,\nG,G,G,G\nG,R,K,G\nG,G,G,G\n",
        "kami squares # a comment\nGGGG\n# the spots\nGRKG # here\nGGGG\nlimit=2",
        "kami\tsquares\nlimit\t2\n\"G\";\"G\";\"G\";\"G\"\nG\tR\tK\tG\nGGGG"}) {
    const Level level = level_of("kami", text);
    EXPECT_EQ(level.start()->level_text(), two_spots) << text;
    EXPECT_EQ(level.move_limit->moves, 2);
  }
  EXPECT_EQ(level_of("kami", "kami squares\n#é\né.").start()->state_text(), "# é/é .");
}

TEST(KamiFile, FaultsAreNamedWithTheirLines) {
  const std::map<std::string, std::string> faults = {
      {"kami hexagons\nAB", "1: a level starts with 'kami graph'"},
      {"kami squares\nAB\nABC",
       "3: the board is ragged: this row has 3 cells, but the one on line 2 has 2"},
      {"kami squares\nlimit many\nAB", "2: limit must be a whole number"},
      {"kami squares\nlimit 1\nlimit 2\nAB", "3: limit was already set on line 2"},
      {"kami triangles\n..\n..", "1: the board has no coloured cell"},
      {"kami graph\n0 A: 1\n1 B: 7", "3: there is no region 7"},
      {"kami graph\n0 A: 1\n1 B\n0 C", "4: region 0 is already on line 2"},
      {"kami graph\n0: 1\n1 B", "2: region 0 needs a colour"},
      {"kami graph\nA 0: 1", "2: 'A' is not a region's number"},
      {"kami squares\n0123456789abcdefghijklmnopqrstuvwxyz!", "2: '!' is one colour too many"},
  };
  for (const auto& [text, message] : faults)
    EXPECT_THAT(error_of("kami", text), StartsWith(message));
  std::string stripes = "kami squares\nB";
  for (int pair = 0; pair < 512; ++pair) stripes += "AB";
  EXPECT_THAT(error_of("kami", stripes), HasSubstr("1025 regions"));
  EXPECT_THAT(error_of("kami", two_spots, {{{"target", "scarlet"}}}), HasSubstr("not a colour"));
}

TEST(KamiRules, AGraphMergesWhatTouchesAndKeepsItsNumbers) {
  const auto game = level_of("kami", "kami graph\n30 blue: 20\n10 red: 20\n20 red:").start();
  EXPECT_THAT(game->moves(), ElementsAre("10=blue", "30=red"));
  EXPECT_EQ(game->play(" 20 = BLUE ").description, "paint region 20 from red to blue");
  EXPECT_TRUE(game->solved());
}

TEST(KamiRules, TrianglesTouchOnlyAlongTheirSides) {
  const auto game = level_of("kami", "kami triangles\nAAA\n.BB\nCCC").start();
  game->play("0,1=C");
  EXPECT_EQ(game->state_text(), "A C C/. B B/C C C");
  game->play("1,1=A");
  EXPECT_EQ(game->state_text(), "A C C/. A B/C C C");
}

TEST(KamiRules, IllegalMovesSayWhy) {
  const auto game = level_of("kami", "kami squares\nAB\n.A").start();
  for (const char* move : {"0,0=A", "1,0=B", "2,0=B", "0,0=Z"}) {
    try {
      game->play(move);
      ADD_FAILURE() << move;
    } catch (const IllegalMove& error) {
      EXPECT_EQ(dynamic_cast<const UnreadableMove*>(&error), nullptr) << move;
    }
  }
  for (const char* move : {"0=B", "0,0", "a,b=B", "0,0="})
    EXPECT_THROW(game->play(move), UnreadableMove);
  EXPECT_EQ(game->play("0,1=A").description, "paint row 0, column 1 (top right) from B to A");
}

TEST(FloodFile, TheOriginCanBeChosen) {
  const auto length = [](const std::string& origin) {
    return solve(*level_of("flood", "121232121", {{{"origin", origin}}}).start()).length();
  };
  EXPECT_EQ(length("top-left"), 4);
  EXPECT_EQ(length("centre"), 2);
  EXPECT_EQ(length("0,1"), 3);
  EXPECT_THROW(length("middle"), UsageError);
  EXPECT_THAT(error_of("flood", two_spots, {{{"origin", "3,0"}}}), HasSubstr("off the board"));
  EXPECT_THAT(error_of("flood", "kami squares\n.A"), HasSubstr("blank cell"));
  EXPECT_EQ(solve(*level_of("flood", "flood squares\norigin 0,1\nABA").start()).length(), 1);
}

TEST(FloodFile, OneBadBoardDoesNotStopASet) {
  const Sandbox sandbox;
  sandbox.write("set.txt", "Three small boards\n1221\n12312\n1111\n");
  const Output output = sandbox.run("solve set.txt --json");
  EXPECT_EQ(output.code, 2);
  const std::vector<Json> objects = output.objects();
  ASSERT_EQ(objects.size(), 3U);
  EXPECT_EQ(objects[0]["length"].integer(), 2);
  EXPECT_EQ(objects[1]["error"]["line"].integer(), 3);
  EXPECT_EQ(objects[2]["length"].integer(), 0);
}

TEST(KamiPar, TheLimitIsVerified) {
  const Sandbox sandbox;
  const auto finding = [&](int limit) {
    sandbox.write("a.kami", "kami squares\nlimit " + std::to_string(limit) + "\nABACA\n");
    const Json object = sandbox.run("verify a.kami --json").object();
    return object["findings"].items().empty() ? "" : object["findings"].items()[0]["code"].text();
  };
  EXPECT_EQ(finding(1), "par-unreachable");
  EXPECT_EQ(finding(2), "");
  EXPECT_EQ(finding(3), "par-beatable");
}

}  // namespace
}  // namespace parproof::tests
