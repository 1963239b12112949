#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <mutex>
#include <type_traits>

#include "parproof/detail/puzzle_view.hpp"

namespace parproof::detail {

/// Gives each distinct state a number, which serves as its key. States are spread over shards, so
/// that threads seldom wait and no table's growth takes long.
template <class P>
class InternedCodec {
 public:
  using State = typename P::State;

  InternedCodec(const P& /*puzzle*/, Context& context)
      : context_(context), reservation_(context.memory()) {}

  [[nodiscard]] static constexpr std::size_t words() { return 1; }

  void encode(const State& state, Word* key) const {
    const Reference wanted{&state, absl::Hash<State>{}(state)};
    const std::size_t number = wanted.hash >> (64 - shard_bits);
    Shard& shard = shards_[number];
    const std::scoped_lock lock(shard.mutex);
    auto found = shard.indices.find(wanted);
    if (found == shard.indices.end()) {
      if (shard.states.size() % states_per_charge == states_per_charge - 1) charge();
      const Reference kept{&shard.states.emplace_back(state), wanted.hash};
      found = shard.indices.emplace(kept, shard.states.size() - 1).first;
    }
    *key = (found->second << shard_bits) | number;
  }

  const State& decode(const Word* key) const {
    Shard& shard = shards_[*key & ((1U << shard_bits) - 1)];
    const std::scoped_lock lock(shard.mutex);
    return shard.states[*key >> shard_bits];
  }

 private:
  static constexpr int shard_bits = 6;
  static constexpr std::size_t states_per_charge = sizeof(State) > 1024 ? 1 : 32;

  struct Reference {
    const State* state;
    std::size_t hash;

    bool operator==(const Reference& other) const { return *state == *other.state; }
  };

  struct KeptHash {
    std::size_t operator()(const Reference& reference) const { return reference.hash; }
  };

  struct Shard {
    std::mutex mutex;
    std::deque<State> states;
    absl::flat_hash_map<Reference, Word, KeptHash> indices;
  };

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
  mutable std::mutex charging_;
  mutable Reservation reservation_;
  mutable std::size_t charges_ = 0;
};

}  // namespace parproof::detail
