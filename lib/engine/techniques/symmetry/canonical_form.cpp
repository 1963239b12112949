#include "techniques/symmetry/canonical_form.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "parproof/errors.hpp"
#include "techniques/group/permutation.hpp"

namespace parproof::detail {

CanonicalForm::CanonicalForm(const Space& space, Context& context, bool wanted)
    : space_(space), scratch_(context.threads()) {
  if (!wanted || space.facet<SymmetryFacet>() == nullptr ||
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
    return Canonicaliser(symmetries.layout, space.key_words(), maps);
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

void CanonicalForm::expand(unsigned worker, Direction direction, Keys keys, EdgeBatch& batch) {
  space_.expand(direction, keys, batch);
  if (reducer_) reducer_->apply(batch.writable_keys(), scratch_[worker]);
}

void CanonicalForm::reflect(unsigned worker, std::span<Word> keys) {
  reflector_->apply(keys, scratch_[worker]);
}

void CanonicalForm::unreflect(unsigned worker, std::span<Word> keys) {
  unreflector_->apply(keys, scratch_[worker]);
}

/// A state's image must lead to the images of the state's successors.
void CanonicalForm::check(const LevelSample& sample) {
  constexpr std::size_t most_states = 12;
  const std::size_t words = space_.key_words();
  std::vector<Word> states;
  for (const std::uint32_t number : sample.some_expanded(most_states))
    states.insert(states.end(), sample.key(number).begin(), sample.key(number).end());
  const auto hashes_of = [&](Keys keys) {
    std::vector<std::uint64_t> hashes;
    for (; !keys.empty(); keys = keys.subspan(words))
      hashes.push_back(Width<>{words}.hash(keys.data()));
    std::ranges::sort(hashes);
    hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
    return hashes;
  };
  EdgeBatch before;
  EdgeBatch after;
  for (const std::optional<Canonicaliser>* map : {&reducer_, &reflector_}) {
    if (!*map) continue;
    std::vector<Word> images = states;
    (*map)->apply(images, scratch_.front());
    space_.expand(Direction::forward, states, before);
    (*map)->apply(before.writable_keys(), scratch_.front());
    expand(0, Direction::forward, images, after);
    for (std::size_t index = 0; index * words < states.size(); ++index) {
      if (hashes_of(before.children_of(index)) == hashes_of(after.children_of(index))) continue;
      throw ContractError(
          fmt::format("the puzzle's ability 'symmetric' is false: a symmetry takes {} to {}, but "
                      "their moves differ",
                      space_.describe(key_at(states, index, words)),
                      space_.describe(key_at(images, index, words))));
    }
  }
}

KeyPath CanonicalForm::lift(const KeyPath& classes) {
  if (!reducer_) return classes;
  const std::size_t words = space_.key_words();
  KeyPath path = space_.start();
  EdgeBatch batch;
  while (path.size() < classes.size()) {
    space_.expand(Direction::forward, Keys(path).last(words), batch);
    std::vector<Word> reduced(batch.keys().begin(), batch.keys().end());
    reducer_->apply(reduced, scratch_.front());
    std::size_t word = 0;
    while (word < reduced.size() && !Width<>{words}.equal(&reduced[word], &classes[path.size()]))
      word += words;
    if (word == reduced.size())
      throw ContractError(
          "the puzzle's ability 'symmetric' is false: a symmetry does not keep its rules");
    const Keys next = batch.keys().subspan(word, words);
    path.insert(path.end(), next.begin(), next.end());
  }
  return path;
}

}  // namespace parproof::detail
