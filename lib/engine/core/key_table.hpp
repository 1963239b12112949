#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "parproof/detail/context.hpp"
#include "parproof/detail/keys.hpp"

namespace parproof::detail {

/// A set of keys that numbers them in the order of arrival, so each is stored once and a number
/// can stand for it. For one writer, or for many readers.
///
/// The keys lie end to end. A slot of the open-addressed index is 32 bits: a key's number plus one
/// in the low bits, and as many bits of its hash above them as there is room for. 0 means empty.
/// The hash bits only spare comparisons; a match is always confirmed on the whole key. The index
/// is rebuilt from the keys when it grows, so the old one is freed first.
template <class KeyWidth>
class KeyTable {
 public:
  /// Callers may split keys among tables by this many top bits of the hash.
  static constexpr int partition_bits = 12;

  static constexpr std::uint32_t absent = UINT32_MAX;

  struct Insertion {
    std::uint32_t number;
    bool is_new;
  };

  KeyTable(KeyWidth width, Context& context)
      : width_(width), context_(context), keys_(context.memory()), slots_(context.memory()) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Word* key(std::size_t number) const { return &keys_[number * words()]; }

  [[nodiscard]] Keys keys(std::size_t begin, std::size_t end) const {
    return {keys_.data() + (begin * words()), (end - begin) * words()};
  }

  /// Empties the table and gives it a sparse index for `count` keys, which is faster while it fits
  /// the cache.
  void reset(std::size_t count) {
    size_ = 0;
    keys_.reserve((count + 1) * words());
    rebuild((count * 4) + 16);
  }

  /// Holds the index to 8.8 bytes a key, for somewhat more rebuilding.
  void keep_index_small() { slots_a_hundred_keys_ = 220; }

  /// Calls `inserted(index in keys, Insertion)` for each key in order. Throws `Stopped`, and then
  /// finds nothing until an insertion succeeds.
  template <class Inserted>
  void insert(Keys keys, const Inserted& inserted) {
    const std::size_t count = keys.size() / words();
    make_room(count);
    const Index index = this->index();
    std::uint32_t size = size_;
    for_each_prefetched(keys, [&](std::size_t position, const Word* key, std::uint64_t hash) {
      // Whether a key is new cannot be predicted, so nothing here branches on it. The key goes
      // past the end first, where an empty slot is taken to point.
      width_.copy(key, index.keys + (size * words()));
      const std::uint32_t fresh = index.tag_of(hash) | (size + 1);
      for (std::size_t place = index.home_of(hash);; place = index.after(place)) {
        const std::uint32_t is_new = index.slots[place] == 0 ? 1 : 0;
        const std::uint32_t slot = index.slots[place] | (fresh & -is_new);
        const std::uint32_t number = (slot & index.number_mask) - 1;
        if ((slot ^ fresh) > index.number_mask) continue;
        if (!width_.equal(index.keys + (number * words()), key)) continue;
        index.slots[place] = slot;
        size_ = size += is_new;
        inserted(position, Insertion{number, is_new != 0});
        return;
      }
    });
  }

  void insert(Keys keys) {
    insert(keys, [](std::size_t /*index*/, Insertion /*insertion*/) {});
  }

  void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(slots_.data() + index().home_of(hash));
  }

  /// Calls `found(index in keys, number)` for each key that is present, in order.
  template <class Found>
  void find(Keys keys, const Found& found) const {
    if (slots_.size() == 0) return;
    const Index index = this->index();
    for_each_prefetched(keys, [&](std::size_t position, const Word* wanted, std::uint64_t hash) {
      for (std::size_t place = index.home_of(hash); index.slots[place] != 0;
           place = index.after(place)) {
        const std::uint32_t number = (index.slots[place] ^ index.tag_of(hash)) - 1;
        if (number < index.number_mask && width_.equal(key(number), wanted)) {
          found(position, number);
          return;
        }
      }
    });
  }

