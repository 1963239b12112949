#include <fmt/format.h>

#include <thread>

#include "parproof/random.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

constexpr std::string_view nine_cells =
    "3\n3\nBASIC|BASIC|NONE\n1,0,2,4,3,5,6,7,8\n0,1,2,3,4,5,6,7,8\n";
constexpr std::string_view twelve_cells =
    "3\n4\nBASIC|BASIC|NONE\n7,2,9,4,11,0,5,10,1,8,3,6\n0,1,2,3,4,5,6,7,8,9,10,11\n";
constexpr std::string_view sixteen_cells =
    "4\n4\nBASIC|BASIC|NONE\n5,7,2,6,3,0,4,7,1,6,5,2,4,3,0,1\n0,0,1,1,2,2,3,3,4,4,5,5,6,6,7,7\n";

/// Every file of a folder, by its name.
std::map<std::string, std::string> files_in(const Path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    files[entry.path().filename()] = read_file(entry.path());
  return files;
}

/// What must not depend on how a run was broken.
std::string answer_of(const Output& output) {
  EXPECT_EQ(output.code, 0) << output.err;
  const Json object = output.object();
  std::string answer;
  for (const char* name : {"status", "length", "per_depth", "transitions", "solved_states"})
    answer += object[name].dump();
  return answer;
}

class Resume : public ::testing::Test {
 protected:
  Resume() {
    sandbox.write("nine.txt", nine_cells);
    sandbox.write("twelve.txt", twelve_cells);
    sandbox.write("sixteen.txt", sixteen_cells);
  }

  static std::string on_disk(const std::string& command) {
    return command + " --json --no-cache --disk layers --resume";
  }

  /// Leaves some layers, and returns the command that goes on.
  std::string stop_early() {
    const std::string command = on_disk("solve twelve.txt --algorithm bidirectional --threads 1");
    EXPECT_EQ(sandbox.run(command + " --node-limit 400").code, 3);
    return command;
  }

  void expect_refusal(const std::string& command, const std::string& message) {
    const auto before = files_in(sandbox.path("layers"));
    const Output output = sandbox.run(command);
    EXPECT_EQ(output.code, 2);
    EXPECT_THAT(output.err, HasSubstr(message));
    EXPECT_TRUE(files_in(sandbox.path("layers")) == before);
  }

  Sandbox sandbox;
};

// Labels: heavy
TEST_F(Resume, RunsSurviveSignalsAtRandomMoments) {
  Random random(11);
  for (const std::string command :
       {"solve sixteen.txt --memory-limit 32M", "explore nine.txt --whole --counts"}) {
    const std::string expected = answer_of(sandbox.run(command + " --json --no-cache"));
    const Output unbroken = sandbox.run(on_disk(command));
    EXPECT_EQ(answer_of(unbroken), expected);
    const double seconds = unbroken.object()["stats"]["seconds"].number();
    int breaks = 0;
    for (int trial = 0; trial < 3; ++trial) {
      for (const char* signal : {"KILL", "INT", "KILL"}) {
        const double moment = seconds * static_cast<double>(1 + random.below(60)) / 100;
        const Output broken = sandbox.shell(
            fmt::format("timeout -s {} {:.4f} parproof {}", signal, moment, on_disk(command)));
        breaks += broken.code == 0 ? 0 : 1;
      }
      EXPECT_EQ(answer_of(sandbox.run(on_disk(command))), expected);
      EXPECT_TRUE(std::filesystem::is_empty(sandbox.path("layers")));
    }
    EXPECT_GT(breaks, 0);
  }
}

TEST_F(Resume, SurvivesAFullDisk) {
  for (const std::string command : {"solve twelve.txt --no-symmetry", "solve twelve.txt",
                                    "explore nine.txt --whole --counts"}) {
    const std::string expected = answer_of(sandbox.run(command + " --json --no-cache"));
    for (const int kibibytes : {1, 4, 30}) {
      const Output full =
          sandbox.shell(fmt::format("ulimit -f {}; parproof {}", kibibytes, on_disk(command)));
      EXPECT_EQ(full.code, 2);
      EXPECT_THAT(full.err, HasSubstr("make room, and go on with --resume"));
    }
    EXPECT_EQ(answer_of(sandbox.run(on_disk(command))), expected);
    EXPECT_TRUE(std::filesystem::is_empty(sandbox.path("layers")));
  }
}

/// The run is stopped as soon as it has the layer that meets its own image.
// Labels: heavy
TEST_F(Resume, LooksAgainAtTheLastLayerOfAReflectedSearch) {
  const auto game =
      level_of("dice", "3\n3\nBASIC|BASIC|NONE\n0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,6,7,8").start();
  for (const char* move : {"R0", "C1", "R2", "C0"}) game->play(move);
  const Path folder = sandbox.path("layers");
  std::atomic<bool> interrupt = false;
  std::jthread watcher([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && !interrupt)
      interrupt = std::filesystem::exists(folder / "forward-0002.layer");
  });
  solve(*game, {.threads = 1, .disk = {folder}, .interrupt = &interrupt});
  const auto result = solve(*game, {.threads = 1, .disk = {folder, true}});
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.length(), 4);
}

