#include <unistd.h>

#include <cstring>
#include <fstream>

#include "cache/result_cache.hpp"
#include "commands/commands.hpp"
#include "formats/markup.hpp"
#include "formats/result_json.hpp"
#include "fuzz/targets.hpp"
#include "output/verdict.hpp"
#include "parproof/detail/digest.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/detail/utf8.hpp"
#include "parproof/solve.hpp"
#include "store/disk/layer_file.hpp"
#include "support/exercise.hpp"

namespace parproof::tests {
namespace {

/// A cache with one entry, in a folder of its own.
class ScratchCache {
 public:
  ScratchCache() {
    Random random(1);
    start_ = adapters_[0]->read(Text(adapters_[0]->sample_level(random)), {}).at(0).start();
    const Result<std::string> result = solve(*start_, {.threads = 1, .top = 2});
    cache_.keep(question_, {}, result);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_)) file_ = entry;
    entry_ = workflow::read_bytes(file_);
  }
  ScratchCache(const ScratchCache&) = delete;
  ScratchCache& operator=(const ScratchCache&) = delete;
  ~ScratchCache() {
    std::error_code error;
    std::filesystem::remove_all(folder_, error);
  }

  [[nodiscard]] const std::string& entry() const { return entry_; }

  /// JSON alone is given the right heading and checksum, so that it is read.
  void exercise(std::string_view bytes) const {
    std::string file(bytes);
    if (bytes.starts_with('{')) {
      const std::string body = file + '\n' + question_;
      file = entry_.substr(0, entry_.find('\n') + 1) + detail::digest_of(body) + '\n' + body;
    }
    std::ofstream(file_, std::ios::binary | std::ios::in) << file;
    std::filesystem::resize_file(file_, file.size());
    const auto result = cache_.find(question_, *start_, {});
    if (!result) return;
    workflow::Json object = workflow::Json::object();
    workflow::add_result(object, *result);
    require(!object.dump().empty() && !cli::verdict_text(*result).empty(), "it can be printed");
  }

 private:
  Adapters adapters_ = built_in_adapters();
  workflow::Path folder_ =
      std::filesystem::temp_directory_path() / ("parproof-fuzz-" + std::to_string(getpid()));
  workflow::ResultCache cache_{folder_};
  std::string question_ = "question";
  std::unique_ptr<Position> start_;
  workflow::Path file_;
  std::string entry_;
};

const ScratchCache& scratch_cache() {
  static const ScratchCache cache;
  return cache;
}

/// `--NAME VALUE` goes to each command that has such an option. No command is run.
void exercise_option(std::string_view bytes) {
  static std::vector<cli::Command> commands;
  // Repeatable options pile up.
  if (static int uses = 0; uses++ % 256 == 0) commands = cli::all_commands();
  const std::string_view name = bytes.substr(0, bytes.find(' '));
  const std::string value(bytes.substr(std::min(bytes.size(), name.size() + 1)));
  try {
    if (name == "--algorithm") detail::check_algorithm({.algorithm = value});
    if (name == "--exclude") std::ignore = workflow::Exclusions({value}).cover("a/b/c.txt", "a");
    for (const cli::Command& command : commands) {
      for (const cli::Syntax::Parameter& parameter : command.syntax.parameters()) {
        if (parameter.name == name) parameter.take(value);
      }
    }
  } catch (const UsageError& error) {
    const std::string shown = workflow::printable(error.what());
    require(
        shown.find('\x1B') == std::string::npos && detail::valid_utf8_prefix(shown) == shown.size(),
        "a message is plain text");
  }
}

/// The index of a layer on disk, as if its checksum had matched.
void exercise_layer_index(std::string_view bytes) {
  std::vector<Word> words((bytes.size() / sizeof(Word)) + 1);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  words.pop_back();
  const auto index = detail::LayerIndex::parse(words);
  if (!index) return;
  require(index->words() == words, "an index is written as it was read");
  require(index->blocks_of(0, 1).size() + index->blocks_of(1, 1).size() >= index->blocks.size(),
          "each block is in a partition");
}

}  // namespace

FuzzTarget options_target() {
  const std::string& entry = scratch_cache().entry();
  const std::size_t json = entry.find('{');
  std::vector<std::string> seeds = {entry,
                                    entry.substr(json, entry.find('\n', json) - json),
                                    "--algorithm idastar:table=1.5MiB,prune=yes",
                                    "--algorithm beam:width=1e3",
                                    "--time-limit 500ms",
                                    "--shard 2/8"};
  for (const cli::Command& command : cli::all_commands()) {
    for (const auto& parameter : command.syntax.parameters()) {
      if (!parameter.value_name.empty()) seeds.push_back(parameter.name + " 2");
    }
  }
  const std::vector<Word> index =
      detail::LayerIndex{.partition_bits = 1, .notes = {7}, .blocks = {{1, 24, 2, 0}}}.words();
  seeds.emplace_back(reinterpret_cast<const char*>(index.data()), index.size() * sizeof(Word));
  const auto run = [](std::string_view bytes) {
    exercise_layer_index(bytes);
    if (bytes.starts_with('-')) {
      exercise_option(bytes);
    } else {
      scratch_cache().exercise(bytes);
    }
  };
  return {"options", run, std::move(seeds)};
}

}  // namespace parproof::tests
