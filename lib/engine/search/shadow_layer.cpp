#include "search/shadow_layer.hpp"

#include "search/sweep.hpp"

namespace parproof::detail {

template <class Use>
void ShadowLayer::for_each_hash(Worker& worker, Keys keys, const Use& use) const {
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

ShadowLayer::ShadowLayer(const Side& side, Quotient& quotient, Context& context)
    : side_(side),
      quotient_(quotient),
      width_(quotient.space().key_words()),
      filter_(context.memory()),
      workers_(context.threads()) {
  filter_.reset(static_cast<std::size_t>(1.5 * side.expected_size()), 1);
  const auto visit = [&](unsigned worker, Keys keys) {
    for_each_hash(workers_[worker], keys,
                  [&](std::size_t /*index*/, std::uint64_t hash) { filter_.add_shared(hash); });
    return std::nullopt;
  };
  run_sweep(side, {.visit = visit}, quotient, context);
}

std::optional<std::size_t> ShadowLayer::find(unsigned worker, Keys keys) {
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
  quotient_.expand(worker, opposite(side_.direction()), own.suspects, own.batch);
  const auto found = side_.store().find(side_.depth(), own.batch.keys());
  if (!found) return std::nullopt;
  return own.indices[own.batch.parent_at(*found * width_)];
}

Key ShadowLayer::parent_of(const Key& key) {
  Batch& batch = workers_.front().batch;
  quotient_.expand(0, opposite(side_.direction()), key, batch);
  return key_at(batch.keys(), side_.store().find(side_.depth(), batch.keys()).value(), width_);
}

}  // namespace parproof::detail
