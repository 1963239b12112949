#include "search/novelty.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/state_registry.hpp"

namespace parproof::detail {
namespace {

class NoveltySearch {
 public:
  explicit NoveltySearch(SearchBounds& bounds)
      : bounds_(bounds),
        space_(bounds.space()),
        context_(bounds.context()),
        states_(space_, context_),
        is_expanded_(context_.memory()),
        sightings_(context_.memory()),
        queues_{Buffer<Entry>(context_.memory()), Buffer<Entry>(context_.memory())} {
    edges_.wanted.deadlocks = false;
    sightings_.assign_zeros(std::size_t{1} << table_bits);
  }

  void run() {
    states_.add_roots(space_.start());
    enqueue_from(0);
    while (choose_parents()) {
      space_.expand(Direction::forward, parent_keys_, edges_);
      const std::size_t words = space_.key_words();
      context_.count_generated(edges_.keys().size() / words);
      const std::size_t known = states_.size();
      states_.add(edges_.keys(),
                  [&](std::size_t index) { return parents_[edges_.parent_at(index * words)]; });
      if (const auto solved = space_.find_solved(states_.keys(known, states_.size()))) {
        bounds_.offer(states_.path_to(known + *solved));
        return;
      }
      enqueue_from(known);
    }
  }

 private:
  /// From the top: 8 bits of familiarity, 24 of estimate, and the state's number. Least is first.
  using Entry = std::uint64_t;

  static constexpr int table_bits = 20;
  static constexpr int most_estimate = (1 << 24) - 1;
  static constexpr std::size_t batch_a_queue = 4;

  static void push(Buffer<Entry>& queue, Entry entry) {
    queue.push_back(entry);
    std::ranges::push_heap(queue.span(), std::greater());
  }

  /// How often the rarest byte of a key has been met with this estimate, as a number of bits.
  Entry familiarity(Keys key, int estimate) {
    std::uint8_t least = UINT8_MAX;
    std::uint64_t feature = static_cast<std::uint64_t>(estimate) << 32;
    for (const std::byte byte : std::as_bytes(key)) {
      feature += 256;
      std::uint8_t& count =
          sightings_[((feature + std::to_integer<unsigned>(byte)) * 0x9E3779B97F4A7C15) >>
                     (64 - table_bits)];
      least = std::min(least, count);
      count += count != UINT8_MAX ? 1 : 0;
    }
    return std::bit_width(least);
  }

  void enqueue_from(std::size_t first) {
    estimates_.resize(states_.size() - first);
    space_.estimates(states_.keys(first, states_.size()), estimates_);
    for (std::size_t number = first; number < states_.size(); ++number) {
      const int estimate = std::clamp(estimates_[number - first], 0, most_estimate);
      const Entry entry = (static_cast<Entry>(estimate) << 32) | number;
      is_expanded_.push_back(false);
      push(queues_[0], entry);
      push(queues_[1], (familiarity(states_.key(number), estimate) << 56) | entry);
    }
  }

  /// Returns whether there are any.
  bool choose_parents() {
    parents_.clear();
    parent_keys_.clear();
    for (Buffer<Entry>& queue : queues_) {
      for (const std::size_t end = parents_.size() + batch_a_queue;
           parents_.size() < end && queue.size() != 0;) {
        const auto number = static_cast<std::uint32_t>(queue[0]);
        std::ranges::pop_heap(queue.span(), std::greater());
        queue.resize(queue.size() - 1);
        if (std::exchange(is_expanded_[number], true)) continue;
        context_.claim(1);
        parents_.push_back(number);
        const Keys key = states_.key(number);
        parent_keys_.insert(parent_keys_.end(), key.begin(), key.end());
      }
    }
    return !parents_.empty();
  }

  SearchBounds& bounds_;
  const Space& space_;
  Context& context_;
  StateRegistry states_;
  Buffer<bool> is_expanded_;
  /// By a hash of an estimate, a place in the key and the byte there.
  Buffer<std::uint8_t> sightings_;
  /// Heaps: by estimate alone, and by familiarity first.
  std::array<Buffer<Entry>, 2> queues_;
  std::vector<std::uint32_t> parents_;
  std::vector<Word> parent_keys_;
  std::vector<int> estimates_;
  EdgeBatch edges_;
};

}  // namespace

void search_by_novelty(SearchBounds& bounds) { NoveltySearch(bounds).run(); }

}  // namespace parproof::detail
