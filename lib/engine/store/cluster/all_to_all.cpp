#include "store/cluster/all_to_all.hpp"

#include <algorithm>

namespace parproof::detail {
namespace {

// A label holds the channel above these flags.
constexpr Word more_to_send = 1;
constexpr Word calling_off = 2;
constexpr int channel_shift = 2;

/// The stores use a hash's top bits, so the owner comes from mixing it again.
std::size_t owner_of(std::uint64_t hash, std::size_t ranks) {
  return scale((hash ^ (hash >> 29)) * 0x94D049BB133111EB, ranks);
}

}  // namespace

AllToAll::AllToAll(Cluster& cluster, std::size_t key_words, Context& context)
    : cluster_(cluster),
      key_words_(key_words),
      // A round fits the cache, unless that would make messages too small for a network.
      parcel_words_(key_words *
                    (1 + (std::max<std::size_t>(1 << 10, (1 << 14) / cluster.size()) / key_words))),
      workers_(context.threads()),
      buffers_(context.memory()) {
  buffers_.add(workers_.size() * parcel_words_ * cluster.size() * sizeof(Word));
}

std::size_t AllToAll::open_channel(Receive receive) {
  buffers_.add(workers_.size() * parcel_words_ * cluster_.size() * sizeof(Word));
  for (Worker& worker : workers_) {
    Messages& outgoing = worker.outgoing.emplace_back();
    outgoing.words.resize(parcel_words_ * cluster_.size());
    for (std::size_t rank = 0; rank < cluster_.size(); ++rank)
      outgoing.messages.push_back({.start = rank * parcel_words_});
  }
  channels_.push_back(std::move(receive));
  return channels_.size() - 1;
}

void AllToAll::send(unsigned worker, std::size_t channel, Keys keys) {
  Messages& outgoing = workers_[worker].outgoing[channel];
  with_width(key_words_, [&, ranks = outgoing.messages.size(), full = parcel_words_](auto width) {
    Word* const words = outgoing.words.data();
    Messages::Message* const messages = outgoing.messages.data();
    for (std::size_t word = 0; word < keys.size(); word += width.words()) {
      Messages::Message& message = messages[owner_of(width.hash(&keys[word]), ranks)];
      const std::size_t size = message.size;
      message.size = size + width.words();
      width.copy(&keys[word], words + message.start + size);
      if (size + width.words() == full) [[unlikely]] {
        make_round(worker, outgoing, (channel << channel_shift) | more_to_send);
      }
    }
  });
}

bool AllToAll::make_round(unsigned worker, Messages& outgoing, Word label) {
  if (called_off_) label |= calling_off;
  for (Messages::Message& message : outgoing.messages) message.label = label;
  Messages& incoming = workers_[worker].incoming;
  cluster_.exchange(outgoing, incoming);
  for (Messages::Message& message : outgoing.messages) message.size = 0;

  Word flags = 0;
  for (std::size_t rank = 0; rank < incoming.messages.size(); ++rank) {
    const Messages::Message& message = incoming.messages[rank];
    flags |= message.label;
    if (message.size != 0)
      channels_[message.label >> channel_shift](worker, incoming.content(rank));
  }
  if ((flags & calling_off) != 0) call_off();
  return (flags & more_to_send) != 0;
}

void AllToAll::drain() {
  for (unsigned worker = 0; worker < workers_.size(); ++worker) {
    for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
      Messages& outgoing = workers_[worker].outgoing[channel];
      if (std::ranges::any_of(outgoing.messages,
                              [](const auto& message) { return message.size != 0; }))
        make_round(worker, outgoing, (channel << channel_shift) | more_to_send);
    }
  }
  while (make_round(0, workers_.front().outgoing.front(), 0)) {
  }
  called_off_ = false;
}

}  // namespace parproof::detail
