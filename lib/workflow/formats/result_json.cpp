#include "formats/result_json.hpp"

#include "solving/level_solver.hpp"

namespace parproof::workflow {
namespace {

template <class Enumeration>
std::optional<Enumeration> named(const Json& name, Enumeration last) {
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    if (name_of(static_cast<Enumeration>(value)) == name.text())
      return static_cast<Enumeration>(value);
  }
  return std::nullopt;
}

void add_estimates(Json& object, const Candidate<std::string>& candidate) {
  if (candidate.expected_score)
    add_estimate(object, "score", "interval", *candidate.expected_score);
  if (candidate.chance) add_estimate(object, "chance", "chance_interval", *candidate.chance);
}

void add_costs(Json& object, const auto& solution) {
  if (solution.cost) object.set("cost", *solution.cost);
  if (solution.second_cost) object.set("second_cost", *solution.second_cost);
}

std::optional<int> cost_from_json(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(static_cast<int>(value.integer()));
}

Json candidate_json(const Candidate<std::string>& candidate) {
  Json object = Json::object({{"move", candidate.moves.empty() ? Json() : candidate.moves.front()},
                              {"status", name_of(candidate.status)}});
  if (candidate.status != Status::estimate) object.set("length", candidate.moves.size());
  add_costs(object, candidate);
  if (candidate.score) object.set("score", *candidate.score);
  add_estimates(object, candidate);
  object.set("moves", candidate.moves);
  return object;
}

std::optional<Estimate> estimate_from_json(const Json& value, const Json& interval) {
  if (interval.items().size() != 2) return std::nullopt;
  return Estimate{value.number(), interval.items()[0].number(), interval.items()[1].number()};
}

std::optional<std::int64_t> exact_score_from_json(const Json& object) {
  if (object["score"].is_null() || !object["interval"].is_null()) return std::nullopt;
  return object["score"].integer();
}

Candidate<std::string> candidate_from_json(const Json& object) {
  return {object["moves"].texts(),
          named(object["status"], Status::estimate).value_or(Status::unknown),
          exact_score_from_json(object),
          estimate_from_json(object["score"], object["interval"]),
          estimate_from_json(object["chance"], object["chance_interval"]),
          cost_from_json(object["cost"]),
          cost_from_json(object["second_cost"])};
}

}  // namespace

Json level_json(const LoadedLevel& loaded) {
  Json object = Json::object({{"level", loaded.name}, {"puzzle", Json()}});
  if (loaded.adapter != nullptr) object.set("puzzle", loaded.adapter->info().name);
  if (!loaded.level.id.empty()) object.set("id", loaded.level.id);
  if (!loaded.settings.options.empty()) {
    Json options = Json::object();
    for (const auto& [key, value] : loaded.settings.options) options.set(key, value);
    object.set("options", std::move(options));
  }
  if (!loaded.level.rules.empty()) object.set("rules", loaded.level.rules);
  if (!loaded.forbidden.empty()) object.set("forbidden", loaded.forbidden);
  Json warnings = Json::array();
  for (const Remark& remark : loaded.level.remarks) {
    if (remark.code == "ambiguous" || remark.code == "idle-pattern") warnings.add(remark.message);
  }
  if (!warnings.items().empty()) object.set("warnings", std::move(warnings));
  if (loaded.transcript) {
    Json unsure = Json::array();
    for (const Remark& doubt : loaded.transcript->doubts)
      unsure.add(
          Json::object({{"cell", doubt.cell}, {"line", doubt.line}, {"message", doubt.message}}));
    object.set("unsure", std::move(unsure));
  }
  if (const auto& error = loaded.level.error) {
    object.set("status", "invalid");
    object.set("error", Json::object({{"message", error->what()}, {"line", error->line()}}));
  }
  return object;
}

