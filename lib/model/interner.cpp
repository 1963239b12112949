#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "parproof/detail/interned_codec.hpp"

namespace parproof::detail {

/// States are spread over shards, so that threads seldom wait and no table's growth takes long.
class Interner::Tables {
 public:
  Tables(const Type& type, Context& context)
      : type_(type), context_(context), reservation_(context.memory()) {}
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;

  ~Tables() {
    for (const Shelf& shelf : shelves_) {
      for (std::size_t place = 0; place < shelf.size; ++place) type_.destroy(at(shelf, place));
      for (void* chunk : shelf.chunks) operator delete(chunk, std::align_val_t(type_.alignment));
    }
  }

  Word number_of(const void* state, std::size_t hash) {
    // Mixed again, since the map needs every bit of the hash to vary within a shard.
    Shard& shard = shards_[(hash * 0x9E3779B97F4A7C15) >> (64 - shard_bits)];
    const std::scoped_lock lock(shard.mutex);
    const auto found = shard.numbers.find(Wanted{{state, hash}, &type_});
    if (found != shard.numbers.end()) return found->second;
    const auto [kept, number] = keep(state);
    shard.numbers.emplace(Reference{kept, hash}, number);
    return number;
  }

  const void* state_at(Word number) {
    Shelf& shelf = shelves_[number % shelves_.size()];
    const std::scoped_lock lock(shelf.mutex);
    return at(shelf, number / shelves_.size());
  }

 private:
  static constexpr int shard_bits = 6;

  struct Reference {
    const void* state;
    std::size_t hash;
  };

  struct Wanted : Reference {
    const Type* type;
  };

  struct KeptHash {
    using is_transparent = void;
    std::size_t operator()(const Reference& reference) const { return reference.hash; }
  };

  /// Kept states all differ, so two of them need only their addresses compared.
  struct SameState {
    using is_transparent = void;
    bool operator()(const Reference& left, const Reference& right) const {
      return left.state == right.state;
    }
    bool operator()(const Reference& kept, const Wanted& wanted) const {
      return kept.hash == wanted.hash && wanted.type->equal(kept.state, wanted.state);
    }
  };

  struct Shard {
    std::mutex mutex;
    absl::flat_hash_map<Reference, Word, KeptHash, SameState> numbers;
  };

  struct Shelf {
    std::mutex mutex;
    std::vector<void*> chunks;
    std::size_t size = 0;
  };

  [[nodiscard]] void* at(const Shelf& shelf, std::size_t place) const {
    return static_cast<char*>(shelf.chunks[place >> chunk_bits_]) +
           ((place & (chunk_states() - 1)) * type_.size);
  }

  [[nodiscard]] std::size_t chunk_states() const { return std::size_t{1} << chunk_bits_; }

  /// Returns where the copy is, and its number.
  std::pair<const void*, Word> keep(const void* state) {
    const std::size_t arrival = arrivals_++;
    if ((arrival + 1) % chunk_states() == 0) charge();
    Shelf& shelf = shelves_[arrival % shelves_.size()];
    const std::scoped_lock lock(shelf.mutex);
    if (shelf.size == shelf.chunks.size() * chunk_states())
      shelf.chunks.push_back(operator new(chunk_states() * type_.size,
                                          std::align_val_t(type_.alignment)));
    void* const copy = at(shelf, shelf.size);
    type_.copy(state, copy);
    return {copy, (shelf.size++ * shelves_.size()) + (arrival % shelves_.size())};
  }

  /// Pays for the next few states. What a state owns on the heap cannot be seen from its type, so
  /// for such states the growth of the whole process is measured as well.
  void charge() {
    // A map that has just doubled is 7/16 full; the rest allows for the one that is doubling.
    constexpr std::size_t map_bytes = (sizeof(Reference) + sizeof(Word) + 1) * 5 / 2;
    const std::scoped_lock lock(charging_);
    reservation_.add(chunk_states() * (type_.size + map_bytes));
    if (!type_.may_own_memory || ++charges_ % 16 != 0) return;
    const std::size_t grown = std::max(resident_bytes(), resident_at_start_) - resident_at_start_;
    const std::size_t charged = context_.memory().limit() - context_.memory().available();
    if (grown > charged) reservation_.add(grown - charged);
  }

  Type type_;
  int chunk_bits_ = type_.size > 1024 ? 0 : 5;
  Context& context_;
  std::size_t resident_at_start_ = resident_bytes();
  std::array<Shard, 1U << shard_bits> shards_;
  std::array<Shelf, 1U << shard_bits> shelves_;
  std::atomic<std::size_t> arrivals_ = 0;
  std::mutex charging_;
  Reservation reservation_;
  std::size_t charges_ = 0;
};

Interner::Interner(const Type& type, Context& context)
    : tables_(std::make_unique<Tables>(type, context)) {}

Interner::~Interner() = default;

Word Interner::number_of(const void* state, std::size_t hash) const {
  return tables_->number_of(state, hash);
}

const void* Interner::state_at(Word number) const { return tables_->state_at(number); }

}  // namespace parproof::detail
