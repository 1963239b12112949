#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// Runs each line that begins with `prefix` as the program's arguments, beside a copy of the
/// examples. Returns how many there were.
int run_examples(const std::string& text, std::string_view prefix) {
  const Sandbox sandbox;
  std::filesystem::copy(source_path("examples"), sandbox.path("examples"),
                        std::filesystem::copy_options::recursive);
  int count = 0;
  for (const std::string_view line : split_at(text, '\n')) {
    // The package test builds the skeleton, and the tests of `import` paint a screenshot.
    const auto has = [&](std::string_view name) {
      return line.find(name) != std::string_view::npos;
    };
    if (!line.starts_with(prefix) || has("skeleton") || has("shot.jpg")) continue;
    const Output output = sandbox.run(std::string(line.substr(prefix.size())));
    EXPECT_EQ(output.code, 0) << line << '\n' << output.out << output.err;
    ++count;
  }
  return count;
}

/// The lines inside the fences that are marked as shell.
std::string shell_blocks(const Path& page) {
  const std::string text = read_file(page);
  std::string lines;
  bool is_inside = false;
  for (const std::string_view line : split_at(text, '\n')) {
    if (line.starts_with("```")) is_inside = line == "```sh";
    if (is_inside) lines.append(line) += '\n';
  }
  return lines;
}

// Labels: heavy
TEST(Manual, EveryCommandOfEveryPageSucceeds) {
  EXPECT_GT(run_examples(shell_blocks(source_path("README.md")), "./dev run "), 1);
  int count = 0;
  for (const auto& page : std::filesystem::directory_iterator(source_path("docs"))) {
    if (page.path().extension() == ".md") count += run_examples(shell_blocks(page), "parproof ");
  }
  EXPECT_GT(count, 20);
}

// Labels: heavy
TEST(Manual, EveryExampleOfTheHelpSucceeds) {
  const Output help = Sandbox().shell(
      R"(parproof --help | sed -n 's/^  parproof \([a-z]*\).*/\1 --help/p' | xargs -L1 parproof)");
  EXPECT_GT(run_examples(help.out, "  parproof "), 15);
}

}  // namespace
}  // namespace parproof::tests
