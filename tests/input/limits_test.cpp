#include "support/support.hpp"

namespace parproof::tests {
namespace {

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(SizeLimits, EachHasItsMessage) {
  const std::string dice = "1\n2\nBASIC|BASIC|NONE\n0,1\n1,0\n\n";
  const std::string ring = "Set A 3 1\nSolved\nEnd\nMove M\nA\n2 3 1\nEnd\n";
  const std::vector<std::array<std::string, 3>> cases = {
      {"dice", std::string(Text::most_bytes + 1, 'a'), "0: the file is larger than 16 MiB"},
      {"dice", std::string(Text::most_lines + 1, '\n'), "has more than 1000000 lines"},
      {"dice", std::string(Text::most_line_bytes + 1, 'a'), "1: the line is longer than 1 MiB"},
      {"dice", dice + repeated("(R0)x99999\n", 6), "12: the notes have more than 500000 moves"},
      {"flood", repeated("1111\n", 100'001), "0: the file has more than 100000 levels"},
      {"kami", "kami squares\n" + std::string(65'537, 'A'), "2: the board has more than 65536"},
      {"tiles", "tiles\n1" + std::string(1 << 18, ',') + "1", "2: a board is 5x5 at most"},
      {"tws", ring + repeated("MoveAlias N M\n", 4097), "more than 4096 moves"},
      {"tws", ring + "MoveSequence N" + repeated(" M", 100'001), "more than 100000 moves in all"},
  };
  for (const auto& [puzzle, text, message] : cases)
    EXPECT_THAT(error_of(puzzle, text), HasSubstr(message));
}

}  // namespace
}  // namespace parproof::tests
