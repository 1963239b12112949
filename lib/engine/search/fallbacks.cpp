#include "search/fallbacks.hpp"

#include "search/beam.hpp"
#include "search/shorten.hpp"

namespace parproof::detail {

Limit Fallbacks::decide() {
  if (decided_ || proof_.has_solution() || !proof_.context().options().techniques.groups ||
      !proof_.space().abilities().has(Ability::permuting)) {
    return Limit::none;
  }
  const Limit limit = run_stage(proof_, "group", [&](Proof& proof) {
    group_.emplace(proof);
    group_->decide();
  });
  decided_ = limit == Limit::none;
  return limit;
}

Limit Fallbacks::improve() {
  const std::size_t width = std::exchange(width_, width_ * 3);
  decide();
  if (decided_ && !proof_.has_solution()) {
    run_stage(proof_, "group", [&](Proof& /*proof*/) { group_->construct(width * 20'000'000); });
  }
  const Limit limit =
      run_stage(proof_, "beam", [&](Proof& proof) { search_beam(proof, {width, width * 64}); });
  if (limit != Limit::none || !proof_.has_solution()) return limit;
  return run_stage(proof_, "shortening",
                   [&](Proof& proof) { shorten_solution(proof, width * 64); });
}

}  // namespace parproof::detail
