#include "plugin/loader.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "parproof/detail/search.hpp"
#include "parproof/plugin.hpp"
#include "parproof/version.hpp"

namespace parproof::workflow {

bool load_plugin(const Path& path, Adapters& adapters, Extensions& extensions) {
  const auto refusal = [&](std::string_view why) {
    return UsageError(fmt::format("{}: {}", path.string(), why));
  };
  // Lazily, since one built for another version may name functions that this one lacks.
  void* library = dlopen(std::filesystem::absolute(path).c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    const std::string_view error = dlerror();
    const bool is_foreign = error.find("undefined symbol") != std::string_view::npos;
    throw refusal(
        fmt::format("cannot be loaded: {}{}", error, is_foreign ? "; build it again" : ""));
  }
  auto* const version = reinterpret_cast<const char* (*)()>(dlsym(library, "parproof_version"));
  auto* const fill = reinterpret_cast<void (*)(Plugin&)>(dlsym(library, "parproof_register"));
  if (version == nullptr) throw refusal("this is no parproof plug-in; it lacks PARPROOF_PLUGIN");
  if (std::string_view(version()) != PARPROOF_VERSION || fill == nullptr) {
    throw refusal(fmt::format("it was built for parproof {}, and this is {}; build it again",
                              version(), PARPROOF_VERSION));
  }

  auto* const stamp =
      reinterpret_cast<const std::uint64_t* (*)()>(dlsym(library, "parproof_stamp"));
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
  return reinterpret_cast<bool (*)()>(dlsym(library, "parproof_is_optimised"))();
}

}  // namespace parproof::workflow
