#include "outside_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/adapter.hpp"
#include "game/game_file.hpp"
#include "parproof/detail/quantities.hpp"

namespace parproof::cli {

namespace {

/// By the game file's patterns, or else the rules' extensions, or else a folder called `levels`.
std::function<bool(const workflow::Path&)> level_test(const std::optional<rules::GameFile>& game,
                                                      const AdapterInfo& info) {
  if (game && !game->levels.empty())
    return [file = *game](const workflow::Path& path) { return file.lists(path); };
  return [&info](const workflow::Path& path) {
    if (path.filename() == workflow::game_file_name ||
        !workflow::folder_above(path, "packs").empty())
      return false;
    if (!info.extensions.empty())
      return std::ranges::count(info.extensions, workflow::extension_of(path)) != 0;
    return !path.filename().string().starts_with('.') &&
           !workflow::folder_above(path, "levels").empty();
  };
}

}  // namespace

void declare_rules(Syntax& syntax, RulesOptions& options) {
  for (const char* name : {"LEVEL", "PATH"}) {
    syntax.overhear(name, [&](const std::string& path) {
      if (path != "-") options.paths.push_back(path);
    });
  }
  syntax.overhear("--puzzle", [&](const std::string& /*name*/) { options.names_puzzle = true; });
  syntax.overhear("--time-limit", [&](const std::string& text) {
    options.time_limit = detail::parse_duration(text);
  });
  syntax.option("--rules", "COMMAND", "Let this program play the game; see docs/rules.md",
                options.command);
  syntax.flag("--allow-rules", "Run the command that a game's parproof.json names",
              options.allowed);
  syntax.option("--rules-timeout", "TIME",
                "For one reply of the rules (default: 20s, or a shorter time limit)",
                [&](const std::string& text) {
                  options.timeout =
                      detail::parse_duration(text).value_or(std::chrono::duration<double>::max());
                });
}

void adopt_rules(const RulesOptions& options, Environment& environment) {
  rules::Launch launch{.command = options.command, .interrupt = &environment.interrupt};
  std::optional<rules::GameFile> game;
  if (options.command.empty()) {
    if (!options.names_puzzle) game = rules::game_file_for(options.paths);
    if (!game) return;
    if (!options.allowed)
      throw UsageError(
          fmt::format("{} names the command {} as the rules; if you trust it, add --allow-rules",
                      game->path.string(), rules::quoted_briefly(game->command)));
    launch.command = game->command;
    launch.folder = game->path.parent_path();
  }
  // Even under a short limit, the program needs time to start.
  constexpr std::chrono::duration<double> least_patience(2);
  if (options.time_limit)
    launch.patience = std::clamp(*options.time_limit, least_patience, launch.patience);
  launch.patience = options.timeout.value_or(launch.patience);

  environment.adapters.clear();
  const AdapterInfo& info =
      environment.adapters.emplace_back(std::make_unique<rules::OutsideAdapter>(std::move(launch)))
          ->info();
  environment.outside = {.puzzle = std::string(info.name),
                         .is_level = level_test(game, info),
                         .game_file = game ? game->path : workflow::Path()};
}

}  // namespace parproof::cli
