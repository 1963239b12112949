#include "search/algorithms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <new>

#include "parproof/detail/quantities.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"
#include "search/astar.hpp"
#include "search/automatic.hpp"
#include "search/beam.hpp"
#include "search/covering.hpp"
#include "search/idastar.hpp"
#include "search/layered.hpp"

namespace parproof::detail {
namespace {

using Parameters = std::map<std::string_view, std::string_view>;
using Run = std::function<void(Proof&)>;

struct Entry {
  std::string_view name;
  Abilities needs;
  std::vector<std::string_view> parameters;
  Run (*prepare)(const Parameters&);
  bool proves = true;
};

template <void (*Search)(Proof&)>
Run without_parameters(const Parameters& /*parameters*/) {
  return Search;
}

Run prepare_idastar(const Parameters& parameters) {
  const std::size_t bytes = parameters.contains("table") ? parse_bytes(parameters.at("table")) : 0;
  const std::string_view prune = parameters.contains("prune") ? parameters.at("prune") : "no";
  const bool pruning = same_word(prune, "yes");
  if (!pruning && !same_word(prune, "no")) throw UsageError("write idastar:prune=yes or prune=no");
  return [=](Proof& proof) { search_idastar(proof, bytes, pruning); };
}

std::size_t beam_width(const Parameters& parameters) {
  const std::size_t width =
      parameters.contains("width") ? parse_count(parameters.at("width")) : 1000;
  if (width == 0) throw UsageError("a beam needs a width from 1");
  return width;
}

Run prepare_beam(const Parameters& parameters) {
  return [width = beam_width(parameters)](Proof& proof) { search_beam(proof, {width}); };
}

const std::vector<Entry>& entries() {
  static const std::vector<Entry> all = {
      {"auto", {}, {}, without_parameters<search_automatically>},
      {"bfs", {}, {}, without_parameters<search_breadth_first>},
      {"bidirectional", {Ability::reversible}, {}, without_parameters<search_bidirectional>},
      {"astar", {}, {}, without_parameters<search_astar>},
      {"idastar", {}, {"table", "prune"}, prepare_idastar},
      {"cover", {Ability::covering}, {}, without_parameters<search_covers>},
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

}  // namespace

Algorithm parse_algorithm(std::string_view text) {
  const std::string_view name = text.substr(0, text.find(':'));
  std::vector<std::string_view> names;
  for (const Entry& entry : entries()) {
    if (same_word(entry.name, name)) {
      const Parameters parameters = parse_parameters(entry, text.substr(name.size()));
      return {entry.name, entry.needs, entry.prepare(parameters), entry.proves,
              beam_width(parameters)};
    }
    names.push_back(entry.name);
  }
  throw UsageError(unknown_word("algorithm", name, names));
}

Limit run_stage(Proof& proof, std::string_view name, const std::function<void(Proof&)>& stage) {
  if (proof.settled()) return Limit::none;
  proof.begin_stage(name);
  Limit limit = Limit::none;
  try {
    stage(proof);
  } catch (const Stopped& stop) {
    limit = stop.limit;
  } catch (const std::bad_alloc&) {
    limit = Limit::memory;
  }
  if (limit != Limit::none) proof.note_stop(limit);
  return limit;
}

}  // namespace parproof::detail
