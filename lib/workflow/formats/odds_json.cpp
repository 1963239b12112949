#include "formats/odds_json.hpp"

#include "formats/result_json.hpp"

namespace parproof::workflow {
namespace {

Json policy_json(const PolicyOdds& odds) {
  Json object = Json::object({{"policy", name_of(odds.policy)}});
  add_estimate(object, "mean_score", "interval", odds.mean_score);
  object.set("best_score", odds.scores.back());
  Json percentiles = Json::array();
  for (const int percent : usual_percents) {
    Json entry = Json::object({{"percent", percent}});
    add_estimate(entry, "score", "interval", odds.percentile(percent));
    percentiles.add(std::move(entry));
  }
  object.set("percentiles", std::move(percentiles));
  if (odds.solved_within.empty()) return object;
  Json reached = Json::array();
  for (std::size_t moves = 1; moves < odds.solved_within.size(); ++moves) {
    Json entry = Json::object({{"moves", moves}});
    add_estimate(entry, "chance", "interval", odds.chance_within(moves));
    reached.add(std::move(entry));
  }
  object.set("target_within", std::move(reached));
  return object;
}

}  // namespace

void add_playtest(Json& object, const Playtest& playtest) {
  object.set("games", playtest.games);
  Json policies = Json::array();
  for (const PolicyOdds& odds : playtest.policies) policies.add(policy_json(odds));
  object.set("policies", std::move(policies));
  if (playtest.stopped_by != Limit::none) object.set("stopped_by", name_of(playtest.stopped_by));
  object.set("stats", statistics_json(playtest.statistics));
}

}  // namespace parproof::workflow
