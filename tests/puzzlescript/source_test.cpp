#include "puzzlescript/games.hpp"

namespace parproof::tests {
namespace {

std::string script_remarks(const Script& script) {
  std::string text;
  for (const Remark& remark : level_of("puzzlescript", script.text()).remarks)
    text += fmt::format("{}: {}\n", remark.line, remark.message);
  return text;
}

std::string numbered_lines(std::string_view form, int count) {
  std::string text;
  while (count-- > 0) text += fmt::format(fmt::runtime(form), count);
  return text;
}

TEST(ScriptSource, WhatIsDroppedOrGuessedIsAWarningWithItsLine) {
  const std::vector<std::pair<Script, std::string>> cases = {
      {{"[ a ] [ b ] -> [ c ]"}, "35: this rule is dropped, since its sides differ"},
      {{"\n[ a ] -> [ ab ]"}, "36: this rule is dropped, since a property on the right"},
      {{"[ a b ] -> [ c ]"}, "35: this rule is dropped, since it can never match"},
      {{"[ a ghost ] -> [ c ]"}, "35: 'ghost' is not defined"},
      {{"[ a ] -> [ b c ]"}, "35: this rule puts two objects of one layer"},
      {{"[ a ] -> [ a win ]"}, "35: a command belongs at the end"},
      {{"late [ > a ] -> [ b ]"}, "35: the movements in this late rule are ignored"},
      {{"[ ... | a ] -> [ ... | b ]"}, "35: this rule is dropped, since an ellipsis"},
      {{"[ a ] -> [ b ] (now) win"}, "35: what follows the comment"},
      {{"startloop\n[ a ] -> [ b ]"}, "35: this loop has no other end"},
      {{.level = "pa./."}, "40: this row is shorter"},
      {{.level = "p?"}, "39: '?' stands for no object"},
      {{.level = "p/(open"}, "40: this comment is never closed"},
      {{.conditions = "all ghost on t"}, "37: this win condition is dropped"},
      {{.prelude = "zoom 3"}, "1: 'zoom' is no setting"},
      {{.legend = "a = b"}, "28: the name 'a' is taken"},
      {{.legend = "z = a or"}, "28: this line is dropped"},
  };
  for (const auto& [script, remark] : cases) EXPECT_THAT(script_remarks(script), HasSubstr(remark));
  EXPECT_EQ(script_remarks({push_rule}), "");
}

TEST(ScriptSource, RefusalsNameTheLineAndTheCause) {
  const std::vector<std::pair<Script, std::string>> cases = {
      {{"[ a | b ] -> [ c ]"}, "35: bracket 1 has 2 cells on the left and 1 on the right"},
      {{"[ a ] -> [ moving a ]"}, "35: 'moving' on the right is ambiguous"},
      {{"[ a > ] -> [ a ]"}, "35: '>' must be followed by an object"},
      {{numbered_lines("[ ghost{} ] -> win\n", 6)}, "35: 'ghost5' is not defined"},
      {{"global [ a ] -> [ b ]"}, "35: 'global' belongs to a fork"},
      {{"[ a ] -> goto hub"}, "35: 'goto' belongs to a fork"},
      {{.level = "section one/pa"}, "39: 'section' belongs to a fork"},
      {{.level = ""}, "1: the game has no level"},
      {{.prelude = "case_sensitive"}, "1: 'case_sensitive' belongs to a fork"},
      {{.prelude = "mouse_left a"}, "1: 'mouse_left' belongs to a fork"},
  };
  for (const auto& [script, message] : cases)
    EXPECT_THAT(error_of("puzzlescript", script.text()), HasSubstr(message));
  EXPECT_EQ(
      error_of("puzzlescript", Script{.rules = "[ undo ] -> [ b ]", .legend = "undo = a"}.text()),
      "");
}

TEST(ScriptSource, EachLimitHasItsMessage) {
  const std::string many_cells = numbered_lines("at | ", 20);
  std::string doubling = "n30 = a or b\n";
  for (int line = 30; line > 0; --line)
    doubling += fmt::format("n{0} = n{1} or n{1}\n", line - 1, line);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"objects\n" + numbered_lines("o{}\nred\n", 2001),
       "4002: a game may have at most 2000 objects"},
      {Script{fmt::format("[ {} ] -> win", many_cells)}.text(),
       "35: the rules may expand to at most 100000"},
      {Script{.level = std::string(300, '.') + numbered_lines("/.", 300)}.text(),
       "39: a level may have at most 65536"},
      {Script{.legend = doubling}.text(), "the legend may list at most"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(error_of("puzzlescript", text), HasSubstr(message));
}

TEST(ScriptSource, CaseCommentsAndMessagesMakeNoDifference) {
  const Script plain{.rules = push_rule, .level = "pé./.a.", .legend = "é = b"};
  const Script untidy{
      .rules = "(a (nested\n\n) note) [ > Player | AB ] -> [ > PLAYER | > ab ] (push)",
      .level = "=====/Message :(/PÉ. (first)/(second:)/.A./message",
      .legend = "É = b"};
  EXPECT_EQ(level_of("puzzlescript", untidy.text()).fingerprint,
            level_of("puzzlescript", plain.text()).fingerprint);
  EXPECT_EQ(untidy.start()->state_text(), "p b ./. a .");
}

TEST(ScriptSource, AnExportedPageIsReadLikeItsSource) {
  const std::string source = Script{.rules = push_rule, .prelude = "title \"Café\" 🙂"}.text();
  std::string literal = Json(source).dump();
  literal.replace(literal.find("é"), 2, "\\u00e9");
  literal.replace(literal.find("🙂"), 4, "\\ud83d\\ude42");
  const std::string head = "<!DOCTYPE html>\n<script>function f(){return sourceCode}</script>\n";
  const Level level = level_of(
      "puzzlescript",
      fmt::format("{}<script>var sourceCode={};compile([\"restart\"],sourceCode);</script>", head,
                  literal));
  EXPECT_EQ(level.fingerprint, level_of("puzzlescript", source).fingerprint);
  EXPECT_THAT(level.rules, HasSubstr("\"Café\" 🙂, level 1 at line 40"));
  EXPECT_THAT(error_of("puzzlescript", head), HasSubstr("this page holds no game"));
  EXPECT_THAT(error_of("puzzlescript", head + "sourceCode=\"objects"),
              HasSubstr("ends in the middle"));
}

TEST(ScriptSource, APositionInPlayIsWrittenAsALevel) {
  const auto game = Script{"[ > player ] -> [ > player u ]", ".p./a.t"}.start();
  game->play("RLL");
  game->play("R");
  EXPECT_THAT(game->state_text(), HasSubstr("(background+hero+u)"));
  EXPECT_EQ(level_of("puzzlescript", game->level_text()).start()->picture().objects,
            game->picture().objects);
}

}  // namespace
}  // namespace parproof::tests
