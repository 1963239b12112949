#include "portfolio/algorithms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "parproof/detail/quantities.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"
#include "portfolio/automatic.hpp"
#include "search/astar.hpp"
#include "search/bae.hpp"
#include "search/beam.hpp"
#include "search/idastar.hpp"
#include "search/layered/layered.hpp"
#include "techniques/cover/cover_search.hpp"
#include "techniques/pattern/pattern_builder.hpp"

namespace parproof::detail {
namespace {

using Parameters = std::map<std::string_view, std::string_view>;
using Run = std::function<void(SearchBounds&)>;

struct Entry {
  std::string_view name;
  Abilities needs;
  std::vector<std::string_view> parameters;
  Run (*prepare)(const Parameters&);
  bool proves = true;
  bool spreads = false;
  bool handles_costs = true;
  bool uses_heuristic = true;
};

template <void (*Search)(SearchBounds&)>
Run without_parameters(const Parameters& /*parameters*/) {
  return Search;
}

bool goes_by_handle(const Parameters& parameters) {
  if (!parameters.contains("via")) return false;
  if (!same_word(parameters.at("via"), "handle"))
    throw UsageError("the only other way is via=handle");
  return true;
}

Run prepare_astar(const Parameters& parameters) {
  if (!goes_by_handle(parameters)) return search_astar;
  return search_astar_singly;
}

template <bool Budgeted>
Run prepare_deepening(const Parameters& parameters) {
  const std::size_t bytes = parameters.contains("table") ? parse_bytes(parameters.at("table")) : 0;
  const std::string_view prune = parameters.contains("prune") ? parameters.at("prune") : "no";
  const bool pruning = same_word(prune, "yes");
  if (!pruning && !same_word(prune, "no")) throw UsageError("write idastar:prune=yes or prune=no");
  const bool by_handle = goes_by_handle(parameters);
  return [=](SearchBounds& bounds) {
    if ((bytes != 0 || pruning) && (by_handle || bounds.has_outside_bound()))
      throw UsageError("through the handle, idastar has no table and no pruning");
    prepare_tables(bounds);
    search_idastar(
        bounds,
        {.table_bytes = bytes, .pruning = pruning, .by_handle = by_handle, .budgeted = Budgeted});
  };
}

std::size_t beam_width(const Parameters& parameters) {
  const std::size_t width =
      parameters.contains("width") ? parse_count(parameters.at("width")) : 1000;
  if (width == 0) throw UsageError("a beam needs a width from 1");
  return width;
}

Run prepare_beam(const Parameters& parameters) {
  return [width = beam_width(parameters)](SearchBounds& bounds) {
    prepare_tables(bounds);
    search_beam(bounds, {width});
  };
}

const std::vector<Entry>& entries() {
  static const std::vector<Entry> all = {
      {"auto", {}, {}, without_parameters<search_automatically>, true, true},
      {"bfs", {}, {}, without_parameters<search_breadth_first>, true, true, false, false},
      {"bidirectional",
       {Ability::reversible},
       {},
       without_parameters<search_bidirectional>,
       true,
       true,
       false,
       false},
      {"astar", {}, {"via"}, prepare_astar},
      {"idastar", {}, {"table", "prune", "via"}, prepare_deepening<false>},
      {"bts", {}, {"table", "prune", "via"}, prepare_deepening<true>},
      {"bae", {Ability::reversible}, {}, without_parameters<search_bae>},
      {"cover",
       {Ability::covering},
       {},
       without_parameters<search_covers>,
       true,
       false,
       false,
       false},
      {"beam", {}, {"width"}, prepare_beam, false},
  };
  return all;
}

Parameters parse_parameters(const Entry& entry, std::string_view text) {
  Parameters parameters;
  for (const std::string_view pair : split_words(text, ",:")) {
    const std::size_t equals = pair.find('=');
    const std::string_view key = pair.substr(0, equals);
    if (std::ranges::find(entry.parameters, key) == entry.parameters.end()) {
      throw UsageError(
          unknown_word(fmt::format("{} parameter", entry.name), key, entry.parameters));
    }
    if (equals == std::string_view::npos) {
      throw UsageError(fmt::format("write the parameter as {}:{}=VALUE", entry.name, key));
    }
    parameters[key] = pair.substr(equals + 1);
  }
  return parameters;
}

Algorithm prepare_outside(const NamedAlgorithm& outside, std::string_view text) {
  const Parameters given = parse_parameters(
      {outside.name, {}, {outside.parameters.begin(), outside.parameters.end()}, nullptr}, text);
  const auto run = [&outside, parameters = Search::Parameters(given.begin(), given.end())](
                       SearchBounds& bounds) {
    prepare_tables(bounds);
    bounds.assume("algorithm:" + outside.name);
    Search search(bounds, parameters);
    outside.run(search);
  };
  return {outside.name, outside.needs, run, outside.optimal, 0, false, outside.handles_costs};
}

}  // namespace

std::vector<std::string_view> algorithm_names(const Extensions* extensions) {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries()) names.push_back(entry.name);
  if (extensions == nullptr) return names;
  for (const NamedAlgorithm& outside : extensions->algorithms) names.push_back(outside.name);
  return names;
}

Algorithm parse_algorithm(const Options& options) {
  std::string_view name =
      std::string_view(options.algorithm).substr(0, options.algorithm.find(':'));
  const std::string_view rest = std::string_view(options.algorithm).substr(name.size());
  const bool weighted = options.weight != 1;
  if (options.weight < 1 || options.weight > 100 || std::isnan(options.weight))
    throw UsageError("a weight must be from 1 to 100");
  // Nothing else that `auto` runs would use either.
  if (same_word(name, "auto") && (weighted || !options.heuristic.empty())) name = "astar";
  if (weighted && !same_word(name, "astar")) throw UsageError("only astar takes a weight");

  for (const Entry& entry : entries()) {
    if (!same_word(entry.name, name)) continue;
    const Parameters parameters = parse_parameters(entry, rest);
    return {entry.name,
            entry.needs,
            entry.prepare(parameters),
            entry.proves && !weighted,
            beam_width(parameters),
            entry.spreads,
            entry.handles_costs,
            entry.uses_heuristic};
  }
  if (options.extensions != nullptr) {
    for (const NamedAlgorithm& outside : options.extensions->algorithms) {
      if (same_word(outside.name, name)) return prepare_outside(outside, rest);
    }
  }
  throw UsageError(unknown_word("algorithm", name, algorithm_names(options.extensions)));
}

}  // namespace parproof::detail
