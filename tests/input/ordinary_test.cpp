#include <algorithm>

#include "support/support.hpp"

namespace parproof::tests {
namespace {

using ::testing::StartsWith;

struct Sample {
  std::string puzzle;
  std::string text;
};

const std::vector<Sample> clean_samples = {
    {"dice", "2\n2\nBASIC|GEAR|NONE\n0,1,2,3\n1,0,2,3\n"},
    {"kami", "kami squares\nlimit 2\nG G G\nG R K\n"},
    {"kami", "kami graph\n0 A: 1 2\n1 B: 0\n2 C: 0\n"},
    {"flood", "1 2 3 3 2 1 2 2 1\n"},
    {"match3", "match3\nmoves 2\na0 b0 c0\nb0 a1 a0\nc0 c0 b4\n"},
    {"sequence", "sequence\nminimum 2\n- 3\n1 2\n"},
    {"snakes", "snakes 30\nplayers 2\nladder 3 22\nsnake 25 4\n"},
    {"tiles", "tiles\n1 2 5\n7 0 8\n3 6 4\n"},
    {"tiles", "4 1 2 5 7 0 8 3 6 4\n"},
    {"tws", "Set TILES 3 1\nSolved\nTILES\n1 2 3\nEnd\nMove M\nTILES\n2 3 1\nEnd\n"},
};

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string changed;
  for (const char letter : text) changed += letter == old ? with : std::string_view(&letter, 1);
  return changed;
}

/// Each word in a cell of its own, and every row as long as the longest.
std::string from_spreadsheet(std::string_view text, char separator, std::string_view quote) {
  std::string saved;
  for (const std::string_view line : split_at(text, '\n')) {
    const std::vector<std::string_view> cells = split_words(line, ",");
    for (std::size_t index = 0; index < 11; ++index) {
      if (index < cells.size()) saved.append(quote).append(cells[index]).append(quote);
      saved += index < 10 ? separator : '\n';
    }
  }
  return saved;
}

std::vector<std::string> saved_forms(const Sample& sample) {
  const std::string& text = sample.text;
  std::vector<std::string> forms = {
      replaced(text, '\n', "\r\n"),
      replaced(text, '\n', "\r"),
      "\xEF\xBB\xBF" + text,
      text.substr(0, text.size() - 1),
      replaced(text, '\n', " \t\n"),
      replaced(text, '\n', "\n\t"),
      replaced(text, ' ', "\t"),
      replaced(text, ' ', "\u00A0"),
      replaced(text, '\n', "\u200B\n"),
      "\n\n" + replaced(text, '\n', "\n\n"),
      replaced(text, '\n', "\n# a comment\n"),
      "// Zoë's level\n" + text,
      "```\n" + text + "```\n",
      "Level number 7\nby Zoë\nfor the spring\nand the summer\n" + text,
  };
  for (const char* title : {"Limit break", "Target practice", "Snake pit", "Minimum effort",
                            "Set of three", "Start here"})
    forms.push_back(title + ("\n" + text));
  for (const char separator : {',', ';', '\t'}) {
    for (const char* quote : {"", "\""}) forms.push_back(from_spreadsheet(text, separator, quote));
  }
  return forms;
}

TEST(OrdinaryFiles, EveryFormatIsRecognisedAndReadAsPeopleSaveIt) {
  const Sandbox sandbox;
  std::vector<std::pair<std::string, std::string>> written;
  for (const Sample& sample : clean_samples) {
    const std::string clean = level_of(sample.puzzle, sample.text).fingerprint;
    for (const std::string& form : saved_forms(sample)) {
      ASSERT_EQ(error_of(sample.puzzle, form), "") << form;
      EXPECT_EQ(level_of(sample.puzzle, form).fingerprint, clean) << form;
      sandbox.write(std::to_string(1000 + written.size()), form);
      written.emplace_back(sample.puzzle, form);
    }
  }
  const auto objects =
      sandbox.run("solve * --json --no-cache --node-limit 0 --threads 1").objects();
  ASSERT_EQ(objects.size(), written.size());
  for (std::size_t index = 0; index < objects.size(); ++index)
    EXPECT_EQ(objects[index]["puzzle"].text(), written[index].first) << written[index].second;
}

TEST(OrdinaryFiles, ASettingAboveTheHeaderCounts) {
  for (const Sample& sample : clean_samples) {
    const std::vector<std::string_view> lines = split_at(sample.text, '\n');
    if (sample.puzzle == "tws" || lines[1].empty() || lines[1][0] < 'a') continue;
    const std::string swapped = std::string(lines[1]) + '\n' + std::string(lines[0]) +
                                sample.text.substr(lines[0].size() + 1 + lines[1].size());
    EXPECT_EQ(level_of(sample.puzzle, swapped).rules, level_of(sample.puzzle, sample.text).rules);
  }
}

TEST(OrdinaryFiles, AnEmptyCellOfASpreadsheetIsNeverDropped) {
  for (const char separator : {',', ';', '\t'}) {
    const auto saved = [&](std::string_view text) { return replaced(text, ',', {&separator, 1}); };
    EXPECT_EQ(level_of("tiles", saved("tiles\n,1,2,\n,3,,\n")).fingerprint, "1 2/3 0");
    EXPECT_THAT(error_of("kami", saved("kami squares\nA,,B\n,A,B\n")),
                StartsWith("2: a cell is empty"));
    EXPECT_THAT(error_of("sequence", saved("sequence\n,-,3,\n,1,2,\n")),
                HasSubstr("may be a perimeter"));
  }
}

TEST(OrdinaryFiles, WhatIsAmbiguousIsNamed) {
  EXPECT_THAT(error_of("kami", "kami squares\nLimt 3\nAAABB\n"), StartsWith("2: this is neither"));
  EXPECT_THAT(error_of("flood", "1.23E+195\n"), HasSubstr("format its column as text"));
  EXPECT_EQ(level_of("flood", "Easy\n123321221\n").line, 2);
  EXPECT_EQ(level_of("tiles", "Korf 100\nid,tiles\nCase é 1,1,0,2,3,4,5,6,7,8\n").id, "Case é 1");
  EXPECT_THAT(error_of("tws", "scramble a\nM\nEnd\n"), StartsWith("1: "));
  EXPECT_THAT(error_of("dice", std::string("2\0\n\0", 4)), StartsWith("1: the file is not UTF-8"));
  EXPECT_THAT(error_of("dice", "2\n\xF5\x80\x80\x80"), StartsWith("2: the file is not UTF-8"));
  EXPECT_EQ(adapter_named("dice").recognise(Text("1\n2\nAXISLOCKED\n0,1\n1,0\n")),
            Recognition::yes);
}

TEST(OrdinaryFiles, MovesMayComeFromAWordProcessor) {
  const Sandbox sandbox;
  sandbox.write("dice", clean_samples[0].text);
  EXPECT_EQ(
      sandbox.run("solve dice --json --after $'r1’\\r\\nR1ʼ\\n'").object()["length"].integer(), 1);
  EXPECT_EQ(level_of("tiles", clean_samples[7].text).start()->play("u\u00A0").move, "U");
  EXPECT_EQ(level_of("tws", clean_samples.back().text).start()->play(" M’").move, "M'");
}

TEST(OrdinaryFiles, ALevelThatADocumentQuotesIsNotFoundInAFolder) {
  const Sandbox sandbox;
  for (std::size_t index = 0; index < clean_samples.size(); ++index)
    sandbox.write(std::to_string(index) + ".md",
                  "Like so:\n```\n" + clean_samples[index].text + "```\nMore.");
  EXPECT_THAT(sandbox.run("verify .").out, HasSubstr("this folder holds no levels"));
}

}  // namespace
}  // namespace parproof::tests
