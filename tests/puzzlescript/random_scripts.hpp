#pragma once

#include "puzzlescript/games.hpp"

namespace parproof::tests {

/// Games with a few random rules, which use the whole language except random draws.
class ScriptMaker {
 public:
  explicit ScriptMaker(std::uint64_t seed) : random_(seed) {}

  Script make(int width, int height) {
    Script script{.rules = one_in(3) ? "" : push_rule, .level = ""};
    const bool has_loop = one_in(5);
    if (has_loop) script.rules += "startloop\n";
    for (int left = random_.between(1, 4); left > 0; --left) script.rules += rule();
    if (has_loop) script.rules += "endloop\n" + rule();
    for (int cell = 0; cell < width * height; ++cell) {
      if (cell != 0 && cell % width == 0) script.level += '/';
      script.level += random_.pick(std::string_view("........#aabctu@"));
    }
    script.level[random_.below(width)] = 'p';
    script.conditions =
        pick({"all t on a", "all a on t", "all u on ab", "no ab", "no a on t", "some b on u",
              "some hero on u\nno c", "all both on background\nsome a on u"});
    if (one_in(4)) script.prelude += "run_rules_on_level_start\n";
    if (one_in(6)) script.prelude += "require_player_movement\n";
    if (one_in(6)) script.player = pick({"hero or t", "hero or c", "hero and background"});
    return script;
  }

 private:
  bool one_in(int count) { return random_.below(count) == 0; }

  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[random_.below(words.size())];
  }

  std::string movement() {
    return is_late_ || one_in(2) ? ""
                                 : pick({"> ", "> ", "< ", "^ ", "up ", "action ", "stationary "});
  }

  void add_cell(std::string& left, std::string& right) {
    std::vector<std::string> names;
    if (!one_in(4)) names.push_back(pick({"hero", "hero", "a", "a", "b", "c", "ab", "cp", "wall"}));
    if (one_in(3))
      names.push_back(names.empty() && one_in(2) ? pick({"at", "both"}) : pick({"t", "u"}));
    for (const std::string& name : names) {
      const bool is_absent = name != "both" && one_in(5);
      const std::string prefix = is_absent                 ? "no "
                                 : !is_late_ && one_in(12) ? "moving "
                                                           : movement();
      left += prefix + name + " ";
      if (one_in(6)) continue;
      if (one_in(5)) {
        right += movement() +
                 (name == "t" || name == "u" ? pick({"t ", "u "}) : pick({"a ", "b ", "c "}));
      } else {
        right += (is_absent || one_in(2) ? prefix : movement()) + name + " ";
      }
    }
    if (one_in(10)) right += pick({"no a ", "no t ", "u ", "b "});
  }

  std::string rule() {
    is_late_ = one_in(5);
    std::string left;
    std::string right;
    const auto add = [&](std::string_view text) {
      left += text;
      right += text;
    };
    for (int brackets = one_in(4) ? 2 : 1; brackets > 0; --brackets) {
      add("[ ");
      for (int cells = random_.between(1, 3); cells > 0; --cells) {
        add_cell(left, right);
        add(cells == 1 ? "] " : one_in(6) ? "| ... | " : "| ");
      }
    }
    const std::string joint = one_in(6) ? "+ " : "";
    const std::string kind = is_late_ ? "late " : one_in(6) ? "rigid " : "";
    const std::string direction = pick({"", "", "", "right ", "up ", "vertical "});
    const std::string commands = one_in(4) ? pick({"again", "again", "again", "cancel", "restart",
                                                   "checkpoint", "win", "win message hello"})
                                           : "";
    return fmt::format("{}{}{}{}-> {}{}\n", joint, kind, direction, left, right, commands);
  }

  Random random_;
  bool is_late_ = false;
};

}  // namespace parproof::tests
