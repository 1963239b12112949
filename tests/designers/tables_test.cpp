#include "cli/game.hpp"

namespace parproof::tests {
namespace {

class Tables : public Game {
 protected:
  Tables() { std::filesystem::remove(path("game/packs/main.txt")); }

  /// The file after `stars --write`, which must leave nothing for `verify` to find in it.
  [[nodiscard]] std::string mended(const std::string& file, const std::string& bytes,
                                   const std::string& flags = "") const {
    write(file, bytes);
    const Output output = run("stars --write " + file + flags);
    EXPECT_EQ(output.code, 0) << output.err;
    EXPECT_THAT(verified(file + " --allow unlisted-level" + flags), ElementsAre("0")) << bytes;
    std::string after = read(file);
    std::filesystem::remove(path(file));
    return after;
  }
};

TEST_F(Tables, CsvGoesByItsHeadings) {
  EXPECT_EQ(mended("game/packs/a.csv",
                   "\xEF\xBB\xBFMy pack;;\r\nTwo stars;Note;Par;3-Star;Level\r\n"
                   "9;\"a;\"\"b\"\"\n7\";\"7\";8;two\r\n;;;;\r\n9;;;5;levels/three.txt"),
            "\xEF\xBB\xBFMy pack;;\r\nTwo stars;Note;Par;3-Star;Level\r\n"
            "9;\"a;\"\"b\"\"\n7\";\"2\";8;two\r\n;;;;\r\n9;;3;5;levels/three.txt");
  EXPECT_EQ(mended("game/packs/a.csv", "id,file,par,width,height\n1,one,4,7,1\n2,two\n"),
            "id,file,par,width,height\n1,one,1,7,1\n2,two,2\n");
  EXPECT_EQ(
      mended("game/pars.tsv", "Datei\tZüge\nthree\t1\n", " --column level=datei --column par=Züge"),
      "Datei\tZüge\nthree\t3\n");
  EXPECT_THAT(run("verify game --column perfect=Gold").err,
              HasSubstr("no pack has the heading 'Gold'"));
}

TEST_F(Tables, JsonIsAListOrKeyedByLevel) {
  for (const auto& [before, after] : std::map<std::string, std::string>{
           {R"({"version": 1, "one" : 5,"tw\u006f":null})",
            R"({"version": 1, "one" : 1,"tw\u006f":2})"},
           {R"({"two": [1, 2, 3], "three": [3, 7, 9]})",
            R"({"two": [2, 3, 4], "three": [3, 7, 9]})"},
           {R"([{"par": "9", "name": "par 9", "level": "two"}, {"level": "one" }])",
            R"([{"par": "2", "name": "par 9", "level": "two"}, {"level": "one", "par": 1 }])"},
           {R"({"title": "T", "levels": {"two": {"stars": {"gold": 1, "silver": 2}, "x": 1}}})",
            R"({"title": "T", "levels": {"two": {"stars": {"gold": 2, "silver": 3}, "x": 1}}})"}}) {
    EXPECT_EQ(mended("game/packs/a.json", before), after);
  }
  write("game/packs/pars.json",
        "[\n{\"level\": \"one\", \"par\": 1},\n{\"level\": \"two\" \"par\": 1}]");
  EXPECT_THAT(verified(), ElementsAre("2", "invalid pars.json:3"));
  write("game/packs/pars.json", R"({"one": 1, "two": 1, "three": 4, "four": 4})");
  EXPECT_THAT(verified(), ElementsAre("1", "par-beatable pars.json:1",
                                      "par-unreachable pars.json:1", "missing-level pars.json:1"));
}

TEST_F(Tables, OneTableMayLieBesideTheLevelsOrAmongThem) {
  std::filesystem::remove(path("game/packs"));
  // These have a level and a number too.
  write("game/save.json", R"({"one": 7, "two": 7})");
  write("game/best.csv", "level,best\none,7\n");
  write("game/pars_before.json", run("verify game --json").out);
  EXPECT_THAT(verified("game --strict"), ElementsAre("0"));
  EXPECT_THAT(verified("game/best.csv"), testing::Contains("par-beatable best.csv:2"));

  write("game/data.csv", "file,par\nlevels/one.txt,1\nlevels/two.txt,1\nlevels/three.txt,3\n");
  for (const char* named : {"game", "game/levels/two.txt", "game/data.csv"})
    EXPECT_THAT(verified(named), ElementsAre("1", "par-unreachable data.csv:3")) << named;

  write("flat/set.xsb", "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n");
  write("flat/pars.json", R"({"1": 1, "2": 9})");
  EXPECT_THAT(verified("flat"), ElementsAre("0", "par-beatable pars.json:1"));
  EXPECT_EQ(run("stars flat --write").code, 0);
  EXPECT_EQ(read("flat/pars.json"), R"({"1": 1, "2": 2})");
}

TEST_F(Tables, NewEntriesTakeThePacksShape) {
  const auto extended = [&](const std::string& name, const std::string& bytes) {
    const std::string file = "game/packs/" + name;
    if (!bytes.empty()) write(file, bytes);
    EXPECT_EQ(run("stars game/levels/one.txt game/levels/two.txt --write --pack " + file).code, 0);
    std::string after = read(file);
    std::filesystem::remove(path(file));
    return after;
  };
  EXPECT_EQ(extended("a.csv", "par,by,level\r\n4,me,one\r\n"),
            "par,by,level\r\n1,me,one\r\n2,,two\r\n");
  EXPECT_EQ(extended("a.json", "{\n \"one\": {\"by\": 0, \"par\": 1}\n}"),
            "{\n \"one\": {\"by\": 0, \"par\": 1},\n \"two\": {\"par\": 2}\n}");
  EXPECT_EQ(Json::parse(extended("new.json", "")).value().items().at(1)["two_star"].integer(), 4);
}

TEST_F(Tables, LevelsOfOneFileGoByTheirIds) {
  write("set/levels/all.xsb",
        "#####\n#@$.#\n#####\nTitle: First steps\n\n######\n#@$ .#\n######\nTitle: b\n");
  EXPECT_EQ(mended("set/packs/a.csv", "level,par\nb,9\nFirst steps,9\n"),
            "level,par\nb,2\nFirst steps,1\n");
  EXPECT_EQ(run("stars set --write").code, 2);
  EXPECT_EQ(run("stars set --write --pack set/packs/a.txt").code, 0);
  EXPECT_EQ(read("set/packs/a.txt"), "a\n1\tall#id=First steps\t1\t2\t3\n2 all#id=b 2 3 4\n");
  EXPECT_THAT(verified("set --strict"), ElementsAre("0"));
}

TEST_F(Tables, ALevelsOwnParIsShownAndMended) {
  const auto level = [](int limit) {
    return "kami squares\n# 7 by 7\nlimit  " + std::to_string(limit) + "\r\n070\n";
  };
  write("a.kami", level(7));
  const Json object = run("stars a.kami --json").object();
  EXPECT_EQ(object["par"].dump() + object["proposed_par"].dump(), "71");
  EXPECT_THAT(run("stars a.kami").out, HasSubstr("own par 7, should be 1"));
  EXPECT_EQ(run("stars a.kami --write-pars").code, 0);
  EXPECT_EQ(read("a.kami"), level(1));
  EXPECT_EQ(run("stars a.kami --write-notes").code, 2);
  write("b.kami", level(7));
  EXPECT_EQ(run("stars - --write-pars < b.kami").code, 2);
}

TEST_F(Tables, ThresholdsFromAPoorSolutionComeWithAWarning) {
  write("hard.txt", hard_level);
  const Output output = run("stars hard.txt --any --json");
  EXPECT_THAT(output.err, HasSubstr("far from proved the best"));
  EXPECT_EQ(output.object()["warnings"].items().size(), 1U);
  EXPECT_EQ(run("stars game/levels").err, "");
}

}  // namespace
}  // namespace parproof::tests
