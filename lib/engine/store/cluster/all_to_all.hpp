#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "parproof/detail/cluster.hpp"
#include "parproof/detail/context.hpp"

namespace parproof::detail {

/// Carries each key to the rank that owns it, in rounds of bounded size. A thread whose message for
/// some rank is full makes a round, and then handles what came in, while the others work on.
class AllToAll {
 public:
  /// Gets keys that this rank owns.
  using Receive = std::function<void(unsigned worker, Keys keys)>;

  AllToAll(Cluster& cluster, std::size_t key_words, Context& context);

  [[nodiscard]] Cluster& cluster() const { return cluster_; }

  /// Every rank must open the same channels in the same order.
  std::size_t open_channel(Receive receive);

  /// Any threads, each with its own number.
  void send(unsigned worker, std::size_t channel, Keys keys);

  /// Tells all ranks that they need send no more before the next `drain`. Any threads.
  void call_off() { called_off_ = true; }
  [[nodiscard]] bool is_called_off() const { return called_off_; }

  /// Makes rounds until all ranks have come here and everything has been received.
  void drain();

 private:
  struct alignas(64) Worker {
    std::vector<Messages> outgoing;  // For each channel.
    Messages incoming;
  };

  /// Returns whether any rank may have more to send.
  bool make_round(unsigned worker, Messages& outgoing, Word label);

  Cluster& cluster_;
  std::size_t key_words_;
  std::size_t parcel_words_;
  std::vector<Receive> channels_;
  std::vector<Worker> workers_;
  Reservation buffers_;
  std::atomic<bool> called_off_ = false;
};

}  // namespace parproof::detail
