#include "report/space_json.hpp"

#include <algorithm>

#include "core/search_bounds.hpp"
#include "formats/graph_export.hpp"

namespace parproof::workflow {
namespace {

/// A space of more states gets a histogram in place of a drawing.
constexpr std::size_t most_drawn = 150;
constexpr std::size_t most_drawn_tiles = 50'000;

Json nodes_json(const detail::Analysis& analysis, PictureSet& pictures) {
  const GraphText text(analysis);
  const detail::StateMap& map = analysis.map();
  Json nodes = Json::array();
  for (detail::StateMap::Number state = 0; state < map.size(); ++state) {
    std::vector<std::uint32_t> best;
    for (const std::uint32_t next : map.next(state)) {
      if (analysis.is_best(state, next)) best.push_back(next);
    }
    nodes.add(Json::object({{"depth", map.depth(state)},
                            {"distance", analysis.distance(state)},
                            {"optimal", analysis.is_on_optimal_solution(state)},
                            {"next", std::vector(map.next(state).begin(), map.next(state).end())},
                            {"best", best},
                            {"frame", pictures.frame(text.position(state)->picture())}}));
  }
  return nodes;
}

}  // namespace

Json space_json(const Position& start, const Options& limits, PictureSet& pictures) {
  Options brief{.threads = 1,
                .time_limit = limits.time_limit,
                .node_limit = 10'000,
                .memory_limit = std::size_t{16} << 20};
  brief.interrupt = limits.interrupt;
  detail::Context context(std::move(brief));
  const detail::Space space(start, context);
  if (space.abilities().has(Ability::incomplete)) return {};
  const detail::StateMap map(space, context, false);
  const bool complete = map.stopped_by() == Limit::none;
  std::vector<std::uint64_t> per_depth = map.per_depth();
  if (!complete)
    per_depth.resize(std::min<std::size_t>(per_depth.size(), map.depth(map.expanded()) + 1));
  Json object = Json::object({{"per_depth", per_depth},
                              {"complete", complete},
                              {"compound", space.abilities().has(Ability::compound)}});
  if (complete && map.size() <= most_drawn &&
      map.size() * start.picture().tiles.size() <= most_drawn_tiles)
    detail::limit_met_by(
        [&] { object.set("nodes", nodes_json(detail::Analysis(map, context), pictures)); });
  return object;
}

}  // namespace parproof::workflow
