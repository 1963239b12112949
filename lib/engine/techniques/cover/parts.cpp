#include "techniques/cover/parts.hpp"

#include <algorithm>

namespace parproof::detail {

void PartList::drop_hopeless() {
  const std::size_t count = std::exchange(size_, 0);
  for (std::size_t index = 0; index < count; ++index) {
    if (origins_[index].rating == Origin::hopeless) continue;
    Width<>{stride_}.copy(part(index), part(size_));
    commit(origins_[index]);
  }
}

void PartList::enlarge(std::size_t count) {
  if (count > UINT32_MAX) throw Stopped(Limit::memory);
  count = std::max(count, capacity_ + (capacity_ / 4));
  words_.reserve(count * stride_);
  origins_.reserve(count);
  capacity_ = count;
}

PartStore::PartStore(const Cover::Outline& outline, MemoryBudget& budget)
    : outline_(outline), budget_(budget) {
  add_level();
  for (std::uint32_t number = 0; number < outline.seeds.size(); ++number) {
    const Cover::Seed& seed = outline.seeds[number];
    at(0, seed.label).add(seed.part.data(), {.parent = number});
  }
}

void PartStore::add_level() {
  std::vector<PartList>& level = levels_.emplace_back();
  level.reserve(outline_.labels);
  for (int label = 0; label < outline_.labels; ++label)
    level.emplace_back(outline_.part_words(), budget_);
}

std::pair<Plan, int> PartStore::plan_of(Place place) const {
  Plan plan;
  const int site = add_steps(place, PlanStep::none, plan);
  return {std::move(plan), site};
}

int PartStore::add_steps(Place place, int next, Plan& plan) const {
  if (place.cost == 0) return outline_.seeds[at(0, place.label).origin(place.index).parent].site;
  int site = 0;
  for_each_piece(place, [&](Place piece) {
    const Word* set = at(piece.cost, piece.label).part(piece.index);
    const Origin& origin = at(piece.cost, piece.label).origin(piece.index);
    const auto number = static_cast<int>(plan.size());
    plan.push_back({0, static_cast<int>(origin.detail), next, {set, set + outline_.words}});
    site =
        add_steps({piece.cost - 1, origin.parent_label_or_side_cost, origin.parent}, number, plan);
    plan[number].site = site;
  });
  return site;
}

}  // namespace parproof::detail
