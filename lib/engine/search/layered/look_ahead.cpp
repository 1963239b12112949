#include "search/layered/look_ahead.hpp"

#include <algorithm>
#include <cmath>

namespace parproof::detail {

double LookAhead::next_expansions() const {
  return static_cast<double>(frontier_.newest_size()) *
         std::pow(std::max(1.0, frontier_.growth()), std::max<std::size_t>(moves_, 1) - 1);
}

void LookAhead::step() {
  const std::size_t moves = moves_++;
  if (moves == 0) {
    frontiers_.look_for_meeting(frontier_, 1);
    return;
  }
  CanonicalForm& canonical = frontiers_.canonical();
  Context& context = frontiers_.bounds().context();
  const bool reflected = frontiers_.is_reflected();
  if (!filtered_) {
    const Frontier& other = *frontiers_.opposite_of(frontier_);
    other.store().prepare_to_meet();
    filtered_.emplace(other, canonical, context);
  }
  const int length = frontiers_.length_at(frontier_, moves + 1);
  if (frontiers_.passes_over(length)) return;
  context.note_depth(length);
  const auto visit = [&](unsigned worker, Keys keys) { return filtered_->find(worker, keys); };
  std::optional<Frontiers::Meeting> meeting =
      run_sweep(frontier_, {moves, reflected, true, visit}, canonical, context);
  if (meeting) {
    Key met = meeting->back();
    if (reflected) canonical.reflect(0, met);
    meeting->push_back(filtered_->parent_of(met));
    if (reflected) canonical.unreflect(0, meeting->back());
  }
  frontiers_.conclude(frontier_, length, meeting);
}

}  // namespace parproof::detail
