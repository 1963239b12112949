#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// What bash offers for the last of these words.
std::string offered_by_bash(const std::string& words) {
  return Sandbox()
      .shell(
          "source <(parproof completions bash); COMP_WORDS=(parproof " + words +
          R"sh(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _parproof; echo -n "${COMPREPLY[@]}")sh")
      .out;
}

TEST(Help, PutsACommandsOwnOptionsFirst) {
  const std::string help = Sandbox().run("verify --help").out;
  for (const char* shared : {"--puzzle", "--algorithm", "--threads", "--cache", "--plugin"}) {
    EXPECT_THAT(help, HasSubstr(shared));
    EXPECT_LT(help.find("--shard"), help.find(shared)) << shared;
  }
  EXPECT_THAT(help, HasSubstr("cover"));
}

TEST(Help, LeavesOutWhatDoesNothingAndStillAcceptsIt) {
  const Sandbox sandbox;
  const std::string help = sandbox.run("puzzles --help").out;
  for (const char* idle : {"--threads", "--time-limit", "--cache", "--no-cache"})
    EXPECT_THAT(help, Not(HasSubstr(idle)));
  EXPECT_EQ(sandbox.run("puzzles --threads 2 --time-limit 1 --cache-limit 1M --no-cache").code, 0);
}

TEST(Completions, BashOffersCommandsOptionsAndValues) {
  EXPECT_EQ(offered_by_bash("re"), "replay report");
  EXPECT_EQ(offered_by_bash("verify --sh"), "--shard");
  EXPECT_EQ(offered_by_bash("replay --th"), "");
  EXPECT_EQ(offered_by_bash("solve --algorithm co"), "cover");
  EXPECT_EQ(offered_by_bash("solve --puzzle so"), "sokoban");
  EXPECT_EQ(offered_by_bash("solve exam"), "");  // Bash then offers files.
  EXPECT_EQ(Sandbox().run("completions fish").code, 2);
}

TEST(Completions, ZshOffersOptionsAndValuesOnATerminal) {
  const Sandbox sandbox;
  if (sandbox.shell("command -v zsh").code != 0) GTEST_SKIP() << "zsh is not installed";
  sandbox.write("type.zsh", R"(zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; parproof() { echo "got $* end" >typed; exit }'
zpty -w shell $'parproof veri\t--stri\t--algor\tcov\t'
zpty -r shell >screen
)");
  EXPECT_EQ(sandbox.shell("parproof completions zsh >_parproof; timeout 60 zsh -f type.zsh").code,
            0);
  EXPECT_EQ(sandbox.read("typed"), "got verify --strict --algorithm=cover end\n");
}

}  // namespace
}  // namespace parproof::tests
