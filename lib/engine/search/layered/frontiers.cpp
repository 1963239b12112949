#include "search/layered/frontiers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parproof::detail {

Frontiers::Frontiers(SearchBounds& bounds, const LayeredSettings& settings,
                     CanonicalForm& canonical)
    : bounds_(bounds),
      canonical_(canonical),
      context_(bounds.context()),
      reflected_(settings.from_both_ends && canonical.reflects()),
      skips_deadlocks_(settings.skips_deadlocks),
      storage_(canonical, {settings.from_both_ends ? "both ends" : "one end", settings.may_spread},
               context_) {
  const Space& space = bounds.space();
  if (settings.from_both_ends) basis_.insert("reversible");
  if (settings.from_both_ends && space.abilities().has(Ability::undoable))
    basis_.insert("undoable");
  if (reflected_ || canonical.merges()) basis_.insert("symmetric");
  if (skips_deadlocks_) basis_.insert("deadlocks");

  const auto add = [&](Direction direction, Keys ends) {
    frontiers_.emplace_back(direction, ends, storage_.open(direction), canonical, context_);
  };
  add(Direction::forward, space.start());
  if (settings.from_both_ends && !reflected_) add(Direction::backward, space.goals());

  // Learns again what an earlier run had proved. A reflected layer is stored before it is met with
  // its own image.
  const Frontier& first = frontiers_.front();
  const int length = length_at(first, 0);
  if (length == 0) return;
  bounds.raise_lower_bound(reflected_ ? length : length + 1, basis_);
  if (reflected_ && first.newest_size() != 0) look_for_meeting(first, 0);
}

Frontier& Frontiers::smallest() {
  return *std::ranges::min_element(frontiers_, {}, &Frontier::newest_size);
}

const Frontier* Frontiers::opposite_of(const Frontier& frontier) const {
  if (reflected_) return &frontier;
  return frontiers_.size() == 1 ? nullptr
                                : &frontiers_[frontier.direction() == Direction::forward ? 1 : 0];
}

int Frontiers::length_at(const Frontier& frontier, std::size_t moves) const {
  const Frontier* other = opposite_of(frontier);
  return static_cast<int>(frontier.depth() + moves + (other != nullptr ? other->depth() : 0));
}

bool Frontiers::passes_over(int length) {
  // Plain forward search looks for itself, so that its proof rests on nothing.
  if (length >= bounds_.lower_bound() || (basis_.empty() && !bounds_.basis().empty())) return false;
  basis_.insert(bounds_.basis().begin(), bounds_.basis().end());
  return true;
}

bool Frontiers::look_for_meeting(const Frontier& frontier, std::size_t moves) {
  const int length = length_at(frontier, moves);
  if (passes_over(length)) return false;
  prepare_to_meet(frontier, moves);
  const auto visit = [&](unsigned worker, Keys keys) {
    return find_meeting(frontier, worker, keys);
  };
  conclude(frontier, length, sweep_for_meeting(frontier, {moves, reflected_, true, visit}));
  return true;
}

void Frontiers::meet_and_fill(Frontier& frontier) {
  prepare_to_meet(frontier, 1);
  const auto visit = [&](unsigned worker, Keys keys) {
    const auto found = find_meeting(frontier, worker, keys);
    if (!found) frontier.store().add(worker, keys);
    return found;
  };
  std::optional<Meeting> meeting;
  try {
    frontier.begin_layer();
    meeting = sweep_for_meeting(frontier, {.visit = visit, .skips_deadlocks = skips_deadlocks_});
  } catch (const Stopped& stop) {
    // One more length is free.
    if (stop.limit == Limit::memory && storage_.is_local()) look_for_meeting(frontier, 1);
    if (!bounds_.settled()) throw;
    return;
  }
  conclude(frontier, length_at(frontier, 1), meeting);
}

void Frontiers::conclude(const Frontier& frontier, int length,
                         const std::optional<Meeting>& meeting) {
  bounds_.raise_lower_bound(meeting ? length : length + 1, basis_);
  if (meeting && !bounds_.settled()) bounds_.offer(path_through(frontier, *meeting));
}

void Frontiers::refute_by_exhaustion(const Frontier& frontier) {
  const std::uint64_t count = frontier.store().size();
  const std::string positions = fmt::format("{} position{}{}", count, count == 1 ? "" : "s",
                                            canonical_.merges() ? " up to symmetry" : "");
  if (skips_deadlocks_) {
    bounds_.refute(fmt::format("every line of play ends unsolved within {}", positions), basis_);
    return;
  }
  bounds_.refute(
      frontier.direction() == Direction::forward
          ? fmt::format("play can reach only {}, and none is solved", positions)
          : fmt::format("the goal can be reached from only {}, and not the start", positions),
      basis_);
}

void Frontiers::note_stored() {
  std::uint64_t stored = 0;
  for (const Frontier& frontier : frontiers_) stored += frontier.store().size();
  context_.note_stored(stored);
}

void Frontiers::prepare_to_meet(const Frontier& frontier, std::size_t moves) {
  context_.note_depth(length_at(frontier, moves));
  if (const Frontier* other = opposite_of(frontier)) other->store().prepare_to_meet();
}

std::optional<std::size_t> Frontiers::find_meeting(const Frontier& frontier, unsigned worker,
                                                   Keys keys) const {
  const Frontier* other = opposite_of(frontier);
  return other != nullptr ? other->store().meet(worker, keys) : bounds_.space().find_solved(keys);
}

/// Runs a sweep that calls `find_meeting`. A store that put its answer off gives just the key that
/// met, so the way to that is found again.
std::optional<Frontiers::Meeting> Frontiers::sweep_for_meeting(const Frontier& frontier,
                                                               const Sweep& sweep) {
  std::optional<Meeting> meeting = run_sweep(frontier, sweep, canonical_, context_);
  const Frontier* other = opposite_of(frontier);
  if (meeting || other == nullptr) return meeting;
  Key met = other->store().finish_meeting();
  if (met.empty()) return std::nullopt;
  if (reflected_) canonical_.unreflect(0, met);
  return sweep.moves == 0 ? Meeting{met} : Meeting{frontier.parent_of(frontier.depth(), met), met};
}

KeyPath Frontiers::path_through(const Frontier& frontier, const Meeting& meeting) {
  std::vector<Key> path = frontier.path_to_end(meeting.front());
  std::ranges::reverse(path);
  path.insert(path.end(), meeting.begin() + 1, meeting.end());
  if (const Frontier* other = opposite_of(frontier)) {
    Key met = std::move(path.back());
    path.pop_back();
    if (reflected_) canonical_.reflect(0, met);
    for (Key& key : other->path_to_end(met)) {
      if (reflected_) canonical_.unreflect(0, key);
      path.push_back(std::move(key));
    }
  }
  if (frontier.direction() == Direction::backward) std::ranges::reverse(path);
  KeyPath classes;
  for (const Key& key : path) classes.insert(classes.end(), key.begin(), key.end());
  return canonical_.lift(classes);
}

}  // namespace parproof::detail