/// Each optimum, even and odd, is met just after some layer of a side that is its own image.
TEST_F(Resume, TriesTheLengthThatAReflectedLayerAdds) {
  for (const std::string after : {"R0", "R0;C1", "R0;C1;R2", "R0;C1;R2;C0"}) {
    const std::string command = fmt::format("solve nine.txt --threads 1 --after '{}'", after);
    const std::string expected = answer_of(sandbox.run(command + " --json --no-cache"));
    for (const int limit : {1, 13, 120}) {
      EXPECT_THAT(sandbox.run(on_disk(fmt::format("{} --node-limit {}", command, limit))).err,
                  IsEmpty());
    }
    EXPECT_EQ(answer_of(sandbox.run(on_disk(command))), expected);
  }
}

TEST_F(Resume, RefusesDamagedFilesByName) {
  const std::string command = stop_early();
  const std::string name = "layers/forward-0001.layer";
  const std::string whole = sandbox.read(name);
  for (std::size_t place = 0; place < whole.size(); place += 15) {
    std::string flipped = whole;
    flipped[place] ^= 4;
    sandbox.write(name, flipped);
    expect_refusal(command, name + ": is damaged");
  }
  for (const std::string& bytes : {std::string(), whole.substr(0, whole.size() - 8), whole + "x"}) {
    sandbox.write(name, bytes);
    expect_refusal(command, name + ": is damaged");
  }
  sandbox.write(name, sandbox.read("layers/backward-0001.layer"));
  expect_refusal(command, name + ": was written as backward-0001.layer");
  std::filesystem::remove(sandbox.path(name));
  expect_refusal(command, name + ": is missing");

  sandbox.write(name, whole);
  sandbox.write("layers/mine.txt", "text");
  EXPECT_EQ(sandbox.run(command).code, 0);
  EXPECT_THAT(files_in(sandbox.path("layers")), ElementsAre(std::pair("mine.txt", "text")));
}

TEST_F(Resume, RefusesTheFilesOfAnotherSearch) {
  stop_early();
  expect_refusal("solve twelve.txt --algorithm bidirectional --disk layers", "add --resume");
  for (const char* other :
       {"solve nine.txt --algorithm bidirectional", "solve twelve.txt --algorithm bfs",
        "solve twelve.txt --algorithm bidirectional --after R0", "solve twelve.txt",
        "explore twelve.txt --counts"}) {
    expect_refusal(on_disk(other), "backward-0000.layer: belongs to another level");
  }
}

TEST_F(Resume, TwoRunsCannotShareAFolder) {
  const std::string command = stop_early();
  const Output output = sandbox.shell("flock layers/lock.parproof parproof " + command);
  EXPECT_EQ(output.code, 2);
  EXPECT_THAT(output.err, HasSubstr("layers: is in use by another run"));
}

TEST_F(Resume, GivesEachOfManyLevelsAFolderAndIgnoresCachedStops) {
  const std::string command = "solve nine.txt twelve.txt --json --node-limit 100 --threads 1";
  EXPECT_EQ(sandbox.run(command).code, 3);
  const Output first = sandbox.run(command + " --disk layers");
  EXPECT_EQ(first.objects().at(1)["cached"].dump(), "false");
  EXPECT_EQ(sandbox.run("solve nine.txt twelve.txt --disk layers --resume").code, 0);
}

TEST_F(Resume, SaysWhatCannotUseADisk) {
  for (const char* command :
       {"solve nine.txt --algorithm astar", "solve nine.txt --top 2", "explore nine.txt"}) {
    const Output output = sandbox.run(on_disk(command));
    EXPECT_EQ(output.code, 2);
    EXPECT_THAT(output.err, HasSubstr("use a disk"));
  }
  EXPECT_THAT(sandbox.run("solve nine.txt --resume").err, HasSubstr("--resume needs --disk"));
}

/// The folders of tests/spread/format-1 were written by the first release, and never change.
TEST_F(Resume, OpensTheFilesOfFormatOne) {
  int folders = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(source_path("tests/spread/format-1"))) {
    SCOPED_TRACE(entry.path());
    std::filesystem::copy(entry.path(), sandbox.path(),
                          std::filesystem::copy_options::recursive |
                              std::filesystem::copy_options::overwrite_existing);
    const std::string line = sandbox.read("command");
    const std::string command = line.substr(0, line.find('\n'));
    EXPECT_EQ(sandbox.run(on_disk(command + " --node-limit 0")).code, 3);
    EXPECT_EQ(answer_of(sandbox.run(on_disk(command))),
              answer_of(sandbox.run(command + " --json")));
    EXPECT_TRUE(std::filesystem::is_empty(sandbox.path("layers")));
    ++folders;
  }
  EXPECT_GT(folders, 5);
}

}  // namespace
}  // namespace parproof::tests
