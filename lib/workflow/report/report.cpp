#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/search_bounds.hpp"
#include "formats/graph_export.hpp"
#include "report/chance_json.hpp"
#include "report/picture_json.hpp"

namespace parproof::workflow {
namespace {

constexpr std::string_view page_template =
#include "report_page.inc"
    ;

constexpr std::string_view data_slot = "{{data}}";

/// A longer animation would be of no use, and might be more than a browser can hold.
constexpr std::size_t most_animated_moves = 5'000;
constexpr std::size_t most_animated_tiles = 4'000'000;

/// A space of more states gets a histogram in place of a drawing.
constexpr std::size_t most_drawn = 150;
constexpr std::size_t most_drawn_tiles = 50'000;

Json best_json(const Result<std::string>& result) {
  if (!result.has_solution()) return {};
  return aims_at_goal(result.objective) ? Json(result.cost) : Json(result.score);
}

Json step_json(const Step& step, const Picture& after, PictureSet& pictures) {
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
  frames.add(pictures.frame(after));
  Json object = Json::object({{"move", step.move}, {"description", step.description}});
  object.set("slides", std::move(slides));
  object.set("frames", std::move(frames));
  return object;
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
  Json object = Json::object({{"per_depth", per_depth}, {"complete", complete}});
  if (complete && map.size() <= most_drawn &&
      map.size() * start.picture().tiles.size() <= most_drawn_tiles)
    detail::limit_met_by(
        [&] { object.set("nodes", nodes_json(detail::Analysis(map, context), pictures)); });
  return object;
}

}  // namespace

Report::Report(const Path& output, const PackShelf& shelf, Options limits)
    : file_(output), shelf_(shelf), limits_(std::move(limits)) {
  file_.write(page_template.substr(0, page_template.find(data_slot)));
  file_.write(R"({"levels":[)");
}

/// Inside a script element only "<" could begin markup, and in JSON it is only ever in a string.
void Report::write_data(std::string_view json) {
  for (const std::string_view piece : split_at(json, '<')) {
    if (piece.data() != json.data()) file_.write("\\u003c");
    file_.write(piece);
  }
}

std::size_t Report::write_steps(const Outcome& outcome, PictureSet& pictures) {
  const detail::Context context(outcome.limits_left(limits_));
  const std::unique_ptr<Position> game = outcome.start->clone();
  std::size_t count = 0;
  std::size_t tiles = 0;
  for (const std::string& move : outcome.result.moves) {
    const Limit limit = context.reached();
    if (limit == Limit::time || limit == Limit::interrupt || count == most_animated_moves ||
        tiles > most_animated_tiles)
      break;
    const Step step = game->play(move);
    const Picture after = game->picture();
    tiles += after.tiles.size();
    if (count++ != 0) file_.write(",");
    write_data(step_json(step, after, pictures).dump());
  }
  return count;
}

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
       {"listings", listings}});
  file_.write(std::exchange(is_empty_, false) ? R"({"steps":[)" : ",\n{\"steps\":[");
  PictureSet pictures;
  if (!invalid) {
    if (const std::size_t shown = write_steps(outcome, pictures); shown < result.moves.size())
      level.set("verdict", fmt::format("{}; only the first {} are shown", verdict,
                                       counted(static_cast<long long>(shown), "move")));
    level.set("start", pictures.frame(outcome.start->picture()));
    const bool is_race = loaded.level.race && !outcome.start->solved();
    if (Json chance = is_race
                          ? chance_json(*loaded.level.race, outcome.limits_left(limits_), pictures)
                          : Json();
        !chance.is_null())
      level.set("chance", std::move(chance));
    else if (aims_at_goal(result.objective))
      level.set("space", space_json(*outcome.start, outcome.limits_left(limits_), pictures));
  }
  level.set("tiles", pictures.tiles());
  write_data("]," + level.dump().substr(1));
}

void Report::finish(std::string_view title, const Inspector& inspector,
                    const std::vector<const PackFile*>& named_packs) {
  for (const PackFile* file : named_packs) number_of(file);
  Json packs = Json::array();
  for (const PackFile* file : packs_) {
    const bool titled = file->pack && !file->pack->title.empty();
    packs.add(Json::object(
        {{"title", titled ? std::string(file->pack->title) : file->path.stem().string()},
         {"findings", findings_json(inspector.inspect(*file).findings)}}));
  }
  write_data(fmt::format(R"(],"title":{},"packs":{}}})", Json(title).dump(), packs.dump()));
  file_.write(page_template.substr(page_template.find(data_slot) + data_slot.size()));
  file_.commit(Durability::may_be_lost);
}

}  // namespace parproof::workflow
