#pragma once

#include <map>
#include <string>
#include <vector>

#include "parproof/options.hpp"
#include "parproof/race.hpp"

namespace parproof::workflow {

struct RaceRequest {
  double mean_turns = 0;
  /// For `Race::dealt`.
  std::map<std::string, int> features{};
};

struct NewRace {
  std::string text;
  double mean_turns = 0;
};

/// Different levels that always end, with an exact mean within 1% of the request. There are fewer
/// than `count` when a limit comes first, or when many tries in a row fail.
std::vector<NewRace> generate_races(const Race& model, const RaceRequest& request,
                                    std::size_t count, const Options& limits);

}  // namespace parproof::workflow
