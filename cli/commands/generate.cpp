#include <fmt/format.h>

#include "commands/commands.hpp"
#include "formats/amount.hpp"
#include "generate/generator.hpp"
#include "generate/races.hpp"
#include "level_run.hpp"
#include "packs/revision.hpp"
#include "packs/stars.hpp"

namespace parproof::cli {
namespace {

using workflow::Path;

struct GenerateOptions {
  std::string level;
  ReadOptions reading;
  Options limits;
  workflow::LevelRequest request;
  workflow::RaceRequest race;
  bool has_length = false;
  std::string output;
  std::string pack;
};

void declare_generate(Syntax& syntax, GenerateOptions& options) {
  declare_level(syntax, options.level, options.reading);
  declare_limits(syntax, options.limits);
  syntax.option("--length", "N", "The optimum of the new levels, or 'hardest'",
                [&](const std::string& text) {
                  options.has_length = true;
                  if (!same_word(text, "hardest"))
                    options.request.length = parse_number(text, 1, 100'000);
                });
  syntax.option(
      "--mean-turns", "T", "For a game of pure chance: the mean length, within 1%",
      [&](const std::string& text) { options.race.mean_turns = parse_real(text, 1, 1e6); });
  for (const auto& adapter : built_in_adapters()) {
    for (const std::string_view kind : adapter->info().race_features) {
      syntax.option(fmt::format("--{}", kind), "N",
                    "With --mean-turns: how many (default: as in LEVEL)",
                    [&, kind](const std::string& text) {
                      options.race.features[std::string(kind)] = parse_number(text, 0, 1'000'000);
                    });
    }
  }
  syntax.option("--count", "K", "How many to write (default: 1)", [&](const std::string& text) {
    options.request.count = parse_number(text, 1, 1'000'000);
  });
  syntax.option("--output", "DIR", "The folder to write them to", options.output);
  syntax.flag("--unique", "Only levels with one optimal solution, but for moves that commute",
              options.request.unique);
  syntax.flag("--symmetric", "Only starts that look symmetric", options.request.symmetric);
  syntax.option("--pack", "NAME",
                "Also write or extend DIR/packs/NAME.txt; the levels go to DIR/levels",
                options.pack);
}

/// The next name that is free, so that nothing is ever written over.
Path free_path(const Path& folder, const workflow::LoadedLevel& model, double length, int& number) {
  const auto& extensions = model.adapter->info().extensions;
  // A picture's levels are written as text.
  std::string extension = model.transcript ? "" : Path(model.file).extension().string();
  // Under a name that is not the puzzle's own, a level might not be found in a folder.
  if (!extensions.empty() &&
      std::ranges::count(extensions, workflow::extension_of(model.file)) == 0)
    extension = extensions[0];
  if (extension.empty()) extension = ".txt";
  const std::string stem = model.file == "-" ? "level" : Path(model.file).stem().string();
  Path path;
  do {
    path = folder / fmt::format("{}_{}_{:02}{}", stem, length, ++number, extension);
  } while (std::filesystem::exists(path));
  return path;
}

void write_levels(const workflow::NewLevels& made, const workflow::LoadedLevel& model,
                  const GenerateOptions& options, Console& console) {
  Path folder = (Path(options.output) / "").parent_path();
  if (!options.pack.empty() && folder.filename() != "levels") folder /= "levels";
  const Path pack = options.pack.empty()
                        ? Path()
                        : folder.parent_path() / "packs" / (Path(options.pack).stem() += ".txt");
  workflow::PackShelf shelf;
  workflow::Revision revision(shelf, pack);
  Result<std::string> optimum;
  optimum.status = Status::optimal;
  optimum.cost = made.length;
  const workflow::Thresholds thresholds = *propose(optimum, {}, workflow::StarRule{});

  int number = 0;
  for (const std::string& text : made.levels) {
    const Path path = free_path(folder, model, made.length, number);
    workflow::Edit{path, "", text}.write();
    revision.list({.name = path.string(), .file = path.string()}, thresholds);
    if (options.reading.json) {
      workflow::Json object = workflow::Json::object({{"level", path.string()},
                                                      {"puzzle", model.adapter->info().name},
                                                      {"status", name_of(Status::optimal)},
                                                      {"cost", made.length}});
      if (model.level.objective == Objective::fewest_moves) object.set("length", made.length);
      console.json(object);
    } else {
      console.line(fmt::format("{}  optimal: {}", path.string(),
                               workflow::amount_text(model.level.objective, made.length)));
    }
  }
  for (const workflow::Edit& edit : revision.pack_edits()) {
    edit.write();
    if (!options.reading.json) console.line("Wrote " + edit.path.string());
  }
}

ExitCode write_races(const workflow::LoadedLevel& model, const GenerateOptions& options,
                     const Options& limits, Console& console) {
  if (options.has_length || options.request.unique || options.request.symmetric ||
      !options.pack.empty()) {
    throw UsageError(
        "a game of pure chance takes --mean-turns, and not --length, --unique, --symmetric or "
        "--pack");
  }
  const auto races = generate_races(*model.level.race, options.race, options.request.count, limits);
  int number = 0;
  for (const auto& [text, mean] : races) {
    const Path path = free_path(options.output, model, options.race.mean_turns, number);
    workflow::Edit{path, "", text}.write();
    if (options.reading.json) {
      console.json(workflow::Json::object(
          {{"level", path.string()}, {"puzzle", model.adapter->info().name}, {"mean", mean}}));
    } else {
      console.line(fmt::format("{}  mean: {:.4f} turns", path.string(), mean));
    }
  }
  if (races.size() == options.request.count) return ExitCode::success;
  console.complain(
      "parproof", fmt::format("found only {} of {}; try other numbers of jumps", races.size(),
                              counted(static_cast<long long>(options.request.count), "new level")));
  return ExitCode::limit;
}

ExitCode run_generate(const GenerateOptions& options, Environment& environment) {
  const bool has_mean = options.race.mean_turns != 0;
  if ((!options.has_length && !has_mean) || options.output.empty())
    throw UsageError("generate needs --length and --output, or --mean-turns and --output");
  const auto model = load_level(options.level, options.reading, environment);
  if (!model) return ExitCode::bad_input;
  require_goal(*model, "generate");
  const Options limits =
      options_for(*model, completed(options.limits, options.reading, environment));
  if (model->level.race) return write_races(*model, options, limits, environment.console);
  if (has_mean || !options.race.features.empty())
    throw UsageError("--mean-turns needs a game in which chance makes every move");
  const workflow::NewLevels made = generate_levels(*model, options.request, limits);
  Console& console = environment.console;
  write_levels(made, *model, options, console);

  if (!options.request.length && !made.exhaustive) {
    console.complain("parproof", "these are the hardest levels found; harder ones may exist");
  }
  if (made.levels.size() == options.request.count) return ExitCode::success;
  console.complain(
      "parproof",
      fmt::format("only {} of the {} asked for {}", made.levels.size(),
                  counted(static_cast<long long>(options.request.count), "new level"),
                  made.exhaustive ? "exist, up to symmetry" : "were found; more may exist"));
  return made.exhaustive ? ExitCode::negative : ExitCode::limit;
}

}  // namespace

Command generate_command() {
  return with_options(
      {"generate",
       "Write new levels with the same rules and a given optimum",
       {"generate examples/game/levels/stripes.txt --length 3 --count 2 --output new",
        "generate examples/game/levels/cogs.txt --length hardest --output new --pack hard"}},
      declare_generate, run_generate);
}

}  // namespace parproof::cli
