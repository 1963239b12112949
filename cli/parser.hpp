#pragma once

#include <span>

#include "command.hpp"

namespace parproof::cli {

/// Fills in the options of the command that the arguments name, and returns it; or prints help or
/// the version, and returns null. Throws `UsageError`.
const Command* parse_arguments(std::span<const Command> commands, std::span<char* const> arguments,
                               Console& console);

}  // namespace parproof::cli
