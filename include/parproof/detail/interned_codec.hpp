#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <type_traits>

#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// Gives each distinct state a number, which serves as its key. States are spread over shards, so
/// that threads seldom wait and no table's growth takes long. Abseil's hashes differ from run to
/// run, so numbers go by arrival, and one thread always gives the same ones.
template <class P>
class InternedCodec {
 public:
  using State = typename P::State;

  InternedCodec(const P& /*puzzle*/, Context& context)
      : context_(context), reservation_(context.memory()) {}

  [[nodiscard]] static constexpr std::size_t words() { return 1; }

  void encode(const State& state, Word* key) const {
    const Reference wanted{&state, absl::Hash<State>{}(state)};
    // Mixed again, since the map needs every bit of the hash to vary within a shard.
    Shard& shard = shards_[(wanted.hash * 0x9E3779B97F4A7C15) >> (64 - shard_bits)];
    const std::scoped_lock lock(shard.mutex);
    auto found = shard.indices.find(wanted);
    if (found == shard.indices.end()) {
      const auto [kept, number] = keep(state);
      found = shard.indices.emplace(Reference{kept, wanted.hash}, number).first;
    }
    *key = found->second;
  }

  const State& decode(const Word* key) const {
    Shelf& shelf = shelves_[*key % shelves_.size()];
    const std::scoped_lock lock(shelf.mutex);
    return shelf.states[*key / shelves_.size()];
  }

 private:
  static constexpr int shard_bits = 6;
  static constexpr std::size_t states_per_charge = sizeof(State) > 1024 ? 1 : 32;

  struct Reference {
    const State* state;
    std::size_t hash;

    bool operator==(const Reference& other) const {
      return hash == other.hash && *state == *other.state;
    }
  };

  struct KeptHash {
    std::size_t operator()(const Reference& reference) const { return reference.hash; }
  };

  struct Shard {
    std::mutex mutex;
    absl::flat_hash_map<Reference, Word, KeptHash> indices;
  };

  struct Shelf {
    std::mutex mutex;
    std::deque<State> states;
  };

  /// Returns where the copy is, and its number.
  std::pair<const State*, Word> keep(const State& state) const {
    const std::size_t arrival = arrivals_++;
    if (arrival % states_per_charge == states_per_charge - 1) charge();
    Shelf& shelf = shelves_[arrival % shelves_.size()];
    const std::scoped_lock lock(shelf.mutex);
    const Word number = (shelf.states.size() * shelves_.size()) + (arrival % shelves_.size());
    return {&shelf.states.emplace_back(state), number};
  }

  /// Pays for the next few states. What a state owns on the heap cannot be seen from its type, so
  /// for such states the growth of the whole process is measured as well.
  void charge() const {
    // A map that has just doubled is 7/16 full; the rest allows for the one that is doubling.
    constexpr std::size_t map_bytes = (sizeof(Reference) + sizeof(Word) + 1) * 5 / 2;
    const std::scoped_lock lock(charging_);
    reservation_.add(states_per_charge * (sizeof(State) + map_bytes));
    if constexpr (!std::is_trivially_copyable_v<State>) {
      if (++charges_ % 16 != 0) return;
      const std::size_t grown = std::max(resident_bytes(), resident_at_start_) - resident_at_start_;
      const std::size_t charged = context_.memory().limit() - context_.memory().available();
      if (grown > charged) reservation_.add(grown - charged);
    }
  }

  Context& context_;
  std::size_t resident_at_start_ = resident_bytes();
  mutable std::array<Shard, 1U << shard_bits> shards_;
  mutable std::array<Shelf, 1U << shard_bits> shelves_;
  mutable std::atomic<std::size_t> arrivals_ = 0;
  mutable std::mutex charging_;
  mutable Reservation reservation_;
  mutable std::size_t charges_ = 0;
};

}  // namespace parproof::detail
