#pragma once

#include "cli/levels.hpp"
#include "support/support.hpp"

namespace parproof::tests {

/// A sound game of three levels, whose optima are their names.
class Game : public ::testing::Test, public Sandbox {
 protected:
  Game() {
    write("game/levels/one.txt", ring_level(1));
    write("game/levels/two.txt", ring_level(2));
    write("game/levels/three.txt", ring_level(3));
    pack("A1 one 1 2 3\nA2 two 2 3 4\nA3 three 3 5 9\n");
  }

  void pack(const std::string& entries) const { write("game/packs/main.txt", "Main\n" + entries); }

  /// The exit code, and then `code file:line` for each finding, without the file's folders.
  [[nodiscard]] std::vector<std::string> verified(const std::string& arguments = "game") const {
    const Output output = run("verify --json " + arguments);
    std::vector<std::string> found = {std::to_string(output.code)};
    for (const Json& object : output.objects()) {
      for (const Json& finding : object["findings"].items()) {
        found.push_back(finding["code"].text() + " " +
                        Path(finding["file"].text()).filename().string() + ":" +
                        std::to_string(finding["line"].integer()));
      }
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> levels_of(const std::string& arguments) const {
    std::vector<std::string> names;
    for (const Json& object : run(arguments + " --json").objects()) {
      names.push_back(Path(object["level"].text()).filename().string());
    }
    return names;
  }
};

}  // namespace parproof::tests
