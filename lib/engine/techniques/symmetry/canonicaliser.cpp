#include "techniques/symmetry/canonicaliser.hpp"

#include <algorithm>

#include "parproof/detail/instructions.hpp"

namespace parproof::detail {
namespace {

using KeySlice = Canonicaliser::Slice;

constexpr std::size_t slice_lanes = sizeof(KeySlice) / sizeof(Word);
constexpr std::size_t block_keys = 64 * slice_lanes;
constexpr std::size_t cells_a_step = 4;

template <int Distance>
void swap_quarters(KeySlice::Bits& upper, KeySlice::Bits& lower) {
  constexpr Word mask = ~Word{0} / ((Word{1} << Distance) + 1);
  const KeySlice::Bits changed = ((upper >> Distance) ^ lower) & mask;
  lower ^= changed;
  upper ^= changed << Distance;
}

/// Three rounds of a transposition, on eight rows that stay in registers.
template <int Stride>
void transpose_eight(KeySlice* rows) {
  KeySlice::Bits held[8];  // NOLINT(modernize-avoid-c-arrays): templates drop a vector's alignment.
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) held[row] = rows[row * Stride].bits;
#pragma GCC unroll 4
  for (int pair = 0; pair < 4; ++pair) swap_quarters<4 * Stride>(held[pair], held[pair + 4]);
#pragma GCC unroll 4
  for (int pair = 0; pair < 4; ++pair)
    swap_quarters<2 * Stride>(held[pair + (pair & 2)], held[pair + (pair & 2) + 2]);
#pragma GCC unroll 4
  for (int pair = 0; pair < 4; ++pair) swap_quarters<Stride>(held[2 * pair], held[(2 * pair) + 1]);
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) rows[row * Stride].bits = held[row];
}

/// AVX-512 has an instruction for any function of three bits, and that is most of the work here.
#if defined(__x86_64__) && !defined(PARPROOF_PLAIN_INSTRUCTIONS)
[[gnu::target("avx512vl,avx512bw"), gnu::flatten]] void run_ternary(const auto& work) { work(); }

void run_bit_logic(const auto& work) {
  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") ? run_ternary(work)
                                                                           : run_fastest(work);
}
#else
void run_bit_logic(const auto& work) { work(); }
#endif

/// Transposes 64 by 64 bits in each lane.
void transpose(KeySlice* rows) {
  for (int first = 0; first < 8; ++first) transpose_eight<8>(rows + first);
  for (int first = 0; first < 64; first += 8) transpose_eight<1>(rows + first);
}

}  // namespace

Canonicaliser::Canonicaliser(const CellLayout& layout, std::size_t key_words,
                             const std::vector<CellMap>& maps)
    : layout_(layout),
      key_words_(key_words),
      cell_count_(layout.key_bits.size() / layout.bits_per_cell),
      stride_((cell_count_ + cells_a_step - 1) / cells_a_step * cells_a_step) {
  const std::size_t bits = layout.bits_per_cell;
  for (const CellMap& map : maps) {
    const std::size_t first = sources_.size();
    sources_.resize(first + layout.key_bits.size());
    for (std::size_t bit = 0; bit < bits; ++bit) {
      const std::optional<std::size_t> test = test_for(map.kinds, bit);
      for (std::size_t cell = 0; cell < cell_count_; ++cell) {
        sources_[first + (map.places[cell] * bits) + bit] =
            test ? (64 * key_words) + (*test * stride_) + cell
                 : layout.key_bits[(cell * bits) + bit];
      }
    }
  }
}

std::optional<std::size_t> Canonicaliser::test_for(const Cells& renaming, std::size_t bit) {
  Cells kinds;
  bool changes = false;
  for (std::size_t kind = 0; kind < renaming.size(); ++kind) {
    if (((renaming[kind] >> bit) & 1) != 0) kinds.push_back(static_cast<std::uint16_t>(kind));
    changes = changes || (((renaming[kind] ^ kind) >> bit) & 1) != 0;
  }
  if (!changes) return std::nullopt;
  const std::size_t index = std::ranges::find(tests_, kinds) - tests_.begin();
  if (index == tests_.size()) tests_.push_back(std::move(kinds));
  return index;
}

