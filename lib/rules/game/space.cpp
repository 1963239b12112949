#include "game/space.hpp"

#include <fmt/format.h>

#include "parproof/errors.hpp"

namespace parproof::rules {

namespace {

/// A state is asked about again in each of the first batches, and then once in so many states.
constexpr std::uint64_t first_checked_batches = 16;
constexpr std::uint64_t states_a_check = 128;
constexpr std::size_t most_witnesses = 64;

/// Whether the search may come back to a state. One pass of A* does not, and saves the room.
bool revisits(const Options& options, Offers offers) {
  if (options.algorithm == "astar" || options.algorithm == "bfs") return false;
  return options.algorithm != "auto" || options.any || offers.estimates;
}

}  // namespace

Abilities abilities_of(Offers offers) {
  Abilities abilities = {Ability::failing, Ability::costed, Ability::bounded, Ability::guided};
  if (!offers.costs) abilities = abilities.without(Ability::costed);
  if (!offers.bounds) abilities = abilities.without(Ability::bounded);
  return offers.estimates ? abilities : abilities.without(Ability::guided);
}

std::string summary_of(Edges edges) {
  std::string summary;
  for (const Edge& edge : edges) {
    summary += fmt::format("{} to {}", edge.move, edge.state);
    if (edge.cost != 1) summary += fmt::format(", cost {}", edge.cost);
    if (edge.facts.kind != StateKind::normal)
      summary += edge.facts.kind == StateKind::solution ? ", solved" : ", lost";
    if (edge.facts.bound != 0) summary += fmt::format(", bound {}", edge.facts.bound);
    summary += "; ";
  }
  return summary;
}

void require_same_moves(std::string_view state, const std::string& first,
                        const std::string& second) {
  if (first == second) return;
  throw BadReply(fmt::format(
      "gave different answers for the state {}; moves must follow from its text alone, with no "
      "random numbers and nothing kept between calls; first: {}; then: {}",
      quoted_briefly(state), quoted_briefly(first), quoted_briefly(second)));
}

OutsideSpace::OutsideSpace(Pool& pool, std::string start, Facts facts, detail::Context& context)
    : pool_(pool),
      context_(context),
      offers_(pool.greeting().offers),
      start_(std::move(start)),
      start_facts_(facts),
      costly_{{}, revisits(context.options(), offers_)},
      table_(offers_, costly_.remembers, context.memory()),
      links_(context.memory()) {
  const auto rate_by = [this](int Facts::* fact) {
    return [this, fact](Worker& /*worker*/, std::span<const Word> keys, std::span<int> values) {
      for (std::size_t index = 0; index < keys.size(); ++index)
        values[index] = table_.facts_at(keys[index]).*fact;
    };
  };
  if (offers_.bounds) heuristic_.lower_bounds = rate_by(&Facts::bound);
  if (offers_.estimates) heuristic_.estimates = rate_by(&Facts::estimate);
}

StateSpace::Traits OutsideSpace::traits() const {
  return {.abilities = abilities_of(offers_), .single_threaded = true};
}

const StateSpace::Facet* OutsideSpace::facet(std::string_view name) const {
  if (name == HeuristicFacet::name) return &heuristic_;
  return name == detail::CostlyFacet::name ? &costly_ : nullptr;
}

Word OutsideSpace::key_of(std::string_view state, Facts facts) const {
  try {
    return table_.key_of(state, facts);
  } catch (const BadReply& bad) {
    throw ContractError(fmt::format("the rules {}", bad.what()));
  }
}

void OutsideSpace::classify(Worker& /*worker*/, std::span<const Word> keys,
                            std::span<StateKind> kinds) const {
  for (std::size_t index = 0; index < keys.size(); ++index)
    kinds[index] = table_.facts_at(keys[index]).kind;
}

void OutsideSpace::expand(Worker& /*worker*/, std::span<const Word> keys, EdgeBatch& edges) const {
  std::vector<std::uint32_t> places;
  if (costly_.remembers) {
    std::vector<Word> unknown(keys.begin(), keys.end());
    std::erase_if(unknown, [&](Word key) { return table_.edges_at(key) != 0; });
    fetch(unknown, places);
    for (std::size_t index = 0; index < unknown.size(); ++index)
      table_.edges_at(unknown[index]) = places[index];
    places.clear();
    for (const Word key : keys) places.push_back(table_.edges_at(key));
  } else {
    links_.resize(0);
    fetch(keys, places);
  }
  EdgeBatch::Writer writer(edges, 1);
  for (std::uint32_t place : places) {
    for (std::uint32_t count = links_[place], action = 0; action < count; ++action) {
      const Word key = links_[++place];
      const int cost = offers_.costs ? static_cast<int>(links_[++place]) : 1;
      if (!edges.wanted.lost && table_.facts_at(key).kind == StateKind::failure) continue;
      *writer.append() = key;
      if (edges.wanted.labels) writer.label({action, {cost}});
    }
    writer.end_parent();
  }
}

void OutsideSpace::fetch(std::span<const Word> keys, std::vector<std::uint32_t>& places) const {
  if (keys.empty()) return;
  if (links_.size() == 0) links_.push_back(0);  // No edges are at 0.
  unchecked_ += keys.size();
  const bool checks = ++batches_ <= first_checked_batches || unchecked_ >= states_a_check;
  if (checks) unchecked_ = 0;
  // The repeats go last, and so often to another process: this batch's first state, and an old one.
  std::vector<Witness> repeats;
  if (checks) repeats.push_back({keys[0], {}});
  if (checks && !witnesses_.empty()) repeats.push_back(witnesses_[batches_ % witnesses_.size()]);

  const auto state_at = [&](std::size_t index) {
    return table_.state_at(index < keys.size() ? keys[index] : repeats[index - keys.size()].key);
  };
  const auto visit = [&](std::size_t index, Edges edges) {
    if (index >= keys.size()) {
      require_same_moves(state_at(index), repeats[index - keys.size()].edges, summary_of(edges));
      return;
    }
    if (checks && index == 0) repeats[0].edges = summary_of(edges);
    if (links_.size() + (2 * edges.size()) >= UINT32_MAX) throw detail::Stopped(Limit::memory);
    places.push_back(static_cast<std::uint32_t>(links_.size()));
    links_.push_back(static_cast<std::uint32_t>(edges.size()));
    for (const Edge& edge : edges) {
      links_.push_back(table_.key_of(edge.state, edge.facts));
      if (offers_.costs) links_.push_back(edge.cost);
    }
  };
  pool_.expand(keys.size() + repeats.size(), state_at, visit, &context_);
  if (checks && witnesses_.size() < most_witnesses) witnesses_.push_back(std::move(repeats[0]));
}

}  // namespace parproof::rules
