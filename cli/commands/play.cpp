#include <fmt/format.h>

#include "commands/commands.hpp"
#include "keyboard.hpp"
#include "level_run.hpp"
#include "output/board.hpp"
#include "output/verdict.hpp"
#include "parproof/detail/total_cost.hpp"
#include "parproof/solve.hpp"

namespace parproof::cli {
namespace {

struct PlayOptions {
  std::string level;
  ReadOptions reading;
  Options limits;
};

void declare_play(Syntax& syntax, PlayOptions& options) {
  declare_level(syntax, options.level, options.reading);
  declare_limits(syntax, options.limits);
  syntax.idle({"--json"});
}

class Game {
 public:
  Game(const workflow::LoadedLevel& loaded, Options limits, Console& console)
      : loaded_(loaded), limits_(std::move(limits)), console_(console) {
    history_.push_back({loaded.level.start(), 0});
  }

  void run() {
    print_heading(console_, loaded_);
    help();
    draw_board(console_, now().picture());
    for (std::string line; !now().solved() && prompt(line) && obey(trim(line));) {
    }
    if (!*limits_.interrupt) compare_with_best();
  }

 private:
  struct Turn {
    std::unique_ptr<Position> position;
    int moves_made;
    std::int64_t score = 0;
    detail::TotalCost cost = 0;
    std::optional<Result<std::string>> best{};
  };

  [[nodiscard]] const Position& now() const { return *history_.back().position; }

  bool prompt(std::string& line) {
    console_.write("> ");
    console_.flush();
    const auto typed = read_line(loaded_.adapter->info().arrow_moves);
    line = typed.value_or("");
    if (typed && !*limits_.interrupt) return true;
    console_.line();
    return false;
  }

  void help() {
    if (!loaded_.adapter->info().arrow_moves.empty())
      console_.line("  The arrow keys move.", Style::faint);
    const std::vector<std::string> moves = now().moves();
    console_.line(fmt::format("  Type a move, such as {}, or: moves, undo, hint, quit.",
                              moves.empty() ? loaded_.adapter->info().example_move : moves.front()),
                  Style::faint);
  }

  /// Returns whether the game goes on.
  bool obey(std::string_view line) {
    if (same_word(line, "quit") || same_word(line, "exit")) return false;
    if (same_word(line, "help") || line == "?") {
      help();
    } else if (same_word(line, "moves")) {
      const std::vector<std::string> moves = now().moves();
      console_.line("  " + (moves.empty() ? "There is no legal move." : moves_text(moves)));
    } else if (same_word(line, "hint")) {
      hint();
    } else if (!same_word(line, "undo")) {
      play(line);
    } else if (history_.size() == 1) {
      console_.line("  There is nothing to undo.");
    } else {
      history_.pop_back();
      draw_board(console_, now().picture());
    }
    return true;
  }

  void play(std::string_view line) {
    for (const std::string& move : workflow::split_moves(line, *loaded_.adapter)) {
      if (now().solved()) return;
      if (now().moves().empty()) {
        console_.line("  No move is left: undo or quit.", Style::bad);
        return;
      }
      Turn turn{now().clone(), history_.back().moves_made, history_.back().score,
                history_.back().cost};
      try {
        const Step step = turn.position->play(move);
        turn.moves_made += step.length;
        turn.cost = detail::sum_of(turn.cost,
                                   {step.cost.value_or(step.length), step.second_cost.value_or(0)});
        turn.score += step.points.value_or(0);
        console_.line(step_text(turn.moves_made, step));
      } catch (const IllegalMove& illegal) {
        console_.line(fmt::format("  {} is illegal: {}", in_quotes(move), illegal.what()),
                      Style::bad);
        return;
      }
      history_.push_back(std::move(turn));
      draw_board(console_, now().picture());
      if (!now().solved() && now().moves().empty())
        console_.line("  No move is left: undo or quit.", Style::warning);
    }
  }

  const Result<std::string>& best_from(Turn& turn) {
    if (!turn.best) turn.best = solve(*turn.position, limits_);
    return *turn.best;
  }

  void hint() {
    const Result<std::string>& result = best_from(history_.back());
    console_.line(result.moves.empty()
                      ? "  " + verdict_text(result)
                      : fmt::format("  Try {} ({})", result.moves.front(), verdict_text(result)));
  }

  void compare_with_best() {
    const int made = history_.back().moves_made;
    console_.line(fmt::format("  {} {}.",
                              !now().solved()                         ? "Stopped after"
                              : aims_at_goal(loaded_.level.objective) ? "Solved in"
                                                                      : "Ended after",
                              counted(made, "move")),
                  now().solved() ? Style::good : Style::plain);
    const detail::TotalCost cost = history_.back().cost;
    if (loaded_.level.objective == Objective::least_cost)
      console_.line(fmt::format("  That cost {}.", detail::first_of(cost)));
    const Result<std::string>& best = best_from(history_.front());
    if (!aims_at_goal(best.objective)) {
      console_.line(fmt::format("  You scored {}. From the start, {}", history_.back().score,
                                verdict_text(best)));
    } else if (now().solved() &&
               cost == detail::total_of({best.lower_bound, best.status == Status::optimal
                                                               ? best.second_cost.value_or(0)
                                                               : 0})) {
      console_.line("  That is the optimum.", Style::good);
    } else if (now().solved() && best.status == Status::optimal) {
      console_.line(
          fmt::format("  The optimum is {}: {}",
                      solution_text(best.objective, best.length(), best.cost, best.second_cost),
                      moves_text(best.moves)));
    } else {
      console_.line("  From the start, " + verdict_text(best));
    }
  }

  const workflow::LoadedLevel& loaded_;
  Options limits_;
  Console& console_;
  std::vector<Turn> history_;
};

ExitCode run_play(const PlayOptions& options, Environment& environment) {
  if (options.level == "-")
    throw UsageError("play reads moves from standard input, so name a file");
  if (options.reading.json) throw UsageError("play has no JSON form; use replay --json");
  const auto loaded = load_level(options.level, options.reading, environment);
  if (!loaded) return ExitCode::bad_input;
  const Options limits =
      options_for(*loaded, completed(options.limits, options.reading, environment));
  Game(*loaded, limits, environment.console).run();
  return ExitCode::success;
}

}  // namespace

Command play_command() {
  return with_options({"play",
                       "Try a level in the terminal, with undo and hints",
                       {"play examples/game/levels/cogs.txt"}},
                      declare_play, run_play);
}

}  // namespace parproof::cli
