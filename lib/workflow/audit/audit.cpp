#include "audit/audit.hpp"

#include <algorithm>
#include <cmath>

#include "audit/best_play.hpp"
#include "core/search_bounds.hpp"
#include "core/validation.hpp"

namespace parproof::workflow {
namespace {

/// Throws `InputError`.
LoadedLevel edited_level(const Outcome& outcome, const LevelEdit& edit) {
  const LoadedLevel& model = outcome.loaded;
  LoadedLevel loaded{.name = model.name,
                     .file = model.file,
                     .adapter = model.adapter,
                     .text = std::make_shared<const Text>(edit.level_text()),
                     .settings = model.settings};
  loaded.level = loaded.adapter->read(*loaded.text, loaded.settings).at(0);
  if (loaded.level.error) throw InputError(*loaded.level.error);
  loaded.old_solution = outcome.result.moves;
  return loaded;
}

std::vector<RecordedSolution> recorded_solutions(const Outcome& outcome, const BestPlay* best) {
  const Result<std::string>& result = outcome.result;
  std::vector<RecordedSolution> all;
  for (const Note& note : outcome.loaded.level.notes) {
    const detail::Replay replay = detail::replay_moves(*outcome.start, note.moves);
    if (!note.claims_to_solve && !replay.fault.empty()) continue;
    RecordedSolution& recorded = all.emplace_back(RecordedSolution{
        note.line, replay.fault.empty() ? replay.length : static_cast<int>(note.moves.size()),
        replay.fault});
    const bool is_beaten =
        result.cost &&
        replay.cost > detail::total_of({*result.cost, result.second_cost.value_or(
                                                          detail::second_of(replay.cost))});
    if (!replay.fault.empty() || is_beaten || result.status == Status::optimal)
      recorded.is_optimal = replay.fault.empty() && !is_beaten;
    if (best != nullptr && replay.fault.empty() && is_beaten) best->find_departure(note, recorded);
  }
  return all;
}

/// All that needs the positions on the best solutions. They get half of the time that is left.
void study_best_play(const Outcome& outcome, Options limits, Audit& audit) {
  limits = outcome.limits_left(std::move(limits));
  if (limits.time_limit && !audit.edits.empty()) *limits.time_limit /= 2;
  const std::unique_ptr<BestSolutions> solutions = BestSolutions::of(outcome, limits);
  std::optional<BestPlay> best;
  if (solutions) best.emplace(*solutions);
  audit.recorded = recorded_solutions(outcome, best ? &*best : nullptr);
  const bool is_unsolvable = outcome.result.status == Status::unsolvable;
  if (is_unsolvable) audit.optimal_solutions = audit.distinct_solutions = "0";
  if (solutions) audit.optimal_solutions = solutions->analysis.optimal_solution_count();
  for (EditEffect& effect : audit.edits) {
    if (effect.edit.kind != LevelEdit::Kind::rule || effect.edit.adds) continue;
    if (is_unsolvable) effect.is_used = false;
    if (!best) continue;
    try {
      detail::limit_met_by([&] {
        effect.is_used = !best->plays_alike(*edited_level(outcome, effect.edit).level.start());
      });
    } catch (const InputError& error) {
      effect.error = error.what();
    }
  }
  if (best) detail::limit_met_by([&] { audit.distinct_solutions = best->count_distinct(); });
}

void solve_edit(const Outcome& outcome, const SolverOptions& options, EditEffect& effect) {
  try {
    Outcome edited = LevelSolver(options).solve(edited_level(outcome, effect.edit));
    if (edited.loaded.level.error) throw InputError(*edited.loaded.level.error);
    effect.result = std::move(edited.result);
  } catch (const InputError& error) {
    effect.error = error.what();
    return;
  }
  const Result<std::string>& before = outcome.result;
  const Result<std::string>& after = effect.result;
  effect.opens_a_way =
      after.cost && (before.status == Status::unsolvable || *after.cost < before.lower_bound);
  if (!before.cost || !after.cost) return;
  effect.least_gain = after.lower_bound - *before.cost;
  effect.most_gain = *after.cost - before.lower_bound;
}

/// Each open edit gets its share of the time that is left, and another turn if the others leave it
/// much more. Shares are powers of two, so that the cache knows them again.
void solve_edits(const Outcome& outcome, SolverOptions options, std::vector<EditEffect>& edits) {
  constexpr double least_seconds = 1.0 / 64;
  const Options limits = options.search;
  std::vector<double> given(edits.size());
  for (bool has_tried = true; std::exchange(has_tried, false);) {
    const auto wants_time = [&](std::size_t place) {
      return given[place] == 0 ||
             (edits[place].is_open() && edits[place].result.stopped_by == Limit::time);
    };
    double waiting = 0;
    for (std::size_t place = 0; place < edits.size(); ++place) waiting += wants_time(place) ? 1 : 0;
    for (std::size_t place = 0; place < edits.size(); ++place) {
      if (!wants_time(place)) continue;
      if (limits.interrupt != nullptr && *limits.interrupt) return;
      double share = 1;
      if (const auto left = outcome.limits_left(limits).time_limit) {
        if (left->count() < least_seconds) return;
        share = std::exp2(std::floor(std::log2(std::max(least_seconds, left->count() / waiting))));
        options.search.time_limit = std::chrono::duration<double>(share);
      }
      --waiting;
      if (share <= given[place]) continue;
      given[place] = share;
      has_tried = true;
      solve_edit(outcome, options, edits[place]);
    }
  }
}

/// Results are held outside the memory limit, so their number is bounded.
void choose_edits(const LoadedLevel& loaded, bool with_additions, Audit& audit) {
  constexpr std::size_t most_edits = 20'000;
  std::vector<LevelEdit> edits = loaded.adapter->edits(*loaded.text, loaded.level, loaded.settings);
  audit.edits.reserve(std::min(most_edits, edits.size()));
  for (const bool adds : {false, true}) {
    for (LevelEdit& edit : edits) {
      if (edit.adds != adds || (adds && !with_additions)) continue;
      if (audit.edits.size() < most_edits) {
        audit.edits.push_back({std::move(edit)});
      } else {
        ++audit.left_out;
      }
    }
  }
}

Json recorded_json(const RecordedSolution& recorded) {
  Json object = Json::object({{"line", recorded.line},
                              {"length", recorded.length},
                              {"solves", recorded.fault.empty()},
                              {"optimal", recorded.is_optimal}});
  if (!recorded.leaves_at) return object;
  object.set("leaves_at", recorded.leaves_at);
  object.set("move", recorded.move);
  object.set("instead", recorded.instead);
  return object;
}

}  // namespace

bool EditEffect::is_open() const {
  return error.empty() && (result.status == Status::unknown || result.status == Status::bounded);
}

std::vector<const EditEffect*> Audit::hardest(std::size_t most) const {
  std::vector<const EditEffect*> harder;
  for (const EditEffect& effect : edits) {
    if (effect.least_gain > 0) harder.push_back(&effect);
  }
  std::ranges::stable_sort(harder, std::greater(),
                           [](auto* effect) { return *effect->least_gain; });
  harder.resize(std::min(most, harder.size()));
  return harder;
}

Audit audit_level(const Outcome& outcome, const SolverOptions& options, bool with_additions) {
  const LoadedLevel& loaded = outcome.loaded;
  Audit audit;
  choose_edits(loaded, with_additions, audit);
  if (aims_at_goal(loaded.level.objective)) {
    study_best_play(outcome, options.search, audit);
    audit.is_complete = audit.distinct_solutions.has_value();
  } else {
    audit.is_complete = outcome.result.stopped_by == Limit::none;
  }
  solve_edits(outcome, options, audit.edits);
  audit.is_complete = audit.is_complete && audit.left_out == 0 &&
                      std::ranges::none_of(audit.edits, &EditEffect::is_open);
  return audit;
}

Json effect_json(const EditEffect& effect) {
  const Result<std::string>& result = effect.result;
  const bool is_rule = effect.edit.kind == LevelEdit::Kind::rule;
  Json object = Json::object({{"edit", effect.edit.description},
                              {"kind", is_rule ? "rule" : "piece"},
                              {"status", effect.error.empty() ? name_of(result.status) : "invalid"},
                              {"length", result.has_solution() ? Json(result.length()) : Json()}});
  if (!effect.error.empty()) object.set("error", effect.error);
  if (result.cost) object.set("cost", result.cost);
  if (result.second_cost) object.set("second_cost", result.second_cost);
  if (result.score) object.set("score", result.score);
  if (effect.is_open()) object.set("lower_bound", result.lower_bound);
  if (effect.least_gain && effect.least_gain == effect.most_gain)
    object.set("change", effect.least_gain);
  if (result.has_solution()) object.set("moves", result.moves);
  if (is_rule && !effect.edit.adds) object.set("used", effect.is_used);
  return object;
}

void add_audit(Json& object, const Audit& audit) {
  const auto count = [](const auto& digits) { return digits ? count_json(*digits) : Json(); };
  if (object["length"].is_null()) object.set("length", Json());
  object.set("optimal_solutions", count(audit.optimal_solutions));
  object.set("distinct_solutions", count(audit.distinct_solutions));
  Json recorded = Json::array();
  for (const RecordedSolution& each : audit.recorded) recorded.add(recorded_json(each));
  object.set("recorded", std::move(recorded));
  Json edits = Json::array();
  for (const EditEffect& effect : audit.edits) {
    if (!effect.edit.adds) edits.add(effect_json(effect));
  }
  object.set("edits", std::move(edits));
  if (audit.left_out != 0) object.set("edits_left_out", audit.left_out);
  object.set("complete", audit.is_complete);
}

}  // namespace parproof::workflow
