#include <algorithm>
#include <array>
#include <filesystem>

#include "conformance/checks.hpp"
#include "input/files.hpp"
#include "parproof/detail/conformance_checks.hpp"

namespace parproof::detail::conformance {
namespace {

constexpr int sample_count = 60;

struct Check {
  std::string_view name;
  /// Null for the check of all algorithms, which also counts.
  bool (*run)(Subject&);
};

constexpr auto all_checks = std::to_array<Check>({
    {"LevelTextRoundTrips", check_level_text},
    {"UntidyTextReadsTheSame", check_untidy_text},
    {"MovesPrintParseAndDraw", check_notation},
    {"PlayedMovesAreTheSearchedOnes", check_played_moves},
    {"NotesSolveAndAreReadBack", check_notes},
    {"ReverseMovesUndo", check_reverse_moves},
    {"BoundsNeverOverestimate", check_bounds},
    {"EndBoundsAreConsistent", check_end_bounds},
    {"DeadlocksAreDead", check_deadlocks},
    {"SymmetriesKeepTheMoves", check_symmetries},
    {"PermutationsAreTheMoves", check_permutation_moves},
    {"PruningKeepsABestSolution", check_skipped_moves},
    {"ScoresAreThePlayedOnes", check_scores},
    {"ProbabilitiesAddUp", check_probabilities},
    {"AlgorithmsAgreeOnAllThreads", nullptr},
});

/// Those that the adapter recognises, in order.
std::vector<workflow::Path> files_for(const Adapter& adapter, std::span<const std::string> paths) {
  std::vector<workflow::Path> files;
  for (const std::string& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      files.emplace_back(path);
      continue;
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      if (entry.is_regular_file()) files.push_back(entry.path());
    }
  }
  std::erase_if(files, [&](const workflow::Path& file) {
    return adapter.recognise(Text::glimpse(workflow::read_bytes(file, Text::glimpse_bytes))) !=
           Recognition::yes;
  });
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<std::string_view> check_names() {
  std::vector<std::string_view> names;
  for (const Check& check : all_checks) names.push_back(check.name);
  return names;
}

CheckResult run_check(std::string_view name, const Adapter& adapter,
                      std::span<const std::string> paths) {
  const Check& check = *std::ranges::find(all_checks, name, &Check::name);
  CheckResult result;
  int hard = 0;
  std::string place;
  const auto run_on = [&](const Level& level, std::uint64_t seed) {
    if (level.error) throw InputError(*level.error);
    Subject subject(adapter, level, seed);
    result.levels +=
        (check.run != nullptr ? check.run(subject) : check_algorithms(subject, hard)) ? 1 : 0;
  };
  try {
    for (int seed = 0; seed < sample_count; ++seed) {
      Random random(seed);
      const Text text(adapter.sample_level(random));
      place = "the sample level\n" + text.bytes();
      if (adapter.recognise(text) == Recognition::no) fail("the adapter does not recognise it");
      run_on(adapter.read(text, {}).at(0), random.next());
    }
    place = "the sample levels";
    if (check.run == nullptr && hard < sample_count / 6)
      fail("they are too easy to tell algorithms apart");
    place = "the listed levels";
    for (const workflow::Path& file : files_for(adapter, paths)) {
      place = file.string();
      for (const Level& level : adapter.read(Text(workflow::read_bytes(file)), {})) {
        place = fmt::format("{}:{}", file.string(), level.line);
        run_on(level, 0);
      }
    }
  } catch (const std::exception& error) {
    result.fault = fmt::format("{}\nin {}", error.what(), place);
  }
  return result;
}

}  // namespace parproof::detail::conformance
