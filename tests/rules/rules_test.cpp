#include <set>

#include "support/support.hpp"

namespace parproof::tests {
namespace {

class OutsideRules : public ::testing::Test, public Sandbox {
 protected:
  void SetUp() override {
    std::filesystem::copy(source_path("examples/rules"), path());
    std::filesystem::copy(source_path("tests/rules/faulty.py"), path());
    write("nine.txt", "9\n");
  }

  [[nodiscard]] Output with_fault(const std::string& fault,
                                  const std::string& command = "solve nine.txt --json") const {
    return run(command + " --rules 'python3 faulty.py " + fault + "'");
  }

  /// A process that has been killed may take a moment to go, and may stay as a zombie.
  [[nodiscard]] bool leaves_processes() const {
    return shell(
               "for try in $(seq 100); do grep -qs '^State:.[RSD]' $(sed 's|.*|/proc/&/status|' "
               "processes) || exit 0; sleep 0.05; done; exit 1")
               .code != 0;
  }
};

TEST_F(OutsideRules, EachFaultIsNamedAndGivesNoVerdict) {
  EXPECT_EQ(with_fault("none").object()["length"].integer(), 5);
  for (const auto& [fault, message] :
       std::map<std::string, std::string>{{"exit", "exited with code 7"},
                                          {"hang", "gave no reply"},
                                          {"flood", "without ending the line"},
                                          {"chatter", "standard error"},
                                          {"debug", "reply: got here"},
                                          {"shape", R"({"move":"by1"} in place of a move)"},
                                          {"short", "sent 0 lists of moves"},
                                          {"misplaced", R"(unknown member "solved")"},
                                          {"misspelt", R"(unknown member "sloved")"},
                                          {"negative", "-1 in place of a cost"},
                                          {"twins", "two moves of one state"},
                                          {"version", "version 2"},
                                          {"fickle", "different answers"},
                                          {"random", "different answers"}}) {
    const Output output =
        with_fault(fault, fault == "hang" ? "solve nine.txt --rules-timeout 2s" : "solve nine.txt");
    EXPECT_EQ(output.code, 2) << fault;
    EXPECT_THAT(output.err, HasSubstr(message));
    EXPECT_THAT(output.err, HasSubstr(R"(request: {"id":)"));
    EXPECT_THAT(output.out, Not(HasSubstr("optimal")));
  }
  EXPECT_THAT(run("solve nine.txt --rules ./absent").err, HasSubstr("could not be found"));
  EXPECT_FALSE(leaves_processes());
}

TEST_F(OutsideRules, ABoundThatOverestimatesIsCaught) {
  const Output solved = with_fault("overestimate");
  EXPECT_EQ(solved.code, 2);
  EXPECT_THAT(solved.err, HasSubstr("bound"));
  EXPECT_THAT(with_fault("overestimate", "conform nine.txt").out,
              HasSubstr("the bound overestimates"));
  EXPECT_EQ(with_fault("random", "conform nine.txt").code, 1);
  EXPECT_THAT(with_fault("none", "conform nine.txt").out, HasSubstr("sound in all 9 states"));
}

TEST_F(OutsideRules, LimitsAndSignalsHoldAndLeaveNoProcess) {
  EXPECT_EQ(with_fault("endless", "solve nine.txt --node-limit 500").code, 3);
  EXPECT_EQ(with_fault("endless", "solve nine.txt --time-limit 300ms").code, 3);
  for (const auto& [signal, code] : {std::pair("TERM", 130), {"KILL", 137}}) {
    EXPECT_EQ(shell(std::string(
                        "rm -f hanging; parproof solve nine.txt --rules 'python3 faulty.py hang' & "
                        "until [ -e hanging ]; do sleep 0.02; done; kill -") +
                    signal + " $!; wait $!")
                  .code,
              code);
    EXPECT_FALSE(leaves_processes()) << signal;
  }
}

TEST_F(OutsideRules, ASearchExpandsFewStatesTwice) {
  for (const std::string algorithm : {"auto", "bfs", "astar", "beam"}) {
    write("expanded", "");
    std::ignore = with_fault(
        "endless", "solve nine.txt --threads 1 --node-limit 20000 --algorithm " + algorithm);
    const std::string log = read("expanded");
    const std::vector<std::string_view> states = split_words(log, "\n");
    EXPECT_GT(states.size(), 10'000U);
    EXPECT_LT(states.size() - std::set(states.begin(), states.end()).size(), 600U) << algorithm;
  }
}

TEST_F(OutsideRules, ExamplesAgreeWithTheBuiltInSokobanUnderEveryCommand) {
  write("game/levels/yard.xsb", read_file(source_path("examples/sokoban/yard.xsb")));
  const std::vector<Json> known = run("solve game --json").objects();
  for (const std::string rules : {" --rules 'python3 sokoban.py'", " --rules 'node sokoban.js'"}) {
    const std::vector<Json> found =
        run("solve game --json --threads 2 --cross-check" + rules).objects();
    ASSERT_EQ(found.size(), known.size());
    for (std::size_t index = 0; index < known.size(); ++index) {
      EXPECT_EQ(found[index]["status"].text(), "optimal");
      EXPECT_EQ(found[index]["length"].integer(), known[index]["length"].integer());
    }
  }
  for (const std::string command :
       {"solve --top 2", "solve --any", "solve --algorithm idastar:table=1M --node-limit 1e7",
        "verify", "stars", "explore", "conform", "report --output a.html",
        "bench --algorithm bfs --algorithm astar", "generate --length 5 --output new",
        "play <nine.txt"}) {
    const std::size_t gap = std::min(command.find(' '), command.size());
    const Output output = run(command.substr(0, gap) + " 'game/levels/yard.xsb#1'" +
                              command.substr(gap) + " --rules 'node sokoban.js'");
    EXPECT_EQ(output.code, 0) << command << '\n' << output.err;
  }
  EXPECT_EQ(run("solve new --json").object()["length"].integer(), 5);
}

TEST_F(OutsideRules, ClientsCarryStatesOfTheAuthorsOwnTypes) {
  write("own.py", R"(import dataclasses, enum, parproof, typing
class Mood(enum.Enum): CALM = 1
class Spot(typing.NamedTuple): x: int
@dataclasses.dataclass(frozen=True)
class Game: spot: Spot; seen: frozenset; mood: Mood
def levels(text, options):
    yield parproof.Level(Game(Spot(int(text)), frozenset("ab"), Mood.CALM), par=int(options["par"]), solutions=[["go on"] * 9])
    yield parproof.LevelError("no second level", 2)
def moves(game):
    print("debugging does no harm")
    yield "go on", dataclasses.replace(game, spot=Spot(game.spot.x - 1))
    yield "leap", dataclasses.replace(game, spot=Spot(game.spot.x - 3))
parproof.serve(levels, moves, lambda game: game.spot.x == 0, lost=lambda game: game.spot.x < 0,
               cost=lambda game, move, after: 7 if move == "leap" else 2, options={"par": "The par"})
)");
  const Output python = run("solve nine.txt --json --rules 'python3 own.py' --set par=18");
  EXPECT_EQ(python.objects().at(0)["cost"].integer(), 18);
  EXPECT_THAT(python.err, HasSubstr("nine.txt:2: no second level"));
  EXPECT_EQ(run("verify nine.txt#1 --rules 'python3 own.py' --set par=17").code, 1);
  write("own.js", R"(require("./parproof.js").serve({
  levels: (text) => [{left: Number(text), seen: new Set([2, 1])}],
  moves: ({left, seen}) => [["by 2", {seen, left: left - 2}]],
  solved: ({left, seen}) => left === 0 && seen.has(1), lost: ({left}) => left < 0, bound: () => 0});)");
  EXPECT_EQ(run("solve nine.txt --json --rules 'node own.js'").object()["status"].text(),
            "unsolvable");
  EXPECT_EQ(
      shell("echo 8 | parproof solve - --json --rules 'node own.js'").object()["length"].integer(),
      4);
}

TEST_F(OutsideRules, ClientsRefuseWhatWouldChangeAVerdictUnseen) {
  const auto complaint = [&](const std::string& program, const std::string& source) {
    write("slip", source);
    const Output output = run("solve nine.txt --rules '" + program + " slip'");
    EXPECT_EQ(output.code, 2) << source;
    return output.err;
  };
  const std::string python = "import parproof\nparproof.serve(lambda text: [[1]], ";
  EXPECT_THAT(
      complaint("python3", python + "lambda s: [(s.pop(), s)] if s else [], lambda s: False)"),
      HasSubstr("changed the state"));
  EXPECT_THAT(
      complaint("python3", python + "lambda s: [(1, [])], lambda s: not s, cost=lambda *_: None)"),
      HasSubstr("whole number"));
  const std::string script =
      "require('./parproof.js').serve({levels: () => [[1]], moves: () => [['a', []]], solved: (s) "
      "=> !s.length, ";
  EXPECT_THAT(complaint("node", script + "cost: () => Infinity})"), HasSubstr("whole number"));
  EXPECT_THAT(complaint("node", script + "solved: async () => false})"), HasSubstr("async"));
  EXPECT_THAT(complaint("node", script + "moves: (s) => [[s.pop(), s]]})"),
              HasSubstr("changed the state"));
}

TEST_F(OutsideRules, TheCSharpExampleProvesItsCosts) {
  if (shell("command -v mcs").code != 0) GTEST_SKIP() << "mono is not installed";
  ASSERT_EQ(shell("mcs -warnaserror -out:jugs.exe Jugs.cs Parproof.cs").code, 0);
  write("jugs.txt", "4 3 5\n\n3 2 4\n");
  const std::vector<Json> results = run("solve jugs.txt --json --rules 'mono jugs.exe'").objects();
  // Fill the large jug, pour 3, empty those, pour 2, fill it again and pour 1.
  EXPECT_EQ(results.at(0)["cost"].integer(), 5 + 3 + 3 + 2 + 5 + 1);
  EXPECT_EQ(results.at(1)["status"].text(), "unsolvable");
  EXPECT_EQ(run("conform jugs.txt --rules 'mono jugs.exe'").code, 0);
}

TEST_F(OutsideRules, ResultsAreCachedOnlyWhileListedSourcesStayTheSame) {
  const auto is_cached = [&] {
    return run("solve a.xsb --json --rules 'python3 sokoban.py'").object()["cached"].is_true();
  };
  write("a.xsb", "#####\n#@$.#\n#####\n");
  EXPECT_FALSE(is_cached());
  EXPECT_TRUE(is_cached());
  for (const char* file : {"sokoban.py", "parproof.py"}) {
    write(file, read(file) + "# Changed.\n");
    EXPECT_FALSE(is_cached());
  }
  for (int count = 0; count < 2; ++count)
    EXPECT_FALSE(with_fault("none").object()["cached"].is_true());
}

TEST_F(OutsideRules, ACommandInAFileRunsOnlyWhenAllowed) {
  write("all/game/parproof.json",
        R"({"rules": "python3 ../../faulty.py none", "levels": ["*.num"]})");
  write("all/game/deep/a.num", "4\n");
  for (const std::string name : {"all", "all/game", "all/game/deep/a.num"}) {
    const Output output = run("solve " + name);
    EXPECT_EQ(output.code, 2);
    EXPECT_THAT(output.err, HasSubstr("--allow-rules"));
  }
  EXPECT_FALSE(std::filesystem::exists(path("all/game/processes")));
  EXPECT_EQ(run("solve all/game --json --allow-rules").object()["length"].integer(), 2);
  EXPECT_THAT(run("solve all/game nine.txt --allow-rules").err, HasSubstr("different rules"));
}

// A fence that names a file is written to it, and one marked `bash` is run.
TEST(Tutorial, GoesFromAnEmptyFolderToAReport) {
  const Sandbox sandbox;
  const std::string page = read_file(source_path("docs/tutorial.md"));
  std::string script = "set -e; CLIENTS=" + word(source_path("examples/rules")) + "\n";
  std::vector<std::string_view> fence;
  std::string body;
  for (const std::string_view line : split_at(page, '\n')) {
    if (!line.starts_with("```")) {
      body.append(line) += '\n';
      continue;
    }
    if (fence.size() == 1) script += body;
    if (fence.size() == 2) sandbox.write(fence[1], body);
    fence = split_words(line.substr(3));
    body.clear();
  }
  const Output output = sandbox.shell(script);
  EXPECT_EQ(output.code, 0) << output.out << output.err;
  EXPECT_THAT(sandbox.read("packs/first.txt"), HasSubstr("Pond pond 3 "));
  EXPECT_THAT(sandbox.read("report.html"), HasSubstr("levels/river.txt"));
  EXPECT_LE(std::ranges::count(sandbox.read("frog.py"), '\n'), 25);
}

// Labels: corpus
TEST_F(OutsideRules, MicrobanGetsItsOptimaInMoves) {
  SKIP_WITHOUT_SHARED();
  std::string command = "solve --json";
  std::vector<int> optima;
  for (const auto& row : read_table(shared_path("sokoban/microban.tsv"))) {
    if (std::stoi(row.at("boxes")) > 3 || optima.size() == 30) continue;
    command += " " + word(shared_path("sokoban/microban.xsb#" + row.at("level")));
    optima.push_back(std::stoi(row.at("fewest_moves")));
  }
  for (const std::string rules : {" --rules 'python3 sokoban.py'", " --rules 'node sokoban.js'"}) {
    std::vector<int> found;
    for (const Json& result : run(command + rules).objects())
      found.push_back(
          result["status"].text() == "optimal" ? static_cast<int>(result["length"].integer()) : -1);
    EXPECT_EQ(found, optima);
  }
}

}  // namespace
}  // namespace parproof::tests
