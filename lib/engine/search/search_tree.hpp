#pragma once

#include <cstdint>
#include <vector>

#include "store/key_table.hpp"

namespace parproof::detail {

/// The keys from the root, which is number 0, to `last`. `parent_of` maps a number to a number.
template <class KeyWidth, class ParentOf>
Trail trail_to(const KeyTable<KeyWidth>& table, std::uint32_t last, const ParentOf& parent_of) {
  std::vector<std::uint32_t> numbers = {last};
  while (numbers.back() != 0) numbers.push_back(parent_of(numbers.back()));
  Trail trail;
  std::for_each(numbers.rbegin(), numbers.rend(), [&](std::size_t number) {
    const Keys key = table.keys(number, number + 1);
    trail.insert(trail.end(), key.begin(), key.end());
  });
  return trail;
}

}  // namespace parproof::detail
