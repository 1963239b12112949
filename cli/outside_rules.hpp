#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"

namespace parproof::cli {

/// What decides whether a run uses a game's own program as its rules.
struct RulesOptions {
  std::string command;
  bool allowed = false;
  std::optional<std::chrono::duration<double>> timeout;
  // Overheard from the command's own parameters.
  std::optional<std::chrono::duration<double>> time_limit;
  std::vector<std::string> paths;
  bool names_puzzle = false;
};

/// Call it after the command's own parameters are declared.
void declare_rules(Syntax& syntax, RulesOptions& options);

/// Makes the rules that the user or a game file names, if any, the only adapter.
void adopt_rules(const RulesOptions& options, Environment& environment);

}  // namespace parproof::cli
