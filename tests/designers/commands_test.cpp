#include <fmt/format.h>

#include "cli/game.hpp"
#include "rank/difficulty.hpp"

namespace parproof::tests {
namespace {

const std::string corridor = "#####\n#@$.#\n#####\n\n";
const std::string long_corridor = "#######\n#@$  .#\n#######\n\n";
const std::string room = "######\n#    #\n# $  #\n#@  .#\n######\n\n";
const std::string python_rules =
    " --rules \"python3 " + word(source_path("examples/rules/sokoban.py")) + '"';

class Baselines : public Game {
 protected:
  void record(const std::string& paths) const {
    write("base.json", run("verify --json " + paths).out);
  }
};

TEST_F(Baselines, NameWhatAnEditChanged) {
  record("game");
  EXPECT_THAT(verified("game --baseline base.json --strict"), ElementsAre("0"));
  EXPECT_TRUE(
      run("verify game/levels/two.txt --baseline base.json --json").object()["cached"].is_true());
  write("game/levels/two.txt", ring_level(1, 2));
  write("game/levels/one.txt", ring_level(6));
  write("game/levels/four.txt", ring_level(3, 2));
  std::filesystem::remove(path("game/levels/three.txt"));
  pack("A1 one 1 2 3\nA2 two 1 2 3\nA3 four 3 4 5\n");
  EXPECT_THAT(verified("game --baseline base.json"),
              ElementsAre("0", "solution-broken one.txt:1", "optimum-changed two.txt:1",
                          "solution-broken two.txt:1"));
  const Output output = run("verify game --baseline base.json --error optimum-changed");
  EXPECT_EQ(output.code, 1);
  for (const char* said : {"new: game/levels/four.txt", "gone: game/levels/three.txt",
                           "was 2 moves, and is now 1 move"})
    EXPECT_THAT(output.out, HasSubstr(said));
  // Another copy of the game, and a baseline that a formatter has rewritten.
  write("pretty.json", shell("python3 -m json.tool --json-lines base.json").out);
  EXPECT_THAT(shell("mv game copy; cd copy; parproof verify . --baseline ../pretty.json").out,
              HasSubstr("1 gone, 1 new, 2 with a broken solution, 1 with another optimum"));
}

TEST_F(Baselines, FollowALevelThatMovedAndWasEdited) {
  const std::string first_set = corridor + room + long_corridor;
  for (const std::string& rules : {std::string(), python_rules}) {
    write("set.xsb", first_set);
    record("set.xsb" + rules);
    write("set.xsb", "######\n#@$ .#\n######\n\n" + long_corridor +
                         "######\n#    #\n##$  #\n#@  .#\n######\n");
    const std::vector<Json> objects =
        run("verify set.xsb --json --baseline base.json" + rules).objects();
    ASSERT_EQ(objects.size(), 3U);
    EXPECT_EQ(objects[1]["baseline"]["level"].text(), "set.xsb#3");
    EXPECT_THAT(objects[1]["findings"].items(), IsEmpty());
    EXPECT_EQ(objects[2]["baseline"]["level"].text(), "set.xsb#2");
    EXPECT_EQ(objects[2]["baseline"]["broken_at"].integer(), 1);
    EXPECT_EQ(objects[2]["baseline"]["optimum"].text(), "changed");
  }
}

TEST_F(Baselines, LendTheirSolutionsAndLeaveOpenWhatIsOpen) {
  write("a.txt", hard_level);
  const std::string limits = " --node-limit 10 --json";
  record("a.txt --any");
  EXPECT_EQ(run("verify a.txt" + limits).object()["status"].text(), "unknown");
  const Json object = run("verify a.txt --baseline base.json" + limits).object();
  EXPECT_EQ(object["status"].text(), "bounded");
  EXPECT_THAT(object["findings"].items(), IsEmpty());
}

TEST_F(Baselines, RefuseOtherFiles) {
  record("game");
  write("cut.json", read("base.json").substr(0, read("base.json").size() - 30));
  write("empty.json", "");
  // Numbers with a point are the same numbers, and numbers in quotes are not guessed at.
  write("points.json", shell(R"(sed -E 's/(:[0-9]+),/\1.0,/g' base.json)").out);
  EXPECT_THAT(verified("game --baseline points.json --strict"), ElementsAre("0"));
  write("quotes.json", shell(R"(sed -E 's/:([0-9]+),/:"\1",/g' base.json)").out);
  EXPECT_THAT(run("verify game --baseline cut.json").err,
              HasSubstr("cut.json:3: a baseline must be"));
  for (const char* file : {"empty.json", "quotes.json", "absent.json", "game/packs/main.txt"})
    EXPECT_EQ(run(std::string("verify game --baseline ") + file).code, 2) << file;
}

using Questions = Game;

TEST_F(Questions, HintsCoverAPackAndNearLeavesOutWhatItCannotKnow) {
  const std::vector<Json> objects =
      run("explore game/packs/main.txt --near 0 --hints a.json --json").objects();
  ASSERT_EQ(objects.size(), 3U);
  EXPECT_EQ(objects[2]["per_depth"].dump(), "[1,1,1,1]");
  EXPECT_THAT(objects[2].names(), Not(testing::Contains("dead_ends")));
  EXPECT_THAT(objects[2]["needs_whole_graph"].texts(), testing::Contains("dead_ends"));
  const Json hints = Json::parse(read("a.json")).value();
  ASSERT_EQ(hints.items().size(), 6U);
  EXPECT_EQ(
      hints.items()[1].dump(),
      R"({"level":"game/levels/two.txt","state":"1 0 0 0 0 0 0","move":"R0","moves_left":2})");

  write("game/levels/hard.txt", hard_level);
  const Output cut = run("explore game --hints a.csv --node-limit 100");
  EXPECT_EQ(cut.code, 3);
  EXPECT_THAT(cut.err, HasSubstr("hard.txt: a limit came first, so this level has no hints"));
  EXPECT_THAT(read("a.csv"),
              testing::StartsWith("level,state,move,moves_left\ngame/levels/one.txt,"));
  EXPECT_TRUE(run("explore game/levels/hard.txt --near 0 --node-limit 100 --json")
                  .object()["optimal_solutions"]
                  .is_null());
  for (const char* flags : {"", " --near 0 --dot a.dot", " --near 0 --whole"})
    EXPECT_EQ(run(std::string("explore game") + flags).code, 2) << flags;
}

TEST_F(Questions, AForbiddenMoveLeavesTheCacheRight) {
  const auto length = [&](const std::string& flags) {
    const Json object = run("solve game/levels/two.txt --json " + flags).object();
    return object["status"].text() + object["length"].dump();
  };
  EXPECT_EQ(length("--forbid 'R*'"), "unsolvablenull");
  EXPECT_EQ(length(""), "optimal2");
  EXPECT_EQ(length("--forbid R0"), "optimal5");
  EXPECT_EQ(length("--forbid row0"), "optimal5");
  EXPECT_EQ(length("--forbid R0 --after R0"), "optimal6");
  EXPECT_THAT(run("solve game/levels/two.txt --forbid 'Z*'").err, HasSubstr("matches no move"));
  EXPECT_EQ(run("solve game/levels/two.txt --forbid Z").code, 2);
  write("room.xsb", room);
  for (const std::string& rules : {std::string(), python_rules}) {
    EXPECT_EQ(run("solve room.xsb --forbid R" + rules).code, 1);
    EXPECT_EQ(run("solve room.xsb --forbid l --json" + rules).object()["length"].integer(), 6);
    EXPECT_EQ(run("solve room.xsb --forbid r" + rules).code, 1);
  }
}

TEST_F(Questions, AForbiddenMoveLeavesItsTwin) {
  const auto moves = [&](const std::string& words) {
    return run("solve --json " + words).object()["moves"].dump();
  };
  write("bound.txt", "2\n3\nBANDAGED|BASIC|NONE\nD 0,1,2,U 0,3,4\n2,D 0,1,4,U 0,3\n");
  EXPECT_EQ(moves("bound.txt"), R"(["R0"])");
  EXPECT_EQ(moves("bound.txt --forbid R0"), R"(["R1"])");
  EXPECT_EQ(moves("bound.txt --forbid R0 --forbid R1"), R"(["R0'","R0'"])");
  write("a.kami", "kami squares\nRRB\n");
  EXPECT_EQ(moves("a.kami --forbid '*=R' --forbid 0,0=B"), R"(["0,1=B"])");

  write("twins.py",
        "import sys\nsys.path.insert(0, sys.argv[1])\nimport parproof\n"
        "parproof.serve(lambda text: [parproof.Level(text.strip())],\n"
        "  lambda n: [(m, str(int(n) - s)) for m, s in (('hop', 2), ('jump', 2), ('step', 1))\n"
        "             if int(n) >= s], lambda n: n == '0')\n");
  write("two.txt", "2\n");
  const std::string outside =
      "two.txt --rules \"python3 twins.py " + word(source_path("examples/rules")) + '"';
  EXPECT_EQ(moves(outside + " --forbid hop"), R"(["jump"])");
  EXPECT_EQ(moves(outside + " --forbid jump"), R"(["hop"])");
  EXPECT_EQ(moves(outside + " --forbid hop --forbid jump"), R"(["step","step"])");
}

TEST_F(Questions, AMoveWithEndlessTwinsIsForbiddenWholeOrNotAtAll) {
  const std::string drags =
      "solve --set metric=drags " + word(source_path("examples/sequence/siding.seq"));
  const std::string first = run(drags + " --json").object()["moves"].texts().at(0);
  const Output one_route = run(drags + " --forbid " + first);
  EXPECT_EQ(one_route.code, 2);
  const std::string all_routes = "'" + first.substr(0, 2) + "*'";
  EXPECT_THAT(one_route.err, HasSubstr("forbid them all with " + all_routes));
  const Output without = run(drags + " --json --cross-check --forbid " + all_routes);
  EXPECT_LE(without.code, 1);
  EXPECT_THAT(without.object()["moves"].dump(), Not(HasSubstr(first.substr(0, 2))));

  // A second six leads down a snake, so 6+6+3 does what 6+3 does.
  write("a.snakes", "snakes 20\nsnake 12 6\n");
  EXPECT_THAT(run("solve a.snakes --set six=again --forbid 6+3").err, HasSubstr("'6*3'"));
  EXPECT_EQ(run("solve a.snakes --set six=again --forbid '*3'").code, 0);
}

TEST_F(Questions, AForbiddenMoveScoresNothing) {
  for (const char* level : {"two_moves.match3", "lucky_dip.match3"}) {
    const std::string solving = "solve --json --samples 8 --algorithm beam:width=2 " +
                                word(source_path("examples/match3") / level);
    const std::string best = run(solving).object()["moves"].texts().at(0);
    const Json without = run(fmt::format("{} --forbid '{}'", solving, best)).object();
    EXPECT_THAT(without["moves"].texts(),
                testing::AllOf(Not(IsEmpty()), Not(testing::Contains(best))));
  }
}

TEST_F(Questions, AnAuditWritesHarderLevels) {
  write("room.xsb", room);
  const Json object = run("audit room.xsb --harder 2 --output new --json").object();
  ASSERT_FALSE(object["harder"].items().empty());
  for (const Json& edit : object["harder"].items()) {
    EXPECT_GT(edit["length"].integer(), object["length"].integer());
    EXPECT_EQ(run("solve --json " + edit["file"].text()).object()["length"].integer(),
              edit["length"].integer());
  }
  const Json outside = run("audit room.xsb --json" + python_rules).object();
  EXPECT_EQ(outside["edits"].items().at(0)["length"].dump(), "0");
  write("hard.txt", hard_level);
  const Output open = run("audit hard.txt --node-limit 50 --json");
  EXPECT_EQ(open.code, 3);
  EXPECT_TRUE(open.object()["optimal_solutions"].is_null());
  EXPECT_EQ(open.object()["edits"].items().at(0)["used"].dump(), "null");
}

TEST_F(Questions, AnAuditListsTheRulesThatNoBestSolutionUses) {
  write("game.txt",
        "objects\n\nbackground .\nblack\n\nplayer p\nwhite\n\nbox b\norange\n\nspot o\nblue\n\n"
        "legend\nsounds\ncollisionlayers\nbackground\nspot\nplayer, box\nrules\n"
        "left [ > player | box ] -> [ > player | > box ]\n"
        "+ right [ > player | box ] -> [ > player | > box ]\n"
        "[ Action Player | Box ] -> [ Box | Player ]\n"
        "winconditions\nall spot on box\nlevels\npbo\n\nob.p\n");
  const std::vector<Json> objects = run("audit game.txt --json").objects();
  ASSERT_EQ(objects.size(), 2U);
  EXPECT_EQ(objects[0]["edits"].items().at(0)["length"].integer(), 1);
  EXPECT_THAT(
      objects[1]["unused_rules"].texts(),
      ElementsAre("without the rule on line 24: [ Action Player | Box ] -> [ Box | Player ]"));
}

TEST_F(Questions, AnUnusedRuleMayStillBarAShorterWay) {
  write("game.txt",
        "objects\n\nbackground .\nblack\n\nplayer p\nwhite\n\nlava l\nred\n\nspot o\nblue\n\n"
        "legend\nsounds\ncollisionlayers\nbackground\nspot, lava\nplayer\nrules\n"
        "[ > player | lava ] -> cancel\nwinconditions\nall spot on player\nlevels\nplo\n...\n");
  const Json object = run("audit game.txt --json").object();
  EXPECT_EQ(object["unused_rules"].items().size(), 1U);
  EXPECT_EQ(object["barring_rules"].dump(), object["unused_rules"].dump());
  EXPECT_THAT(run("audit game.txt").out,
              testing::ContainsRegex("2 moves .-2.*cancel .it only bars other ways"));
}

TEST_F(Questions, AnAuditFoldsThePiecesThatChangeNothing) {
  const std::string level = "audit " + word(source_path("examples/puzzlescript/glasshouse.txt#3"));
  const std::string folded = run(level).out;
  EXPECT_THAT(folded, HasSubstr("without the wall in row 1, column 1, and 33 more like it"));
  EXPECT_THAT(folded, HasSubstr("without the seedling in row 7, column 8\n"));
  EXPECT_THAT(folded, Not(HasSubstr("wall in row 8")));
  EXPECT_THAT(run(level + " --verbose").out, HasSubstr("without the wall in row 8, column 9\n"));
}

TEST_F(Questions, RankNamesTheLevelThatIsOutOfOrder) {
  pack("A3 three 3 5 9\r\n# The rest\r\nA1 one 1 2 3\r\nA2 two 2 3 4");
  const std::vector<Json> objects = run("rank game/packs/main.txt --json").objects();
  ASSERT_EQ(objects.size(), 3U);
  EXPECT_GT(objects[0]["difficulty"].number(), objects[2]["difficulty"].number());
  EXPECT_GT(objects[2]["difficulty"].number(), objects[1]["difficulty"].number());
  EXPECT_EQ(objects[0]["out_of_order"].dump() + objects[1]["out_of_order"].dump(), "truefalse");
  EXPECT_EQ(shell("parproof rank game --diff | git apply --unsafe-paths").code, 0);
  EXPECT_EQ(read("game/packs/main.txt"),
            "Main\nA1 one 1 2 3\r\n# The rest\r\nA2 two 2 3 4\r\nA3 three 3 5 9");
  EXPECT_EQ(run("rank game --diff").out, "");
  EXPECT_THAT(workflow::out_of_order(std::vector{1.0, 9.0, 2.0, 2.0, 3.0, 0.0}), ElementsAre(1, 5));

  write("room.xsb", room);
  // One push to the wall above, after two steps to get below the box.
  EXPECT_EQ(run("rank room.xsb --json").object()["metrics"]["first_fatal"].integer(), 1);
  write("hard.txt", hard_level);
  const Output open = run("rank hard.txt --node-limit 50 --json");
  EXPECT_EQ(open.code, 3);
  EXPECT_TRUE(open.object()["partial"].is_true());
}

}  // namespace
}  // namespace parproof::tests
