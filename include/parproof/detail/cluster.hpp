#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "parproof/detail/keys.hpp"
#include "parproof/options.hpp"

namespace parproof::detail {

/// One message for each rank, or from each. Those that have come in lie end to end.
struct Messages {
  struct Message {
    std::size_t start = 0;
    std::size_t size = 0;
    Word label = 0;
  };

  std::vector<Word> words;
  std::vector<Message> messages;

  [[nodiscard]] Keys content(std::size_t rank) const {
    return Keys(words).subspan(messages[rank].start, messages[rank].size);
  }
};

/// Processes, numbered from 0, that can talk in one way only. One thread calls at a time.
class Network {
 public:
  virtual ~Network() = default;

  [[nodiscard]] virtual unsigned rank() const = 0;
  [[nodiscard]] virtual unsigned size() const = 0;

  /// One round, in which every rank takes part: each gets its message from all.
  virtual void exchange(const Messages& outgoing, Messages& incoming) = 0;

  /// A round in which a rank tells all the same.
  Messages tell_all(Keys words, Word label = 0);
};

/// The ranks that share one search.
///
/// Since all rounds have one shape, a rank can leave at any point: it says so in its next round,
/// whatever the others meant that round for. So no limit or error leaves a rank waiting.
class Cluster {
 public:
  explicit Cluster(Network& network) : network_(network) {}

  [[nodiscard]] unsigned rank() const { return network_.rank(); }
  [[nodiscard]] unsigned size() const { return network_.size(); }

  /// Any threads. Once a rank has left, these throw `Stopped` if that was at a limit, and
  /// `std::runtime_error` if not. Labels must be below 2 to the power of 63.
  void exchange(const Messages& outgoing, Messages& incoming);
  Messages tell_all(Keys words);

  /// Leaves, and returns the statistics of all ranks together. Every rank must call it, however
  /// its search ended; only the first call counts.
  Statistics finish(Limit reached = Limit::none, Statistics own = {});

 private:
  void heed(const Messages& incoming);
  void check() const;

  Network& network_;
  std::mutex mutex_;
  std::uint64_t bytes_sent_ = 0;
  std::optional<unsigned> left_;  // The first rank that did.
  Limit reached_ = Limit::none;
  bool finished_ = false;
};

}  // namespace parproof::detail
