#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rank/difficulty.hpp"
#include "report/chance_json.hpp"
#include "report/space_json.hpp"
#include "report/summary_json.hpp"

namespace parproof::workflow {
namespace {

constexpr std::string_view page_template =
#include "report_page.inc"
    ;

constexpr std::string_view data_slot = "{{data}}";

/// A longer animation would be of no use, and might be more than a browser can hold.
constexpr std::size_t most_animated_moves = 5'000;
constexpr std::size_t most_animated_tiles = 4'000'000;

Json step_json(const Step& step, const Picture& after, PictureSet& pictures) {
  Json slides = Json::array();
  for (const auto& [beat, place, down, right] : step.slides)
    slides.add(std::vector{beat, place, down, right});
  Json frames = Json::array();
  for (const Round& round : step.rounds.value_or(std::vector<Round>{})) {
    Picture before = round.before.picture;
    before.caption.clear();
    int points = 0;
    for (const Match& match : round.groups) {
      before.caption += fmt::format("{}{} x{}: +{}", before.caption.empty() ? "" : ", ",
                                    match.label, match.tiles.size(), match.points);
      points += match.points;
    }
    Json matched = pictures.frame(before);
    matched.set("points", points);
    frames.add(std::move(matched));
    frames.add(pictures.frame(round.after.picture));
  }
  frames.add(pictures.frame(after));
  Json object = Json::object({{"move", step.move}, {"description", step.description}});
  for (const auto& [name, amount] : {std::pair("points", step.points), std::pair("cost", step.cost),
                                     std::pair("second_cost", step.second_cost)}) {
    if (amount) object.set(name, *amount);
  }
  object.set("slides", std::move(slides));
  object.set("frames", std::move(frames));
  return object;
}

}  // namespace

Report::Report(const Path& output, const PackShelf& shelf, Options limits)
    : file_(output), shelf_(shelf), limits_(std::move(limits)) {
  file_.write(page_template.substr(0, page_template.find(data_slot)));
}

void Report::begin_data(std::string_view kind) {
  file_.write(fmt::format(R"(<script type="application/json" class="{}">)", kind));
}

/// Inside a script element only "<" could begin markup, and in JSON it is only ever in a string.
void Report::write_data(std::string_view json) {
  for (const std::string_view piece : split_at(json, '<')) {
    if (piece.data() != json.data()) file_.write("\\u003c");
    file_.write(piece);
  }
}

void Report::end_data() { file_.write("</script>\n"); }

void Report::write_steps(const Outcome& outcome, PictureSet& pictures) {
  Options limits = outcome.limits_left(limits_);
  // A search that used all its time may still have a solution to show.
  if (limits.time_limit) *limits.time_limit += std::chrono::milliseconds(50);
  const detail::Context context(limits);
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
    Json object = step_json(step, after, pictures);
    if (game->solved()) object.set("solved", true);
    if (count++ != 0) file_.write(",");
    write_data(object.dump());
  }
}

Json Report::write_play(const Outcome& outcome) {
  const Position& start = *outcome.start;
  PictureSet pictures;
  begin_data("play");
  file_.write(R"({"steps":[)");
  write_steps(outcome, pictures);
  Json play = Json::object({{"moves", outcome.result.moves.size()},
                            {"start", pictures.frame(start.picture())},
                            {"starts_solved", start.solved()},
                            {"briefing", briefing_json(start.briefing(), pictures)}});
  Json odds;
  if (const auto& race = outcome.loaded.level.race; race && !start.solved()) {
    ChanceJson json = chance_json(*race, outcome.limits_left(limits_));
    play.set("chance", std::move(json.chance));
    odds = std::move(json.odds);
  } else if (aims_at_goal(outcome.result.objective)) {
    play.set("space", space_json(start, outcome.limits_left(limits_), pictures));
  }
  play.set("tiles", pictures.tiles());
  play.set("graphs", pictures.graphs());
  write_data("]," + play.dump().substr(1));
  end_data();
  return odds;
}

void Report::add(const Outcome& outcome, const Inspection& inspection, std::string_view verdict) {
  const std::vector<Listing> listings = listings_of(outcome.loaded, shelf_);
  for (const Listing& listing : listings) packs_.try_emplace(listing.file);
  Json level = summary_json(outcome, inspection, listings, verdict);
  if (!outcome.loaded.level.error) {
    if (Json odds = write_play(outcome); !odds.is_null()) level.set("odds", std::move(odds));
  }
  begin_data("level");
  write_data(level.dump());
  end_data();
}

void Report::rate(Outcome& outcome) {
  if (outcome.loaded.level.error) return;
  const std::chrono::duration<double> share(std::max(1.0, outcome.result.statistics.seconds));
  const auto end = std::chrono::steady_clock::now() +
                   std::chrono::duration_cast<std::chrono::steady_clock::duration>(share);
  outcome.deadline = std::min(end, outcome.deadline.value_or(end));
  const Difficulty difficulty = difficulty_of(outcome, limits_);
  const Json rating = Json::object({{"difficulty", difficulty.value},
                                    {"partial", difficulty.is_partial},
                                    {"solutions", difficulty.best_solutions}});
  if (rating["difficulty"].is_null()) return;
  ordering_.add(outcome.loaded, listings_of(outcome.loaded, shelf_), rating["difficulty"].number());
  begin_data("rating");
  write_data(rating.dump());
  end_data();
}

void Report::add_baseline(const std::string& file, const std::vector<std::string>& gone) {
  baseline_ = Json::object({{"file", file}, {"gone", gone}});
}

void Report::finish(std::string_view title, const std::vector<std::string>& paths,
                    const Inputs& inputs, bool interrupted) {
  for (const PackFile* file : inputs.packs) packs_.try_emplace(file);
  std::map<std::string, std::size_t> named;
  for (const std::string& path : paths) named.try_emplace(identity_of(path), named.size());
  std::map<Path, Json> by_path;
  for (const auto& [file, inspection] : packs_) {
    Json& pack = by_path[file->path] = summary_json(*file, inspection);
    if (const auto place = named.find(identity_of(file->path)); place != named.end())
      pack.set("named", place->second);
  }
  Json packs = Json::array();
  for (auto& [path, pack] : by_path) packs.add(std::move(pack));
  Json strays = Json::array();
  for (const Series& series : ordering_.finish()) {
    for (const Series::Member& member : series.members) {
      if (member.is_out_of_order)
        strays.add(
            std::vector{series.pack != nullptr ? series.pack->path.string() : "", member.level});
    }
  }
  begin_data("game");
  write_data(Json::object({{"title", title},
                           {"interrupted", interrupted},
                           {"packs", packs},
                           {"out_of_order", strays},
                           {"baseline", baseline_}})
                 .dump());
  end_data();
  file_.write(page_template.substr(page_template.find(data_slot) + data_slot.size()));
  file_.commit(Durability::may_be_lost);
}

}  // namespace parproof::workflow
