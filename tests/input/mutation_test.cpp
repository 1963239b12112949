#include "packs/pack.hpp"
#include "support/exercise.hpp"
#include "support/support.hpp"

// A short and seeded form of the fuzzer's runs, and the inputs with which it found a fault.

namespace parproof::tests {
namespace {

std::string mutated(std::string bytes, Random& random) {
  constexpr auto pieces = std::to_array<std::string_view>(
      {"\n", " ", "\t", ",", ";", "\"", "#", "/", "|", "-", ".", "0", "1", "9", "é", "2147483647"});
  for (int change = random.between(1, 3); change > 0; --change) {
    const std::size_t place = random.below(bytes.size() + 1);
    const std::string piece = random.below(4) == 0
                                  ? bytes.substr(random.below(bytes.size() + 1), 12)
                                  : std::string(random.pick(pieces));
    bytes.replace(place, random.below(3), random.below(5) == 0 ? "" : piece);
  }
  return bytes;
}

TEST(Mutations, OfLevelsAreReadOrRefused) {
  for (const auto& adapter : built_in_adapters()) {
    Random random(0);
    int valid = 0;
    std::string sample;
    for (int count = 0; count < 400; ++count) {
      if (count % 20 == 0) sample = sample_exercise(*adapter, random);
      const std::string bytes = mutated(sample, random);
      EXPECT_NO_THROW(valid += exercise_level(*adapter, bytes) ? 1 : 0) << bytes;
    }
    EXPECT_GT(valid, 10) << adapter->info().name;
    EXPECT_LT(valid, 390) << adapter->info().name;
  }
}

TEST(Mutations, OfPacksTakeNewScores) {
  Random random(0);
  for (int count = 0; count < 2000; ++count) {
    const std::string bytes =
        mutated("Main\nA1 one 1 2 3\n\"A,2\",two,2,,\nA3\tset#3\nA4 four 4\n", random);
    EXPECT_NO_THROW(exercise_pack(bytes)) << bytes;
  }
}

TEST(FuzzFindings, ScoresAreNotAddedInsideAnOpenQuotation) {
  const workflow::Pack pack = workflow::read_pack(Text("Title\nName,Leve\",set#2-1,,\n"));
  EXPECT_THAT(pack.entries.at(0).fault, HasSubstr("scores are missing"));
}

}  // namespace
}  // namespace parproof::tests
