#include "parproof/detail/cluster.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "parproof/detail/memory.hpp"

namespace parproof::detail {
namespace {

/// In a label, above the limit that the rank has reached.
constexpr Word leaving = Word{1} << 63;

}  // namespace

Messages Network::tell_all(Keys words, Word label) {
  Messages incoming;
  exchange({{words.begin(), words.end()}, {size(), {0, words.size(), label}}}, incoming);
  return incoming;
}

void Cluster::exchange(const Messages& outgoing, Messages& incoming) {
  const std::scoped_lock lock(mutex_);
  check();
  for (unsigned other = 0; other < size(); ++other) {
    if (other != rank()) bytes_sent_ += outgoing.content(other).size_bytes() + (2 * sizeof(Word));
  }
  network_.exchange(outgoing, incoming);
  heed(incoming);
}

Messages Cluster::tell_all(Keys words) {
  const std::scoped_lock lock(mutex_);
  check();
  Messages incoming = network_.tell_all(words);
  heed(incoming);
  return incoming;
}

void Cluster::heed(const Messages& incoming) {
  for (unsigned other = 0; other < size() && !left_; ++other) {
    const Word label = incoming.messages[other].label;
    if (label < leaving) continue;
    left_ = other;
    reached_ = static_cast<Limit>(label - leaving);
  }
  check();
}

void Cluster::check() const {
  if (!left_) return;
  if (reached_ != Limit::none) throw Stopped(reached_);
  throw std::runtime_error(fmt::format("rank {} could not go on", *left_));
}

Statistics Cluster::finish(Limit reached, Statistics own) {
  if (std::exchange(finished_, true)) return own;
  if (!left_) network_.tell_all({}, leaving | static_cast<Word>(reached));
  left_ = left_.value_or(rank());

  const Messages all = network_.tell_all(
      std::array<Word, 4>{own.expanded, own.generated, own.peak_bytes, bytes_sent_});
  own.expanded = own.generated = own.peak_bytes = 0;
  for (unsigned other = 0; other < size(); ++other) {
    const Keys figures = all.content(other);
    own.expanded += figures[0];
    own.generated += figures[1];
    own.peak_bytes = std::max<std::size_t>(own.peak_bytes, figures[2]);
    own.counters["bytes_sent"] += figures[3];
  }
  own.counters["ranks"] = size();
  return own;
}

}  // namespace parproof::detail
