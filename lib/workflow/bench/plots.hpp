#pragma once

#include "bench/runs.hpp"

namespace parproof::workflow {

/// One HTML file: the levels that each contender solves against time, and each against the first.
std::string plots_page(const std::vector<Standing>& standings,
                       const std::vector<std::string>& levels, const Json& environment);

}  // namespace parproof::workflow
