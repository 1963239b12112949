#include <fmt/core.h>

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/board.hpp"
#include "output/verdict.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

struct ReplayOptions {
  std::string level;
  std::vector<std::string> moves;
  ReadOptions reading;
};

void declare_replay(Syntax& syntax, ReplayOptions& options) {
  syntax.argument("LEVEL", "A level; FILE#3 for one of many; - for standard input", options.level);
  syntax.arguments("MOVE", "One move an argument", options.moves, Syntax::Kind::optional_arguments);
  declare_reading(syntax, options.reading);
}

/// Plays up to the first illegal move, and tells what happens as it goes or as JSON at the end.
class Replay {
 public:
  Replay(const workflow::LoadedLevel& loaded, bool json, Console& console)
      : loaded_(loaded), json_(json), console_(console), game_(loaded.level.start()) {}

  ExitCode run(const std::vector<std::string>& moves) {
    if (!json_) {
      console_.write(loaded_.name, Style::bold);
      console_.line(fmt::format("  {}: {}", loaded_.adapter->info().name, loaded_.level.rules));
      draw_board(console_, game_->picture());
    }
    ExitCode code = ExitCode::success;
    Json illegal;
    try {
      for (const std::string& move : moves) play(move);
    } catch (const IllegalMove& error) {
      const bool unreadable = dynamic_cast<const UnreadableMove*>(&error) != nullptr;
      code = unreadable ? ExitCode::bad_input : ExitCode::negative;
      illegal = Json::object(
          {{"index", played_ + 1}, {"move", moves[played_]}, {"message", error.what()}});
      console_.complain(loaded_.name, fmt::format("move {}, {}, is illegal: {}", played_ + 1,
                                                  in_quotes(moves[played_]), error.what()));
    }
    finish(illegal);
    return code;
  }

 private:
  void play(const std::string& move) {
    const Step step = game_->play(move);
    ++played_;
    length_ += step.length;
    if (json_) {
      trace_.add(Json::object({{"move", step.move}, {"state", game_->state_text()}}));
      return;
    }
    console_.line(step_text(played_, step));
    draw_board(console_, game_->picture());
  }

  void finish(const Json& illegal) {
    const bool solved = game_->solved() && illegal.is_null();
    if (!json_) {
      console_.line(
          fmt::format("  {} after {}", solved ? "solved" : "not solved", counted(length_, "move")),
          solved ? Style::good : Style::warning);
      return;
    }
    Json object = level_json(loaded_);
    object.set("solved", solved);
    object.set("length", length_);
    object.set("state", game_->state_text());
    object.set("trace", std::move(trace_));
    if (!illegal.is_null()) object.set("illegal", illegal);
    console_.json(object);
  }

  const workflow::LoadedLevel& loaded_;
  bool json_;
  Console& console_;
  std::unique_ptr<Position> game_;
  std::size_t played_ = 0;
  int length_ = 0;
  Json trace_ = Json::array();
};

ExitCode run_replay(const ReplayOptions& options, Environment& environment) {
  const auto loaded = load_level(options.level, options.reading, environment);
  if (!loaded) return ExitCode::bad_input;
  return Replay(*loaded, options.reading.json, environment.console).run(options.moves);
}

}  // namespace

Command replay_command() {
  return with_options({"replay",
                       "Play moves and show each position",
                       {"replay examples/game/levels/pinwheel.txt R0 \"C1'\""}},
                      declare_replay, run_replay);
}

}  // namespace parproof::cli
