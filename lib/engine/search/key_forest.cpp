#include "search/key_forest.hpp"

#include <algorithm>

namespace parproof::detail {

KeyForest::KeyForest(const Space& space, Context& context)
    : space_(space),
      context_(context),
      table_({space.key_words()}, context),
      parents_(context.memory()) {}

void KeyForest::add(Keys keys, const std::function<std::uint32_t(std::size_t)>& parent_of,
                    std::span<std::uint32_t> numbers) {
  parents_.resize(size() + (keys.size() / space_.key_words()));
  table_.insert(keys, [&](std::size_t index, auto insertion) {
    if (insertion.is_new) parents_[insertion.number] = parent_of(index);
    if (!numbers.empty()) numbers[index] = insertion.number;
  });
  context_.note_stored(size());
}

void KeyForest::add_roots(Keys keys) {
  add(keys, [](std::size_t /*index*/) { return no_parent; });
}

void KeyForest::find(Keys keys,
                     const std::function<void(std::size_t, std::uint32_t)>& found) const {
  table_.find(keys, found);
}

std::size_t KeyForest::expand(Direction direction, std::size_t first, std::size_t end,
                              Batch& batch) const {
  const std::size_t count = context_.claim(std::min<std::size_t>(32, end - first));
  space_.expand(direction, keys(first, first + count), batch);
  context_.count_generated(batch.keys().size() / space_.key_words());
  return count;
}

void KeyForest::grow(Direction direction, std::size_t most) {
  Batch batch;
  while (grown_ < size() && size() < most) {
    const std::size_t count = expand(direction, grown_, size(), batch);
    add(batch.keys(),
        [&](std::size_t index) { return grown_ + batch.parent_at(index * space_.key_words()); });
    grown_ += count;
  }
}

Trail KeyForest::trail_to(std::uint32_t number) const {
  Trail trail;
  for (; number != no_parent; number = parents_[number]) {
    const Keys key = keys(number, number + 1);
    trail.insert(trail.end(), key.rbegin(), key.rend());
  }
  std::ranges::reverse(trail);
  return trail;
}

void KeyForest::append_way_back(std::uint32_t number, Trail& trail) const {
  for (number = parents_[number]; number != no_parent; number = parents_[number]) {
    const Keys key = keys(number, number + 1);
    trail.insert(trail.end(), key.begin(), key.end());
  }
}

}  // namespace parproof::detail
