#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// A fenced block of a page.
struct Fence {
  std::string language;
  std::string body{};
  bool follows_another = false;
};

std::vector<Fence> fences_of(const std::string& page) {
  std::vector<Fence> fences;
  bool is_inside = false;
  bool has_prose = true;
  for (const std::string_view line : split_at(page, '\n')) {
    if (line.starts_with("```")) {
      if (!is_inside) fences.push_back({std::string(line.substr(3)), "", !has_prose});
      is_inside = !is_inside;
      has_prose = false;
    } else if (is_inside) {
      fences.back().body.append(line) += '\n';
    } else {
      has_prose = has_prose || !line.empty();
    }
  }
  return fences;
}

std::vector<Path> pages_of_manual() {
  std::vector<Path> pages = {source_path("README.md")};
  for (const auto& page : std::filesystem::directory_iterator(source_path("docs"))) {
    if (page.path().extension() == ".md") pages.push_back(page.path());
  }
  return pages;
}

/// A folder with a copy of the examples, and a `dev` that runs the program under test.
struct ReadersFolder : Sandbox {
  ReadersFolder() {
    std::filesystem::copy(source_path("examples"), path("examples"),
                          std::filesystem::copy_options::recursive);
    write("dev", "#!/bin/bash\n[[ $1 == test ]] || { [[ $1 == run ]] && parproof \"${@:2}\"; }\n");
    std::filesystem::permissions(path("dev"), std::filesystem::perms::owner_all);
  }
};

/// The lines must be in the output in this order. One that ends in `...` need only begin a line.
void expect_shown(std::string_view shown, const std::string& output) {
  const std::vector<std::string_view> lines = split_at(output, '\n');
  auto next = lines.begin();
  for (const std::string_view wanted : split_at(shown, '\n')) {
    if (wanted.empty() || wanted == "...") continue;
    next = std::find_if(next, lines.end(), [&](std::string_view line) {
      return wanted.ends_with("...") ? line.starts_with(wanted.substr(0, wanted.size() - 3))
                                     : trim(line) == trim(wanted);
    });
    ASSERT_TRUE(next != lines.end()) << "the output lacks\n" << wanted << "\nIt is:\n" << output;
    ++next;
  }
}

// Labels: heavy
TEST(Manual, EveryCommandSucceedsAndPrintsWhatThePageShows) {
  int count = 0;
  for (const Path& page : pages_of_manual()) {
    SCOPED_TRACE(page.filename().string());
    const ReadersFolder folder;
    const std::vector<Fence> fences = fences_of(read_file(page));
    for (std::size_t index = 0; index < fences.size(); ++index) {
      if (fences[index].language != "sh") continue;
      const Output output = folder.shell("set -e\n" + fences[index].body);
      EXPECT_EQ(output.code, 0) << fences[index].body << output.out << output.err;
      if (index + 1 < fences.size() && fences[index + 1].follows_another &&
          fences[index + 1].language == "text")
        expect_shown(fences[index + 1].body, output.out);
      ++count;
    }
  }
  EXPECT_GT(count, 25);
}

TEST(Manual, OnlyPagesWithTestsOfTheirOwnHaveOtherCommands) {
  std::vector<std::string> blocks;
  for (const Path& page : pages_of_manual()) {
    for (const Fence& fence : fences_of(read_file(page))) {
      if (page.stem() != "tutorial" && (fence.language == "bash" || fence.language == "console"))
        blocks.push_back(page.stem().string());
    }
  }
  // tests/package runs those of installing and plug-ins, and tests/mpi the cluster's.
  EXPECT_THAT(blocks, ::testing::UnorderedElementsAre("installing", "large-searches", "plugins",
                                                      "plugins"));
}

// Labels: heavy
TEST(Manual, EveryExampleOfTheHelpSucceeds) {
  const ReadersFolder folder;
  const Output help = folder.shell(
      R"(parproof --help | sed -n 's/^  parproof \([a-z]*\).*/\1 --help/p' | xargs -L1 parproof)");
  int count = 0;
  for (const std::string_view line : split_at(help.out, '\n')) {
    // The tests of `import` paint a screenshot.
    if (!line.starts_with("  parproof ") || line.find("shot.jpg") != std::string_view::npos)
      continue;
    const Output output = folder.shell(std::string(line));
    EXPECT_EQ(output.code, 0) << line << '\n' << output.out << output.err;
    ++count;
  }
  EXPECT_GT(count, 15);
}

// Labels: heavy
TEST(Manual, EveryFolderOfExamplesWorksWhenItIsNamed) {
  const ReadersFolder folder;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("examples"))) {
    if (!entry.is_directory()) continue;
    const Path plugin = built_path("examples/" + entry.path().filename().string() + ".so");
    const Output output = folder.run("verify --strict " + word(entry.path()) +
                                     (exists(plugin) ? " --plugin " + word(plugin) : ""));
    EXPECT_EQ(output.code, 0) << entry.path() << '\n' << output.out << output.err;
  }
}

}  // namespace
}  // namespace parproof::tests
