#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "formats/result_json.hpp"
#include "level_run.hpp"
#include "output/board.hpp"
#include "output/verdict.hpp"

namespace parproof::cli {
namespace {

struct SolveOptions {
  std::vector<std::string> paths;
  ReadOptions reading;
  SearchOptions search;
  std::string after;
  std::vector<std::string> forbidden;
  bool show = false;
};

void declare_solve(Syntax& syntax, SolveOptions& options) {
  declare_paths(syntax, options.paths, options.reading);
  declare_search(syntax, options.search, options.reading);
  declare_disk(syntax, options.search.search.disk);
  declare_cross_check(syntax, options.search.search);
  syntax.option("--after", "MOVES", "Start from the position after these moves, separated by ;",
                options.after);
  syntax.repeated_option("--forbid", "MOVE", "Solve without this move; * matches any text",
                         options.forbidden);
  syntax.option("--top", "K", "List the K best first moves", [&](const std::string& text) {
    options.search.search.top = parse_number(text, 1, 1'000'000);
  });
  syntax.flag("--show", "Draw the board after each move", options.show);
}

void print_top(Console& console, const std::vector<Candidate<std::string>>& top) {
  if (top.empty() || top.front().moves.empty()) return;
  console.line(top.front().status == Status::estimate
                   ? "  The best first moves, each followed by greedy play:"
                   : "  The best first moves:");
  for (std::size_t index = 0; index < top.size(); ++index) {
    console.line(fmt::format("  {:>3}. {}: {}", index + 1, candidate_text(top[index]),
                             moves_text(top[index].moves)));
  }
}

/// On one line, unless they are drawn or need words.
void print_moves(Console& console, const workflow::Outcome& outcome, bool show) {
  const std::vector<std::string>& moves = outcome.result.moves;
  const std::unique_ptr<Position> game = outcome.start->clone();
  if (show) draw_board(console, game->picture());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Step step = game->play(moves[index]);
    if (!show && index == 0 && step.description.empty()) {
      // Where the notation needs no gaps, that is how its players write a solution.
      const std::string joined = fmt::format("{}", fmt::join(moves, ""));
      console.line(
          "  " + (outcome.loaded.adapter->moves_in(joined) == moves ? joined : moves_text(moves)));
      return;
    }
    console.line(step_text(index + 1, step));
    if (show) draw_board(console, game->picture());
  }
}

void print_outcome(Console& console, const workflow::Outcome& outcome,
                   const SolveOptions& options) {
  if (options.reading.json) {
    console.json(outcome_json(outcome));
    return;
  }
  print_heading(console, outcome.loaded);
  console.line("  " + verdict_text(outcome.result), style_of(outcome.result.status));
  // The names that a picture's colours were given can only be learnt from the board.
  if (outcome.loaded.transcript && !options.show) draw_board(console, outcome.start->picture());
  // Playing an estimate's move would show one of its many outcomes as if it were certain.
  if (outcome.result.status != Status::estimate) print_moves(console, outcome, options.show);
  print_top(console, outcome.result.top);
  if (!outcome.result.relies_on.empty())
    console.line(fmt::format("  relies on: {}", fmt::join(outcome.result.relies_on, ", ")),
                 Style::faint);
  if (const auto confirmed = outcome.result.cross_checked) {
    console.line(*confirmed
                     ? "  cross-checked: plain search agrees"
                     : "  not cross-checked: plain search could not settle it within the limits",
                 *confirmed ? Style::good : Style::warning);
  }
  console.line("  " + statistics_text(outcome.result, outcome.cached), Style::faint);
}

ExitCode exit_code_of(const Verdict& verdict, bool proof_wanted) {
  if (verdict.status == Status::unsolvable) return ExitCode::negative;
  if (verdict.status == Status::estimate) return ExitCode::success;
  // An optimum can be proved, and a limit still stop the ranking of first moves.
  const bool answered = proof_wanted
                            ? verdict.status == Status::optimal && verdict.stopped_by == Limit::none
                            : verdict.has_solution();
  return answered ? ExitCode::success : ExitCode::limit;
}

ExitCode run_solve(const SolveOptions& options, Environment& environment) {
  Console& console = environment.console;
  workflow::SolverOptions solver = solver_options(options.search, options.reading, environment);
  solver.after = options.after;
  solver.forbidden = options.forbidden;
  const bool proof_wanted = workflow::asks_for_proof(solver.search);

  LevelRun run(options.paths, options.reading, environment);
  ExitCode code = run.packs_are_sound() ? ExitCode::success : ExitCode::bad_input;
  run.solve(std::move(solver), {.finish = [&](workflow::Outcome& outcome) {
              if (outcome.loaded.level.error) {
                report_invalid(outcome.loaded, options.reading, console);
                code = worse(code, ExitCode::bad_input);
              } else {
                print_outcome(console, outcome, options);
                code = worse(code, exit_code_of(outcome.result, proof_wanted));
              }
              console.flush();
            }});
  if (const std::size_t skipped = run.inputs().skipped.size();
      skipped != 0 && !options.reading.json) {
    console.line(fmt::format("{} skipped", counted(static_cast<long long>(skipped), "other file")),
                 Style::faint);
  }
  return code;
}

}  // namespace

Command solve_command() {
  return with_options({"solve",
                       "Find the best solution of each level",
                       {"solve examples/game/levels/pinwheel.txt --show",
                        "solve examples/game --json --time-limit 10s",
                        "solve examples/game/levels/pinwheel.txt --after \"R0; C1'\""}},
                      declare_solve, run_solve);
}

}  // namespace parproof::cli
