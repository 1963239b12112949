#pragma once

#include <span>
#include <vector>

#include "command.hpp"

namespace parproof::cli {

/// Also takes over the signals that interrupt a search.
Environment make_environment();

/// Runs the command that the arguments name, and reports what goes wrong.
ExitCode run_program(std::vector<Command> commands, std::span<char* const> arguments,
                     Environment& environment);

}  // namespace parproof::cli
