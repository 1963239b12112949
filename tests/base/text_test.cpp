#include "parproof/text.hpp"

#include "parproof/detail/quantities.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

TEST(Text, KeepsLineNumbersAndOffsetsUnderAnyLineEnd) {
  const Text text("\xEF\xBB\xBF one \r\n\r\ttwo\xC2\xA0\n\nthree,,");
  ASSERT_EQ(text.lines().size(), 3U);
  EXPECT_EQ(text.lines()[0].text, "one");
  EXPECT_EQ(text.offset_of(text.lines()[0].text), 4U);
  EXPECT_EQ(text.lines()[1].text, "two");
  EXPECT_EQ(text.lines()[1].number, 3);
  EXPECT_EQ(text.lines()[2].text, "three");
  EXPECT_EQ(text.lines()[2].number, 5);
}

TEST(Text, RefusesOtherEncodingsWithTheLine) {
  EXPECT_EQ(error_of("dice", "2\n2\ncaf\xE9\n"), "3: the file is not UTF-8 text; save it as UTF-8");
  EXPECT_THAT(error_of("dice", std::string("\xFF\xFE"
                                           "2\0",
                                           4)),
              HasSubstr("1: the file is not UTF-8"));
}

TEST(Text, AppendsInTheFilesOwnStyle) {
  EXPECT_EQ(Text("a\r\nb\r\n").with_line("c"), "a\r\nb\r\nc\r\n");
  EXPECT_EQ(Text("a\nb").with_line("c"), "a\nb\nc");
}

TEST(Words, SplitAsSpreadsheetsSave) {
  EXPECT_THAT(split_fields(R"(a, "b,c" ,,d)"), ElementsAre("a", "b,c", "", "d"));
  EXPECT_THAT(split_fields("H 1;2"), ElementsAre("H 1", "2"));
  EXPECT_THAT(split_words(" a\t b,c ", ","), ElementsAre("a", "b", "c"));
}

TEST(Words, SuggestOnlyWhatIsNear) {
  const std::vector<std::string_view> valid = {"GEAR", "CAROUSEL"};
  EXPECT_THAT(unknown_word("effect", "carousell", valid), HasSubstr("did you mean 'CAROUSEL'?"));
  EXPECT_THAT(unknown_word("effect", "AXISLOCKED", valid), HasSubstr("one of GEAR, CAROUSEL"));
}

TEST(Quantities, ReadAsTheManualSays) {
  EXPECT_EQ(detail::parse_bytes("512M"), std::size_t{512} << 20);
  EXPECT_EQ(detail::parse_bytes("1.5g"), std::size_t{3} << 29);
  EXPECT_DOUBLE_EQ(detail::parse_duration("500ms")->count(), 0.5);
  EXPECT_DOUBLE_EQ(detail::parse_duration("2h")->count(), 7200);
  EXPECT_FALSE(detail::parse_duration("none"));
  EXPECT_EQ(detail::parse_count("1e6"), 1'000'000U);
  EXPECT_THROW(detail::parse_bytes("lots"), UsageError);
  EXPECT_THROW(detail::parse_duration("-1s"), UsageError);
  EXPECT_THROW(detail::parse_count("1.5"), UsageError);
}

}  // namespace
}  // namespace parproof::tests
