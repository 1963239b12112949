#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/board.hpp"
#include "output/verdict.hpp"
#include "parproof/detail/total_cost.hpp"

namespace parproof::cli {
namespace {

using workflow::Json;

struct ReplayOptions {
  std::string level;
  std::vector<std::string> moves;
  ReadOptions reading;
};

void declare_replay(Syntax& syntax, ReplayOptions& options) {
  declare_level(syntax, options.level, options.reading);
  syntax.arguments("MOVE", "One move an argument", options.moves, Syntax::Kind::optional_arguments);
}

/// Each as `row,column`.
std::vector<std::string> cells_of(const Match& group, const Round& round) {
  const int columns = round.before.picture.columns;
  std::vector<std::string> cells;
  cells.reserve(group.tiles.size());
  for (const int tile : group.tiles)
    cells.push_back(fmt::format("{},{}", tile / columns, tile % columns));
  return cells;
}

void add_round(Json& object, const Round& round) {
  Json groups = Json::array();
  int points = 0;
  for (const Match& group : round.groups) {
    groups.add(Json::object(
        {{"label", group.label}, {"cells", cells_of(group, round)}, {"score", group.points}}));
    points += group.points;
  }
  object.set("before", round.before.state);
  object.set("after", round.after.state);
  object.set("groups", std::move(groups));
  object.set("score", points);
}

/// For each row and cell, the names of what it holds.
Json objects_json(const Picture& picture) {
  Json rows = Json::array();
  for (std::span rest(picture.objects); !rest.empty(); rest = rest.subspan(picture.columns)) {
    Json row = Json::array();
    for (const std::vector<std::string>& names : rest.first(picture.columns)) row.add(names);
    rows.add(std::move(row));
  }
  return rows;
}

void print_rounds(Console& console, const std::vector<Round>& rounds) {
  for (std::size_t index = 0; index < rounds.size(); ++index) {
    const Round& round = rounds[index];
    console.line(fmt::format("    round {}", index + 1), Style::bold);
    draw_board(console, round.before.picture);
    for (const Match& group : round.groups) {
      console.line(fmt::format("      {} at {}: {}", group.label,
                               fmt::join(cells_of(group, round), " "),
                               counted(group.points, "point")));
    }
    draw_board(console, round.after.picture);
  }
  if (!rounds.empty()) console.line("    at rest", Style::bold);
}

/// Plays up to the first illegal move, and tells what happens as it goes or as JSON at the end.
class Replay {
 public:
  Replay(const workflow::LoadedLevel& loaded, bool json, Console& console)
      : loaded_(loaded), json_(json), console_(console), game_(loaded.level.start()) {
    if (loaded.adapter->info().abilities.has(Ability::scored)) score_ = 0;
  }

  ExitCode run(const std::vector<std::string>& moves) {
    if (!json_) {
      print_heading(console_, loaded_);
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
    cost_ = detail::checked(
        detail::sum_of(cost_, {step.cost.value_or(step.length), step.second_cost.value_or(0)}));
    has_second_cost_ = step.second_cost.has_value();
    if (step.points) score_ = score_.value_or(0) + *step.points;
    if (json_) {
      record(step);
      return;
    }
    console_.line(step_text(played_, step));
    if (step.rounds) print_rounds(console_, *step.rounds);
    draw_board(console_, game_->picture());
  }

  /// Where moves unfold in rounds, those make up the trace, and the moves have a list of their own.
  void record(const Step& step) {
    Json turn = Json::object({{"move", step.move}, {"state", game_->state_text()}});
    if (step.points) turn.set("score", *step.points);
    if (!step.rounds) {
      trace_.add(std::move(turn));
      return;
    }
    turn.set("rounds", step.rounds->size());
    turns_.add(std::move(turn));
    for (const Round& round : *step.rounds) {
      Json object = Json::object({{"turn", played_}, {"move", step.move}});
      add_round(object, round);
      trace_.add(std::move(object));
    }
  }

  void finish(const Json& illegal) {
    const auto second_cost =
        has_second_cost_ ? std::optional(detail::second_of(cost_)) : std::nullopt;
    const bool solved = game_->solved() && illegal.is_null();
    if (!json_) {
      console_.line(fmt::format("  {} after {}{}", solved ? "solved" : "not solved",
                                solution_text(loaded_.level.objective, length_,
                                              detail::first_of(cost_), second_cost),
                                score_ ? ", with " + counted(*score_, "point") : ""),
                    solved ? Style::good : Style::warning);
      return;
    }
    Json object = level_json(loaded_);
    object.set("solved", solved);
    object.set("length", length_);
    if (aims_at_goal(loaded_.level.objective)) object.set("cost", detail::first_of(cost_));
    if (second_cost) object.set("second_cost", second_cost);
    object.set("state", game_->state_text());
    if (const Picture picture = game_->picture(); !picture.objects.empty())
      object.set("objects", objects_json(picture));
    if (score_) object.set("score", *score_);
    if (!turns_.items().empty()) object.set("turns", std::move(turns_));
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
  detail::TotalCost cost_ = 0;
  bool has_second_cost_ = false;
  std::optional<std::int64_t> score_;
  Json turns_ = Json::array();
  Json trace_ = Json::array();
};

ExitCode run_replay(const ReplayOptions& options, Environment& environment) {
  const auto loaded = load_level(options.level, options.reading, environment);
  if (!loaded) return ExitCode::bad_input;
  std::vector<std::string> moves;
  for (const std::string& word : options.moves)
    std::ranges::move(loaded->adapter->moves_in(word), std::back_inserter(moves));
  return Replay(*loaded, options.reading.json, environment.console).run(moves);
}

}  // namespace

Command replay_command() {
  return with_options({"replay",
                       "Play moves and show each position",
                       {"replay examples/game/levels/pinwheel.txt R0 \"C1'\""}},
                      declare_replay, run_replay);
}

}  // namespace parproof::cli