void Canonicaliser::apply(std::span<Word> keys, Scratch& scratch) const {
  const std::size_t kinds = tests_.empty() ? 0 : std::size_t{1} << layout_.bits_per_cell;
  const std::size_t slices =
      (64 * key_words_) + ((tests_.size() + kinds) * stride_) + layout_.key_bits.size();
  if (scratch.size() < slices) scratch.resize(slices);
  while (!keys.empty()) {
    const std::span<Word> block = keys.first(std::min(keys.size(), block_keys * key_words_));
    run_bit_logic([&] { apply_to_block(block, std::span(scratch).first(slices)); });
    keys = keys.subspan(block.size());
  }
}

inline void Canonicaliser::find_kinds(const Slice* key, Slice* kinds) const {
  const std::size_t stride = stride_;
  const std::size_t bits = layout_.bits_per_cell;
  for (std::size_t cell = 0; cell < cell_count_; ++cell) {
    Slice* column = kinds + cell;
    column->bits = ~Slice::Bits{};
    for (std::size_t bit = 0; bit < bits; ++bit) {
      const Slice set = key[layout_.key_bits[(cell * bits) + bit]];
      for (std::size_t low = 0; low < stride << bit; low += stride) {
        const Slice so_far = column[low];
        column[low + (stride << bit)].bits = so_far.bits & set.bits;
        column[low].bits = so_far.bits & ~set.bits;
      }
    }
  }
}

inline void Canonicaliser::run_tests(const Slice* kinds, Slice* results) const {
  const std::size_t stride = stride_;
  for (const std::span<const std::uint16_t> test : tests_) {
    for (std::size_t cell = 0; cell < stride; cell += cells_a_step) {
      Slice::Bits first{};
      Slice::Bits second{};
      Slice::Bits third{};
      Slice::Bits fourth{};
      for (const std::size_t kind : test) {
        const Slice* cells = kinds + (kind * stride) + cell;
        first |= cells[0].bits;
        second |= cells[1].bits;
        third |= cells[2].bits;
        fourth |= cells[3].bits;
      }
      (results++)->bits = first;
      (results++)->bits = second;
      (results++)->bits = third;
      (results++)->bits = fourth;
    }
  }
}

inline void Canonicaliser::apply_to_block(std::span<Word> keys, std::span<Slice> scratch) const {
  const std::size_t words = key_words_;
  const std::size_t count = keys.size() / words;
  Slice* const key = scratch.data();
  const std::span<Slice> least = scratch.last(layout_.key_bits.size());

  for (std::size_t word = 0; word < words; ++word) {
    Slice* const rows = key + (64 * word);
    for (std::size_t first = 0; first < count; first += slice_lanes) {
      const auto at = [&](std::size_t lane) {
        return keys[(std::min(first + lane, count - 1) * words) + word];
      };
      rows[first / slice_lanes].bits = Slice::Bits{at(0), at(1), at(2), at(3)};
    }
    transpose(rows);
  }
  if (!tests_.empty()) {
    Slice* const results = key + (64 * words);
    find_kinds(key, results + (tests_.size() * stride_));
    run_tests(results + (tests_.size() * stride_), results);
  }

  const std::uint32_t* source = sources_.data();
  for (Slice& bit : least) bit.bits = key[*source++].bits;
  while (source != sources_.data() + sources_.size()) {
    // The first bit in which they differ decides, and until then either will do.
    Slice::Bits decided{};
    Slice::Bits lower{};
#pragma GCC unroll 2
    for (Slice& bit : least) {
      const Slice::Bits differs = key[*source++].bits ^ bit.bits;
      lower |= differs & bit.bits & ~decided;
      decided |= differs;
      bit.bits ^= differs & lower;
    }
  }

  for (std::size_t bit = 0; bit < least.size(); ++bit)
    key[layout_.key_bits[bit]].bits = least[bit].bits;
  for (std::size_t word = 0; word < words; ++word) {
    Slice* const rows = key + (64 * word);
    transpose(rows);
#pragma GCC unroll 4
    for (std::size_t index = 0; index < count; ++index) {
      keys[(index * words) + word] = rows[index / slice_lanes].bits[index % slice_lanes];
    }
  }
}

}  // namespace parproof::detail
