#pragma once

#include <optional>
#include <string>

#include "formats/json.hpp"
#include "input/load.hpp"
#include "parproof/result.hpp"

// The fields that docs/command-line.md describes.

namespace parproof::workflow {

struct Outcome;

/// Names a level, its puzzle and its options; and its error, if it has one.
Json level_json(const LoadedLevel& loaded);

Json statistics_json(const Statistics& statistics);

/// Sets `name` to the value, and `interval_name` to the two ends of its interval.
void add_estimate(Json& object, std::string_view name, std::string_view interval_name,
                  const Estimate& estimate);

void add_result(Json& object, const Result<std::string>& result);

/// The object of `solve`.
Json outcome_json(const Outcome& outcome);

/// Reads what `add_result` wrote.
std::optional<Result<std::string>> result_from_json(const Json& object);

}  // namespace parproof::workflow
