#include "plugin/loader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "loaded_code.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/plugin.hpp"
#include "parproof/version.hpp"

namespace parproof::workflow {

bool load_plugin(const Path& path, Adapters& adapters, Extensions& extensions) {
  const auto refusal = [&](std::string_view why) {
    return UsageError(fmt::format("{}: {}", path.string(), why));
  };
  const detail::SharedLibrary library(path);
  if (!library.fault().empty()) {
    throw refusal(fmt::format("cannot be loaded: {}{}", library.fault(),
                              library.lacks_symbols() ? "; build it again" : ""));
  }
  auto* const version = library.function<const char*()>("parproof_version");
  auto* const fill = library.function<void(Plugin&)>("parproof_register");
  if (version == nullptr) throw refusal("this is no parproof plug-in; it lacks PARPROOF_PLUGIN");
  if (std::string_view(version()) != PARPROOF_VERSION || fill == nullptr) {
    throw refusal(fmt::format("it was built for parproof {}, and this is {}; build it again",
                              version(), PARPROOF_VERSION));
  }

  auto* const stamp = library.function<const std::uint64_t*()>("parproof_stamp");
  // The digest comes first, so a stamp of another size is never read further.
  if (stamp == nullptr || !std::equal(detail::interface_stamp.begin(),
                                      detail::interface_stamp.end(), stamp(), std::equal_to{}))
    throw refusal("it was built with other headers than this program was; build it again");

  Plugin plugin;
  fill(plugin);
  const auto taken = [&](std::string_view kind, std::string_view name) {
    return refusal(fmt::format("there is already a {} called {}", kind, in_quotes(name)));
  };
  for (auto& adapter : plugin.adapters) {
    for (const auto& other : adapters) {
      if (same_word(other->info().name, adapter->info().name))
        throw taken("puzzle", other->info().name);
    }
    adapters.push_back(std::move(adapter));
  }
  for (NamedAlgorithm& algorithm : plugin.algorithms) {
    for (const std::string_view name : detail::algorithm_names(&extensions)) {
      if (same_word(name, algorithm.name)) throw taken("search", name);
    }
    extensions.algorithms.push_back(std::move(algorithm));
  }
  for (NamedHeuristic& heuristic : plugin.heuristics) {
    if (extensions.heuristic(heuristic.name) != nullptr) throw taken("heuristic", heuristic.name);
    extensions.heuristics.push_back(std::move(heuristic));
  }
  return library.function<bool()>("parproof_is_optimised")();
}

}  // namespace parproof::workflow
