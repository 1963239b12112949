#include "explore/exploration.hpp"

#include <algorithm>
#include <chrono>

#include "analysis/graph/census.hpp"
#include "analysis/graph/near_solutions.hpp"
#include "core/search_bounds.hpp"
#include "explore/best_solutions.hpp"
#include "formats/graph_export.hpp"
#include "formats/result_json.hpp"
#include "parproof/detail/facets/caveat.hpp"
#include "parproof/detail/search.hpp"
#include "parproof/errors.hpp"

namespace parproof::workflow {
namespace {

Exploration counts_of(const detail::Census& census) {
  return {.states = census.states(),
          .transitions = census.transitions,
          .solved_states = census.solved_states,
          .per_depth = census.per_depth,
          .stopped_by = census.stopped_by};
}

Exploration::Structure structure_of(const detail::Analysis& analysis, std::optional<int> within) {
  constexpr std::size_t most_examples = 3;
  const GraphText text(analysis);
  const detail::StateMap& map = analysis.map();
  const auto texts_of = [&](const std::vector<std::uint32_t>& states, std::size_t most) {
    std::vector<std::string> texts;
    for (std::size_t index = 0; index < std::min(most, states.size()); ++index)
      texts.push_back(text.position(states[index])->state_text());
    return texts;
  };
  Exploration::Structure structure{text.moves_along(analysis.earliest_fatal_way()),
                                   texts_of(analysis.bottlenecks(), SIZE_MAX)};
  const std::uint64_t deepest = map.per_depth().back();
  std::vector<std::uint32_t> last;
  while (last.size() < std::min<std::uint64_t>(most_examples, deepest))
    last.push_back(map.size() - 1 - last.size());
  structure.farthest_from_start = {map.depth(last[0]), deepest, texts_of(last, most_examples)};
  if (const auto hardest = analysis.hardest_states(); !hardest.empty())
    structure.farthest_from_goal = {*analysis.distance(hardest[0]), hardest.size(),
                                    texts_of(hardest, most_examples)};
  const auto components = analysis.components();
  structure.components = components.count;
  structure.largest_component = components.largest;
  structure.random_moves = within.value_or(2 * analysis.fewest_edges(0).value_or(0));
  structure.random_win = analysis.random_win_chance(structure.random_moves);
  return structure;
}

/// Lets a small part of a graph be listed or exported after time is up, but not a large one.
class Overtime {
 public:
  explicit Overtime(detail::Context& context) : context_(context) { check(); }

  void check() {
    const Limit limit = context_.reached();
    if (limit != Limit::time && limit != Limit::interrupt) return;
    const auto now = std::chrono::steady_clock::now();
    if (!end_) end_ = now + std::chrono::milliseconds(150);
    if (now > *end_) throw detail::Stopped(limit);
  }

