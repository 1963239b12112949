// The libFuzzer program of `./dev fuzz`. Besides libFuzzer's flags it takes `--target=NAME` and
// `--seeds=FOLDER`, which it fills. With no target it lists them.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/targets.hpp"
#include "parproof/plugin.hpp"
#include "support/exercise.hpp"

extern "C" void parproof_register(parproof::Plugin& plugin);

namespace parproof::tests {
namespace {

/// With the example Rush Hour.
const Adapters& fuzzed_adapters() {
  static const Plugin all = [] {
    Plugin plugin;
    plugin.adapters = built_in_adapters();
    parproof_register(plugin);
    return plugin;
  }();
  return all.adapters;
}

FuzzTarget level_target(std::vector<std::string_view> puzzles, std::vector<std::string> seeds) {
  std::vector<const Adapter*> adapters;
  for (const auto& adapter : fuzzed_adapters()) {
    if (std::ranges::count(puzzles, adapter->info().name) == 0) continue;
    adapters.push_back(adapter.get());
    Random random(0);
    for (int count = 0; count < 8; ++count) seeds.push_back(sample_exercise(*adapter, random));
    for (const Choice& option : adapter->info().options)
      seeds.push_back(sample_exercise(*adapter, random) + std::string(option.name) + "=1\n");
  }
  const auto run = [adapters](std::string_view bytes) {
    for (const Adapter* adapter : adapters) exercise_level(*adapter, bytes);
  };
  return {puzzles.front(), run, std::move(seeds)};
}

std::vector<FuzzTarget> all_targets() {
  return {
      level_target({"dice"}, {"1\n2\nBASIC|BASIC|NONE\n0,1\n1,0\n\nbest: (R0 Col 1')x3 (6)\n"}),
      level_target({"kami", "flood"}, {"kami graph\nlimit 1\n0 red: 1\n1 blue: 0 # last\n"}),
      level_target({"match3"}, {"match3\nrefill random\nsize 4\ntarget b2\n"}),
      level_target({"pancakes"}, {}),
      level_target(
          {"puzzlescript"},
          {"run_rules_on_level_start\nobjects\nbackground .\n#000\nplayer p\nred "
           "blue\n.010.\n\na\nred\n"
           "legend\nb = a or p\nc = a and .\nsounds\ncollisionlayers\n.\nb\nrules\nstartloop\n"
           "rigid [ moving b | ... | no a ] [ c ] -> [ | ... | moving b ] [ random b ] again\n"
           "+ late up [ a ] -> checkpoint restart message (\nendloop\nwinconditions\nno a on p\n"
           "levels\nmessage m\npa.\nc\n",
           R"(<html><script>sourceCode="objects\n\u00e9\nred";</script>)"}),
      level_target({"sequence"}, {}),
      level_target({"sokoban"}, {"Metric: pushes\n6#|#4-#|#-2$-#|#@-2.#|6#\nSolution: 2urD\n"}),
      level_target({"snakes"}, {"snakes 20\nrules duel q=0.5\ntokens 3 4\nturn 2\nsnake 9 2\n"}),
      level_target({"tiles", "rush-hour"}, {"7 1 0 2 3 4 5 6 7 8\n8 1 2 0 3 4 5 6 7 8\n"}),
      level_target({"tws"}, {"Set A 3 3\nSolved\nA\n1 2 3\n? 0 0\nEnd\nMove x\nA\n2 3 1\nEnd\n"
                             "MoveSequence M x x\nMoveAlias N M\nIllegal A 1 2\nCPOS 470\n"}),
      {"pack", exercise_pack, {"Title,,,,\nName,Level,Perfect,Two,One\n\"A,1\",set#2,1,,\n"}},
      picture_target(),
      options_target(),
      reply_target(),
  };
}

std::string_view flag_value(std::span<char* const> arguments, std::string_view flag) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) return argument.substr(flag.size());
  }
  return {};
}

FuzzTarget chosen_target;

void choose_target(std::span<char* const> arguments) {
  const std::vector<FuzzTarget> targets = all_targets();
  const std::string_view name = flag_value(arguments, "--target=");
  const auto found = std::ranges::find(targets, name, &FuzzTarget::name);
  if (found == targets.end()) {
    for (const FuzzTarget& target : targets) std::cout << target.name << '\n';
    std::exit(name.empty() ? 0 : 2);
  }
  chosen_target = *found;
  const std::filesystem::path folder = flag_value(arguments, "--seeds=");
  for (std::size_t index = 0; !folder.empty() && index < found->seeds.size(); ++index)
    std::ofstream(folder / ("seed-" + std::to_string(index))) << found->seeds[index];
}

}  // namespace
}  // namespace parproof::tests

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  parproof::tests::choose_target(std::span(*arguments, *count));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  parproof::tests::chosen_target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