  /// Writes each key's number, or `absent`. It is faster than `find` where most keys are present in
  /// a large table, since it fetches them all before it compares any.
  void numbers_of(Keys keys, std::span<std::uint32_t> numbers) const {
    std::ranges::fill(numbers, absent);
    if (slots_.size() == 0) return;
    const Index index = this->index();
    for_each_prefetched(keys, [&](std::size_t position, const Word* /*key*/, std::uint64_t hash) {
      for (std::size_t place = index.home_of(hash); index.slots[place] != 0;
           place = index.after(place)) {
        const std::uint32_t number = (index.slots[place] ^ index.tag_of(hash)) - 1;
        if (number >= index.number_mask) continue;
        numbers[position] = number;
        __builtin_prefetch(key(number));
        return;
      }
    });
    for (std::size_t position = 0; position < numbers.size(); ++position) {
      std::uint32_t& number = numbers[position];
      if (number == absent || width_.equal(key(number), &keys[position * words()])) continue;
      number = absent;
      find(keys.subspan(position * words(), words()),
           [&](std::size_t /*index*/, std::uint32_t found) { number = found; });
    }
  }

 private:
  /// A copy of the members that the compiler can keep in registers.
  struct Index {
    Word* keys;
    std::uint32_t* slots;
    std::size_t slot_count;
    std::uint32_t number_mask;

    [[nodiscard]] std::size_t home_of(std::uint64_t hash) const {
      return scale(hash << partition_bits, slot_count);
    }
    [[nodiscard]] std::size_t after(std::size_t place) const {
      return place + 1 == slot_count ? 0 : place + 1;
    }
    [[nodiscard]] std::uint32_t tag_of(std::uint64_t hash) const {
      return static_cast<std::uint32_t>(hash) & ~number_mask;
    }
  };

  [[nodiscard]] Index index() const {
    return {keys_.data(), slots_.data(), slots_.size(), number_mask_};
  }

  [[nodiscard]] std::size_t words() const { return width_.words(); }

  template <class Visit>
  void for_each_prefetched(Keys keys, const Visit& visit) const {
    constexpr std::size_t group = 32;
    const Index index = this->index();
    const std::size_t count = keys.size() / words();
    std::array<std::uint64_t, group> hashes;
    for (std::size_t first = 0; first < count; first += group) {
      const std::size_t last = std::min(count, first + group);
      for (std::size_t position = first; position < last; ++position) {
        hashes[position - first] = width_.hash(&keys[position * words()]);
        __builtin_prefetch(index.slots + index.home_of(hashes[position - first]));
      }
      for (std::size_t position = first; position < last; ++position) {
        visit(position, &keys[position * words()], hashes[position - first]);
      }
    }
  }

  /// The index stays between 3/8 and 3/4 full: 5.3 to 10.7 bytes a key.
  void make_room(std::size_t count) {
    const std::size_t needed = size_ + count;
    keys_.reserve((needed + 1) * words());
    if (needed * 4 >= slots_.size() * 3) rebuild((needed * slots_a_hundred_keys_ / 100) + 16);
  }

  void rebuild(std::size_t slot_count) {
    if (slot_count > UINT32_MAX) throw Stopped(Limit::memory);
    slots_.assign_zeros(slot_count);
    number_mask_ = static_cast<std::uint32_t>(std::bit_ceil(slot_count + 1) - 1);
    const Index index = this->index();
    constexpr std::size_t between_checks = 1 << 14;
    for (std::size_t first = 0; first < size_; first += between_checks) {
      if (first != 0) check_while_rebuilding();
      for_each_prefetched(keys(first, std::min<std::size_t>(size_, first + between_checks)),
                          [&](std::size_t position, const Word* /*key*/, std::uint64_t hash) {
                            std::size_t place = index.home_of(hash);
                            while (index.slots[place] != 0) place = index.after(place);
                            index.slots[place] = index.tag_of(hash) |
                                                 static_cast<std::uint32_t>(first + position + 1);
                          });
    }
  }

  /// Half an index would take old keys for new ones, so none is left behind.
  void check_while_rebuilding() {
    try {
      context_.check();
    } catch (const Stopped&) {
      slots_.release();
      throw;
    }
  }

  KeyWidth width_;
  Context& context_;
  Buffer<Word> keys_;
  Buffer<std::uint32_t> slots_;
  std::size_t slots_a_hundred_keys_ = 267;
  std::uint32_t size_ = 0;
  std::uint32_t number_mask_ = 0;
};

}  // namespace parproof::detail