Json statistics_json(const Statistics& statistics) {
  Json object = Json::object({{"expanded", statistics.expanded},
                              {"generated", statistics.generated},
                              {"stored", statistics.stored},
                              {"seconds", statistics.seconds},
                              {"peak_bytes", statistics.peak_bytes},
                              {"setup_seconds", statistics.setup_seconds}});
  if (statistics.generated_onward) object.set("generated_onward", *statistics.generated_onward);
  if (statistics.start_bound) object.set("start_bound", *statistics.start_bound);
  Json counters = Json::object();
  for (const auto& [name, count] : statistics.counters) counters.set(name, count);
  if (!statistics.counters.empty()) object.set("counters", std::move(counters));
  return object;
}

void add_estimate(Json& object, std::string_view name, std::string_view interval_name,
                  const Estimate& estimate) {
  object.set(name, estimate.value);
  object.set(interval_name, std::vector{estimate.low, estimate.high});
}

void add_result(Json& object, const Result<std::string>& result) {
  object.set("status", name_of(result.status));
  object.set("objective", name_of(result.objective));
  if (result.has_solution()) object.set("length", result.length());
  add_costs(object, result);
  if (result.status != Status::unsolvable && aims_at_goal(result.objective)) {
    object.set("lower_bound", result.lower_bound);
  }
  if (result.score) object.set("score", *result.score);
  if (result.status == Status::estimate) {
    add_estimates(object, result.top.front());
    object.set("samples", result.samples);
  }
  if (result.has_solution() || result.status == Status::estimate) object.set("moves", result.moves);
  if (!result.top.empty()) {
    Json top = Json::array();
    for (const auto& candidate : result.top) top.add(candidate_json(candidate));
    object.set("top", std::move(top));
  }
  if (!result.reason.empty()) object.set("reason", result.reason);
  if (result.stopped_by != Limit::none) object.set("stopped_by", name_of(result.stopped_by));
  object.set("relies_on", result.relies_on);
  if (result.cross_checked) object.set("cross_checked", *result.cross_checked);
  object.set("algorithm", result.algorithm);
  object.set("stats", statistics_json(result.statistics));
}

Json outcome_json(const Outcome& outcome) {
  Json object = level_json(outcome.loaded);
  if (outcome.loaded.level.error) return object;
  add_result(object, outcome.result);
  object.set("cached", outcome.cached);
  return object;
}

std::optional<Result<std::string>> result_from_json(const Json& object) {
  const auto status = named(object["status"], Status::estimate);
  const auto objective = named(object["objective"], Objective::least_cost);
  if (!status || !objective) return std::nullopt;
  Result<std::string> result;
  result.status = *status;
  result.objective = *objective;
  result.lower_bound = static_cast<int>(object["lower_bound"].integer());
  result.moves = object["moves"].texts();
  result.cost = cost_from_json(object["cost"]);
  result.second_cost = cost_from_json(object["second_cost"]);
  result.score = exact_score_from_json(object);
  result.samples = static_cast<std::uint64_t>(object["samples"].integer());
  for (const Json& item : object["top"].items()) result.top.push_back(candidate_from_json(item));
  if (result.status == Status::estimate && result.top.empty()) return std::nullopt;
  result.reason = object["reason"].text();
  result.relies_on = object["relies_on"].texts();
  result.stopped_by = named(object["stopped_by"], Limit::interrupt).value_or(Limit::none);
  result.algorithm = object["algorithm"].text();
  const auto count = [&](const char* name) {
    return static_cast<std::uint64_t>(object["stats"][name].integer());
  };
  result.statistics = {count("expanded"),   count("generated"),
                       count("stored"),     object["stats"]["seconds"].number(),
                       count("peak_bytes"), object["stats"]["setup_seconds"].number()};
  if (!object["stats"]["generated_onward"].is_null())
    result.statistics.generated_onward = count("generated_onward");
  result.statistics.start_bound = cost_from_json(object["stats"]["start_bound"]);
  const Json& counters = object["stats"]["counters"];
  for (const std::string& name : counters.names())
    result.statistics.counters[name] = counters[name].integer();
  return result;
}

}  // namespace parproof::workflow