 private:
  detail::Context& context_;
  std::optional<std::chrono::steady_clock::time_point> end_;
};

void export_graph(const GraphText& text, const ExploreRequest& request, Overtime& overtime) {
  const auto save = [&](const std::string& path, const auto& write) {
    if (path.empty()) return;
    OutputFile file(path);
    write([&](std::string_view piece) {
      overtime.check();
      file.write(piece);
    });
    file.commit(Durability::may_be_lost);
  };
  save(request.dot, [&](const GraphText::Sink& sink) { text.dot(request.only_optimal, sink); });
  save(request.graphml,
       [&](const GraphText::Sink& sink) { text.graphml(request.only_optimal, sink); });
}

void analyse(const detail::StateMap& map, detail::Context& context, const ExploreRequest& request,
             const ExploreSetting& setting, Exploration& exploration) {
  Overtime overtime(context);
  const detail::Analysis analysis(map, context);
  const GraphText text(analysis);
  exploration.solutions = {
      {}, analysis.optimal_solution_count(), {}, analysis.dead_ends(), analysis.distance(0)};
  for (const auto& way : analysis.optimal_solutions(1)) {
    exploration.solutions->length = text.moves_along(way).size();
    if (map.space().abilities().has(Ability::two_costs))
      exploration.solutions->second_cost = analysis.second_cost(0);
  }
  detail::Reservation kept(context.memory());
  if (int left = request.list; left > 0) {
    text.for_each_solution([&](const std::vector<std::string>& moves) {
      overtime.check();
      if (setting.sink) {
        setting.sink(exploration, moves);
      } else {
        kept.add((moves.size() + 2) * sizeof(std::string));
        exploration.solutions->listed.push_back(moves);
      }
      return --left > 0;
    });
  }
  export_graph(text, request, overtime);
  if (map.stopped_by() != Limit::none) return;
  std::optional<HintsFile> own;
  if (setting.hints == nullptr && !request.hints.empty())
    own.emplace(request.hints, false, map.space().aims_at_least_cost());
  if (HintsFile* hints = own ? &*own : setting.hints)
    hints->add(analysis, context.memory(), [&] { overtime.check(); });
  if (own) own->finish();
  if (!request.near) exploration.structure = structure_of(analysis, request.within);
}

Exploration explore_map(const detail::StateMap& map, detail::Context& context,
                        const ExploreRequest& request, const ExploreSetting& setting) {
  Exploration exploration = counts_of(census_of(map));
  // When time is up, only a small part is worth the wait for its analysis.
  const bool hurried = map.stopped_by() == Limit::time || map.stopped_by() == Limit::interrupt;
  if (hurried && map.edge_count() > 2'000'000) return exploration;
  const Limit limit =
      detail::limit_met_by([&] { analyse(map, context, request, setting, exploration); });
  if (limit != Limit::none) exploration.stopped_by = limit;
  return exploration;
}

Exploration explore_near(const detail::Space& space, detail::Context& context,
                         const ExploreRequest& request, const ExploreSetting& setting) {
  const Verdict verdict =
      setting.verdict != nullptr ? *setting.verdict : detail::search(space, context);
  Exploration exploration{.stopped_by = verdict.stopped_by};
  if (verdict.status != Status::optimal && verdict.status != Status::unsolvable) {
    if (verdict.stopped_by != Limit::none) return exploration;
    throw UsageError("--near needs a proved optimum, which this algorithm does not give");
  }
  const Limit limit = detail::limit_met_by([&] {
    exploration = explore_map(map_near_solutions(space, context, verdict.cost, *request.near),
                              context, request, setting);
  });
  if (limit != Limit::none) exploration.stopped_by = limit;
  if (verdict.status == Status::unsolvable) {
    // The map holds the start, which is on no solution.
    exploration.states = exploration.transitions = 0;
    exploration.per_depth.clear();
  }
  return exploration;
}

void add_structure(Json& object, const Exploration::Structure& structure) {
  const auto farthest_json = [](const Exploration::Farthest& farthest) {
    return Json::object(
        {{"moves", farthest.moves}, {"count", farthest.count}, {"examples", farthest.examples}});
  };
  object.set("earliest_fatal",
             structure.earliest_fatal.empty() ? Json() : Json(structure.earliest_fatal));
  object.set("bottlenecks", structure.bottlenecks);
  object.set("farthest_from_start", farthest_json(structure.farthest_from_start));
  if (structure.farthest_from_goal)
    object.set("farthest_from_goal", farthest_json(*structure.farthest_from_goal));
  object.set("components", Json::object({{"count", structure.components},
                                         {"largest", structure.largest_component}}));
  object.set("random_play",
             Json::object({{"moves", structure.random_moves}, {"win", structure.random_win}}));
}

}  // namespace

void check_request(const ExploreRequest& request, const Options& options,
                   const detail::Cluster* cluster) {
  if (request.near && *request.near < 0) throw UsageError("--near needs a number from 0");
  if (request.near && (request.whole || request.within))
    throw UsageError("--whole and --within need the whole graph, which --near does not map");
  if (request.counts_only && (request.exports() || request.list > 0 || request.within))
    throw UsageError("--counts keeps no edges, so it can neither list nor export");
  if ((!request.counts_only || request.near) &&
      (!options.disk.folder.empty() || cluster != nullptr))
    throw UsageError("only explore --counts can use a disk or a cluster, and not with --near");
}

Exploration explore_level(const Position& start, const ExploreRequest& request,
                          const Options& options, const ExploreSetting& setting) {
  detail::Cluster* cluster = setting.cluster;
  check_request(request, options, cluster);
  detail::Context context(options, nullptr, cluster);
  const detail::Space space(start, context);
  if (const auto* caveat = space.facet<detail::CaveatFacet>())
    throw UsageError("the positions of this level cannot be mapped, since " + caveat->text);
  Exploration exploration;
  if (request.near) {
    exploration = explore_near(space, context, request, setting);
  } else if (request.counts_only) {
    exploration = counts_of(take_census(space, context, request.whole));
  } else {
    exploration =
        explore_map(detail::StateMap(space, context, request.whole), context, request, setting);
  }
  exploration.statistics = context.statistics();
  if (cluster != nullptr)
    exploration.statistics = cluster->finish(exploration.stopped_by, exploration.statistics);
  return exploration;
}

void add_exploration(Json& object, const Exploration& exploration, const ExploreRequest& request) {
  object.set("states", exploration.states);
  object.set("transitions", exploration.transitions);
  object.set("per_depth", exploration.per_depth);
  object.set("solved_states", exploration.solved_states);
  const auto& solutions = exploration.solutions;
  if (request.near) {
    object.set("near", request.near);
    object.set("needs_whole_graph",
               std::vector{"dead_ends", "earliest_fatal", "bottlenecks", "farthest_from_start",
                           "farthest_from_goal", "components", "random_play"});
  } else {
    object.set("dead_ends", solutions ? Json(solutions->dead_ends) : Json());
  }
  object.set("optimal_solutions", solutions ? count_json(solutions->count) : Json());
  if (solutions) object.set("length", solutions->length);
  if (solutions && solutions->cost) object.set("cost", solutions->cost);
  if (solutions && solutions->second_cost) object.set("second_cost", solutions->second_cost);
  if (solutions && request.list > 0) object.set("solutions", solutions->listed);
  if (exploration.structure) add_structure(object, *exploration.structure);
  object.set("complete", exploration.stopped_by == Limit::none);
  if (exploration.stopped_by != Limit::none)
    object.set("stopped_by", name_of(exploration.stopped_by));
  object.set("stats", statistics_json(exploration.statistics));
}

}  // namespace parproof::workflow

parproof::Exploration parproof::explore(const Position& start, const ExploreRequest& request,
                                        const Options& options) {
  Options identified = options;
  if (!options.disk.folder.empty()) identified.disk.identity += start.level_text();
  return workflow::explore_level(start, request, identified);
}
