#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/graph_export.hpp"
#include "report/chance_json.hpp"
#include "report/picture_json.hpp"

namespace parproof::workflow {
namespace {

constexpr std::string_view page_template =
#include "report_page.inc"
    ;

/// A space of more states gets a histogram in place of a drawing.
constexpr std::size_t most_drawn = 150;

Json best_json(const Result<std::string>& result) {
  if (!result.has_solution()) return {};
  return aims_at_goal(result.objective) ? Json(result.cost) : Json(result.score);
}

Json steps_json(const Outcome& outcome, PictureSet& pictures) {
  Json steps = Json::array();
  const std::unique_ptr<Position> game = outcome.start->clone();
  for (const std::string& move : outcome.result.moves) {
    const Step step = game->play(move);
    Json slides = Json::array();
    for (const auto& [beat, place, down, right] : step.slides)
      slides.add(std::vector{beat, place, down, right});
    Json frames = Json::array();
    for (const Round& round : step.rounds.value_or(std::vector<Round>{})) {
      Picture before = round.before.picture;
      before.caption.clear();
      for (const Match& match : round.groups) {
        before.caption += fmt::format("{}{} x{}: +{}", before.caption.empty() ? "" : ", ",
                                      match.label, match.tiles.size(), match.points);
      }
      frames.add(pictures.frame(before));
      frames.add(pictures.frame(round.after.picture));
    }
    frames.add(pictures.frame(game->picture()));
    steps.add(Json::object({{"move", step.move},
                            {"description", step.description},
                            {"slides", slides},
                            {"frames", frames}}));
  }
  return steps;
}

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

/// A look at the states nearest the start, which takes milliseconds.
Json space_json(const Position& start, PictureSet& pictures) {
  detail::Context context(
      {.threads = 1, .node_limit = 10'000, .memory_limit = std::size_t{16} << 20});
  const detail::Space space(start, context);
  if (space.abilities().has(Ability::incomplete)) return {};
  const detail::StateMap map(space, context, false);
  const bool complete = map.stopped_by() == Limit::none;
  std::vector<std::uint64_t> per_depth = map.per_depth();
  if (!complete)
    per_depth.resize(std::min<std::size_t>(per_depth.size(), map.depth(map.expanded()) + 1));
  Json object = Json::object({{"per_depth", per_depth}, {"complete", complete}});
  if (complete && map.size() <= most_drawn)
    object.set("nodes", nodes_json(detail::Analysis(map, context), pictures));
  return object;
}

}  // namespace

std::size_t Report::number_of(const PackFile* file) {
  const std::size_t number = std::ranges::find(packs_, file) - packs_.begin();
  if (number == packs_.size()) packs_.push_back(file);
  return number;
}

void Report::add(const Outcome& outcome, const Inspection& inspection, std::string_view verdict) {
  const LoadedLevel& loaded = outcome.loaded;
  const Result<std::string>& result = outcome.result;
  const bool invalid = loaded.level.error.has_value();
  Json listings = Json::array();
  for (const auto& [file, entry] : listings_of(loaded, shelf_)) {
    listings.add(Json::object(
        {{"pack", number_of(file)}, {"line", entry->line}, {"scores", entry->scores}}));
  }
  Json level = Json::object(
      {{"name", loaded.name},
       {"short_name", Path(loaded.file).stem().string() + loaded.name.substr(loaded.file.size())},
       {"puzzle", loaded.adapter != nullptr ? Json(loaded.adapter->info().name) : Json()},
       {"rules", loaded.level.rules},
       {"status", invalid ? "invalid" : name_of(result.status)},
       {"verdict", invalid ? "invalid" : verdict},
       {"best", best_json(result)},
       {"findings", findings_json(inspection.findings)},
       {"listings", listings},
       {"steps", Json::array()}});
  PictureSet pictures;
  if (!invalid) {
    level.set("start", pictures.frame(outcome.start->picture()));
    level.set("steps", steps_json(outcome, pictures));
    const bool is_race = loaded.level.race && !outcome.start->solved();
    if (Json chance = is_race ? chance_json(*loaded.level.race, limits_, pictures) : Json();
        !chance.is_null())
      level.set("chance", std::move(chance));
    else if (aims_at_goal(result.objective))
      level.set("space", space_json(*outcome.start, pictures));
  }
  level.set("tiles", pictures.tiles());
  levels_ += (levels_.empty() ? "" : ",\n") + level.dump();
}

std::string Report::page(std::string_view title, const Inspector& inspector,
                         const std::vector<const PackFile*>& named_packs) {
  for (const PackFile* file : named_packs) number_of(file);
  Json packs = Json::array();
  for (const PackFile* file : packs_) {
    const bool titled = file->pack && !file->pack->title.empty();
    packs.add(Json::object(
        {{"title", titled ? std::string(file->pack->title) : file->path.stem().string()},
         {"findings", findings_json(inspector.inspect(*file).findings)}}));
  }
  constexpr std::string_view slot = "{{data}}";
  std::string page(page_template.substr(0, page_template.find(slot)));
  // Inside a script element only "<" could begin markup, and in JSON it is only ever in a string.
  for (const char letter : fmt::format(R"({{"title":{},"packs":{},"levels":[{}]}})",
                                       Json(title).dump(), packs.dump(), levels_)) {
    page += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return page += page_template.substr(page_template.find(slot) + slot.size());
}

}  // namespace parproof::workflow
