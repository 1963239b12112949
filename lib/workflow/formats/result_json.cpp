#include "formats/result_json.hpp"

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
  if (const auto& error = loaded.level.error) {
    object.set("status", "invalid");
    object.set("error", Json::object({{"message", error->what()}, {"line", error->line()}}));
  }
  return object;
}

Json statistics_json(const Statistics& statistics) {
  return Json::object({{"expanded", statistics.expanded},
                       {"generated", statistics.generated},
                       {"stored", statistics.stored},
                       {"seconds", statistics.seconds},
                       {"peak_bytes", statistics.peak_bytes}});
}

void add_result(Json& object, const Result<std::string>& result) {
  object.set("status", name_of(result.status));
  object.set("objective", name_of(result.objective));
  if (result.has_solution()) object.set("length", result.length());
  if (result.status != Status::unsolvable) object.set("lower_bound", result.lower_bound);
  if (result.has_solution()) object.set("moves", result.moves);
  if (!result.reason.empty()) object.set("reason", result.reason);
  if (result.stopped_by != Limit::none) object.set("stopped_by", name_of(result.stopped_by));
  object.set("algorithm", result.algorithm);
  object.set("stats", statistics_json(result.statistics));
}

std::optional<Result<std::string>> result_from_json(const Json& object) {
  const auto status = named(object["status"], Status::unknown);
  const auto objective = named(object["objective"], Objective::fewest_moves);
  if (!status || !objective) return std::nullopt;
  Result<std::string> result;
  result.status = *status;
  result.objective = *objective;
  result.lower_bound = static_cast<int>(object["lower_bound"].integer());
  result.moves = object["moves"].texts();
  result.reason = object["reason"].text();
  result.stopped_by = named(object["stopped_by"], Limit::interrupt).value_or(Limit::none);
  result.algorithm = object["algorithm"].text();
  const auto count = [&](const char* name) {
    return static_cast<std::uint64_t>(object["stats"][name].integer());
  };
  result.statistics = {count("expanded"), count("generated"), count("stored"),
                       object["stats"]["seconds"].number(), count("peak_bytes")};
  return result;
}

}  // namespace parproof::workflow
