#include "symmetry/key_mapper.hpp"

#include <algorithm>

#include "group/permutation.hpp"
#include "parproof/detail/instructions.hpp"

namespace parproof::detail {
namespace {

using KeySlice = KeyMapper::Slice;

constexpr std::size_t slice_lanes = sizeof(KeySlice) / sizeof(Word);
constexpr std::size_t block_keys = 64 * slice_lanes;

template <int Distance>
void swap_quarters(KeySlice& upper, KeySlice& lower) {
  constexpr Word mask = ~Word{0} / ((Word{1} << Distance) + 1);
  const KeySlice::Bits changed = ((upper.bits >> Distance) ^ lower.bits) & mask;
  lower.bits ^= changed;
  upper.bits ^= changed << Distance;
}

/// Three rounds of a transposition, on eight rows that stay in registers.
template <int Stride>
void transpose_eight(KeySlice* rows) {
  std::array<KeySlice, 8> held;
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) held[row] = rows[row * Stride];
#pragma GCC unroll 4
  for (int pair = 0; pair < 4; ++pair) swap_quarters<4 * Stride>(held[pair], held[pair + 4]);
#pragma GCC unroll 4
  for (int pair = 0; pair < 4; ++pair)
    swap_quarters<2 * Stride>(held[pair + (pair & 2)], held[pair + (pair & 2) + 2]);
#pragma GCC unroll 4
  for (int pair = 0; pair < 4; ++pair) swap_quarters<Stride>(held[2 * pair], held[(2 * pair) + 1]);
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) rows[row * Stride] = held[row];
}

/// Transposes 64 by 64 bits in each lane.
void transpose(KeySlice* rows) {
  for (int first = 0; first < 8; ++first) transpose_eight<8>(rows + first);
  for (int first = 0; first < 64; first += 8) transpose_eight<1>(rows + first);
}

}  // namespace

KeyMapper::KeyMapper(const CellLayout& layout, std::size_t key_words,
                     const std::vector<CellMap>& maps)
    : layout_(layout),
      key_words_(key_words),
      cell_count_(layout.key_bits.size() / layout.bits_per_cell) {
  const std::size_t bits = layout.bits_per_cell;
  // Maps that rename alike are neighbours, so that they can share the work.
  std::vector<CellMap> ordered = maps;
  std::ranges::stable_sort(ordered, {}, &CellMap::kinds);
  for (const CellMap& map : ordered) {
    Map& prepared = maps_.emplace_back();
    const bool renames = map.kinds != identity(map.kinds.size());
    renames_ = renames_ || renames;
    prepared.sources.resize(layout.key_bits.size());
    for (std::size_t index = 0; index < layout.key_bits.size(); ++index) {
      prepared.sources[(map.places[index / bits] * bits) + (index % bits)] =
          renames ? index : layout.key_bits[index];
    }
    for (std::size_t bit = 0; renames && bit < bits; ++bit) {
      Cells& kinds = prepared.kinds_with_bit.emplace_back();
      for (std::size_t kind = 0; kind < map.kinds.size(); ++kind) {
        if (((map.kinds[kind] >> bit) & 1) != 0) kinds.push_back(static_cast<std::uint16_t>(kind));
      }
    }
  }
}

void KeyMapper::apply(std::span<Word> keys, Scratch& scratch) const {
  // The key, the least image, a renamed board, and where each kind is.
  scratch.resize((64 * key_words_) + (2 * layout_.key_bits.size()) +
                 (renames_ ? (cell_count_ + 3) << layout_.bits_per_cell : 0) +
                 (3 * layout_.bits_per_cell));
  while (!keys.empty()) {
    const std::span<Word> block = keys.first(std::min(keys.size(), block_keys * key_words_));
    run_fastest([&] { apply_to_block(block, scratch.data()); });
    keys = keys.subspan(block.size());
  }
}

/// Sets slice `kind * cell_count_ + cell` to whether the cell is of that kind.
inline void KeyMapper::find_kinds(const Slice* key, Slice* kinds) const {
  const std::size_t cells = cell_count_;
  const std::size_t bits = layout_.bits_per_cell;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    Slice* column = kinds + cell;
    column->bits = ~Slice::Bits{};
    for (std::size_t bit = 0; bit < bits; ++bit) {
      const Slice set = key[layout_.key_bits[(cell * bits) + bit]];
      for (std::size_t low = 0; low < cells << bit; low += cells) {
        column[low + (cells << bit)].bits = column[low].bits & set.bits;
        column[low].bits &= ~set.bits;
      }
    }
  }
}

/// Takes four cells at a time, and so may read and write up to three past the last.
inline void KeyMapper::rename(const Map& map, const Slice* kinds, Slice* renamed) const {
  const std::size_t cells = cell_count_;
  const std::size_t bits = layout_.bits_per_cell;
  for (std::size_t bit = 0; bit < bits; ++bit) {
    const std::span<const std::uint16_t> sources = map.kinds_with_bit[bit];
    for (std::size_t cell = 0; cell < cells; cell += 4) {
      std::array<Slice, 4> any{};
      for (const std::size_t kind : sources) {
#pragma GCC unroll 4
        for (std::size_t next = 0; next < 4; ++next)
          any[next].bits |= kinds[(kind * cells) + cell + next].bits;
      }
#pragma GCC unroll 4
      for (std::size_t next = 0; next < 4; ++next)
        renamed[((cell + next) * bits) + bit] = any[next];
    }
  }
}

inline void KeyMapper::apply_to_block(std::span<Word> keys, Slice* scratch) const {
  const std::size_t words = key_words_;
  const std::size_t count = keys.size() / words;
  const std::size_t bit_count = layout_.key_bits.size();
  Slice* const key = scratch;
  Slice* const least = key + (64 * words);
  Slice* const renamed = least + bit_count;
  Slice* const kinds = renamed + bit_count + (3 * layout_.bits_per_cell);

  for (std::size_t word = 0; word < words; ++word) {
    Slice* const rows = key + (64 * word);
    for (std::size_t index = 0; index < count; ++index) {
      rows[index / slice_lanes].bits[index % slice_lanes] = keys[(index * words) + word];
    }
    transpose(rows);
  }
  if (renames_) find_kinds(key, kinds);

  const Map* previous = nullptr;
  for (const Map& map : maps_) {
    const Slice* board = map.kinds_with_bit.empty() ? key : renamed;
    if (board == renamed &&
        (previous == nullptr || previous->kinds_with_bit != map.kinds_with_bit)) {
      rename(map, kinds, renamed);
    }
    const std::uint32_t* const sources = map.sources.data();
    Slice::Bits lower = ~Slice::Bits{};
    if (previous != nullptr) {
      // The last bit in which they differ decides.
      for (std::size_t bit = 0; bit < bit_count; ++bit) {
        const Slice::Bits differs = board[sources[bit]].bits ^ least[bit].bits;
        lower = (lower & ~differs) | (least[bit].bits & differs);
      }
    }
    for (std::size_t bit = 0; bit < bit_count; ++bit) {
      least[bit].bits ^= (board[sources[bit]].bits ^ least[bit].bits) & lower;
    }
    previous = &map;
  }

  for (std::size_t bit = 0; bit < bit_count; ++bit) key[layout_.key_bits[bit]] = least[bit];
  for (std::size_t word = 0; word < words; ++word) {
    Slice* const rows = key + (64 * word);
    transpose(rows);
    for (std::size_t index = 0; index < count; ++index) {
      keys[(index * words) + word] = rows[index / slice_lanes].bits[index % slice_lanes];
    }
  }
}

}  // namespace parproof::detail
