#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json.hpp"
#include "parproof/adapter.hpp"

// A line `// Labels: heavy` above a slow test, or `// Labels: corpus` above one that reads other
// people's levels, leaves it out under the sanitizers.

namespace parproof::tests {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using workflow::Json;
using Path = std::filesystem::path;

/// A file of the project.
Path source_path(std::string_view relative);

/// A file in the build folder.
Path built_path(std::string_view relative);

/// A file of other people's levels, which lie in a folder `shared` beside the project.
Path shared_path(std::string_view relative);

#define SKIP_WITHOUT_SHARED()                                     \
  if (!std::filesystem::exists(parproof::tests::shared_path(""))) \
  GTEST_SKIP() << "the folder ../shared is absent"

std::string read_file(const Path& path);

/// The rows of a file of tab-separated values, by the names in its first line.
std::vector<std::map<std::string, std::string>> read_table(const Path& path);

const Adapter& adapter_named(std::string_view name);

/// The first level of a text. Throws `InputError`.
Level level_of(std::string_view puzzle, std::string text, const Settings& settings = {});

/// `LINE: message` for a text that cannot be read; empty for one that can.
std::string error_of(std::string_view puzzle, std::string text, const Settings& settings = {});

/// The length of a result that must be proved optimal.
int optimum_of(const auto& result) {
  EXPECT_EQ(name_of(result.status), "optimal");
  return result.length();
}

/// What one run of the program left.
struct Output {
  int code = -1;
  std::string out;
  std::string err;
  std::size_t peak_resident_bytes = 0;

  /// Each line of standard output. A line that is not JSON fails the test.
  [[nodiscard]] std::vector<Json> objects() const;
  /// The only one.
  [[nodiscard]] Json object() const;
};

/// An empty folder for one test. The program runs in it, with a cache of its own.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] Path path(const Path& relative = {}) const { return root_ / "work" / relative; }
  void write(const Path& relative, std::string_view bytes) const;
  [[nodiscard]] std::string read(const Path& relative) const { return read_file(path(relative)); }

  /// Runs a line of shell, in which `parproof` is the program under test.
  [[nodiscard]] Output shell(const std::string& line) const;

  /// Runs the program with these arguments, as a shell would split them.
  [[nodiscard]] Output run(const std::string& arguments) const {
    return shell("exec parproof " + arguments);
  }

 private:
  Path root_;
};

/// A path as one word of shell.
std::string word(const Path& path);

}  // namespace parproof::tests
