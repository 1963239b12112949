#include "game/game_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/json.hpp"
#include "input/catalogue.hpp"
#include "input_file.hpp"
#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::rules {

namespace {

using workflow::Json;
using workflow::Path;

/// Empty if there is none.
Path nearest_game_file(const std::string& name) {
  std::error_code error;
  for (Path folder = workflow::identity_of(name); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (std::filesystem::is_regular_file(folder / workflow::game_file_name, error))
      return folder / workflow::game_file_name;
  }
  return {};
}

GameFile read_game_file(const Path& path) {
  const std::optional<Json> json = Json::parse(workflow::read_bytes(path));
  if (!json) throw InputError(1, R"(this is not JSON, such as {"rules": "python3 rules.py"})");
  for (const std::string& name : json->names()) {
    if (name != "rules" && name != "levels")
      throw InputError(
          1, unknown_word("member", name, std::array<std::string_view, 2>{"rules", "levels"}));
  }
  GameFile game{path, (*json)["rules"].text(), (*json)["levels"].texts()};
  if (game.command.empty())
    throw InputError(1, R"("rules" must be the command that runs the rules)");
  if (const std::string& one = (*json)["levels"].text(); !one.empty()) game.levels = {one};
  return game;
}

}  // namespace

bool GameFile::lists(const Path& file) const {
  const Path inner = Path(workflow::identity_of(file)).lexically_relative(path.parent_path());
  return inner != workflow::game_file_name &&
         std::ranges::any_of(levels, [&](const std::string& pattern) {
           return detail::matches_glob(Path(pattern).lexically_normal().c_str(), inner.c_str(),
                                       detail::LetterCase::ignored);
         });
}

std::optional<GameFile> game_file_for(std::span<const std::string> paths) {
  if (paths.empty()) return std::nullopt;
  const Path path = nearest_game_file(paths[0]);
  for (const std::string& other : paths.subspan(1)) {
    if (nearest_game_file(other) != path)
      throw UsageError(
          fmt::format("{} and {} go by different rules; give each its own run", paths[0], other));
  }
  if (path.empty()) return std::nullopt;
  try {
    return read_game_file(path);
  } catch (const InputError& error) {
    throw UsageError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace parproof::rules
