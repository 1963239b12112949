#include "search/layered/filtered_frontier.hpp"

#include "search/layered/sweep.hpp"

namespace parproof::detail {

template <class Use>
void FilteredFrontier::for_each_hash(Worker& worker, Keys keys, const Use& use) const {
  constexpr std::size_t ahead = 48;
  const std::size_t count = keys.size() / width_;
  worker.hashes.resize(count + ahead);
  std::uint64_t* const hashes = worker.hashes.data();
  with_width(width_, [&](auto width) {
    for (std::size_t index = 0; index < count; ++index)
      hashes[index] = width.hash(&keys[index * width.words()]);
  });
  for (std::size_t index = 0; index < ahead; ++index) filter_.prefetch(hashes[index]);
  for (std::size_t index = 0; index < count; ++index) {
    filter_.prefetch(hashes[index + ahead]);
    use(index, hashes[index]);
  }
}

FilteredFrontier::FilteredFrontier(const Frontier& frontier, CanonicalForm& canonical,
                                   Context& context)
    : frontier_(frontier),
      canonical_(canonical),
      width_(canonical.space().key_words()),
      filter_(context.memory()),
      workers_(context.threads()) {
  filter_.reset(static_cast<std::size_t>(1.5 * frontier.expected_size()), 1);
  const auto visit = [&](unsigned worker, Keys keys) {
    for_each_hash(workers_[worker], keys,
                  [&](std::size_t /*index*/, std::uint64_t hash) { filter_.add_shared(hash); });
    return std::nullopt;
  };
  run_sweep(frontier, {.visit = visit}, canonical, context);
}

std::optional<std::size_t> FilteredFrontier::find(unsigned worker, Keys keys) {
  Worker& own = workers_[worker];
  own.suspects.clear();
  own.indices.clear();
  for_each_hash(own, keys, [&](std::size_t index, std::uint64_t hash) {
    if (!filter_.passes(hash)) [[likely]] {
      return;
    }
    own.suspects.insert(own.suspects.end(), &keys[index * width_], &keys[index * width_] + width_);
    own.indices.push_back(index);
  });
  canonical_.expand(worker, opposite(frontier_.direction()), own.suspects, own.batch);
  const auto found = frontier_.store().find(frontier_.depth(), own.batch.keys());
  if (!found) return std::nullopt;
  return own.indices[own.batch.parent_at(*found * width_)];
}

Key FilteredFrontier::parent_of(const Key& key) {
  EdgeBatch& batch = workers_.front().batch;
  canonical_.expand(0, opposite(frontier_.direction()), key, batch);
  return key_at(batch.keys(), frontier_.store().find(frontier_.depth(), batch.keys()).value(),
                width_);
}

}  // namespace parproof::detail
