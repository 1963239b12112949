#include "symmetry/quotient.hpp"

#include <stdexcept>

#include "group/permutation.hpp"

namespace parproof::detail {

Quotient::Quotient(const Space& space, Context& context, bool wanted)
    : space_(space), scratch_(context.threads()) {
  const Abilities abilities = space.abilities();
  if (!wanted || !abilities.has(Ability::symmetric) || !abilities.has(Ability::reversible) ||
      space.goals().size() != space.key_words()) {
    return;
  }
  const LevelSymmetries symmetries = find_symmetries(space);
  // The class of an image is the least of its images, so one pass does both.
  const auto after = [&](const CellMap& first) {
    std::vector<CellMap> maps = {first};
    for (const CellMap& map : symmetries.fixing) {
      maps.push_back({followed_by(first.places, map.places), followed_by(first.kinds, map.kinds)});
    }
    return KeyMapper(symmetries.layout, space.key_words(), maps);
  };
  if (!symmetries.fixing.empty()) {
    const CellMap& any = symmetries.fixing.front();
    reducer_ = after({identity(any.places.size()), identity(any.kinds.size())});
  }
  if (symmetries.reflection) {
    reflector_ = after(symmetries.reflection->inverted());
    unreflector_ = after(*symmetries.reflection);
  }
}

void Quotient::expand(unsigned worker, Direction direction, Keys keys, Batch& batch) {
  space_.expand(direction, keys, batch);
  if (reducer_) reducer_->apply(batch.writable_keys(), scratch_[worker]);
}

void Quotient::reflect(unsigned worker, std::span<Word> keys) {
  reflector_->apply(keys, scratch_[worker]);
}

void Quotient::unreflect(unsigned worker, std::span<Word> keys) {
  unreflector_->apply(keys, scratch_[worker]);
}

Trail Quotient::lift(const Trail& classes) {
  if (!reducer_) return classes;
  const std::size_t words = space_.key_words();
  Trail trail = space_.start();
  Batch batch;
  while (trail.size() < classes.size()) {
    space_.expand(Direction::forward, Keys(trail).last(words), batch);
    std::vector<Word> reduced(batch.keys().begin(), batch.keys().end());
    reducer_->apply(reduced, scratch_.front());
    std::size_t word = 0;
    while (word < reduced.size() && !Width<>{words}.equal(&reduced[word], &classes[trail.size()]))
      word += words;
    if (word == reduced.size())
      throw std::logic_error("a symmetry of the puzzle does not keep its rules");
    const Keys next = batch.keys().subspan(word, words);
    trail.insert(trail.end(), next.begin(), next.end());
  }
  return trail;
}

}  // namespace parproof::detail
