#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace parproof::detail {

/// A count of any size, in groups of 18 digits from the lowest up. It only adds.
class Tally {
 public:
  explicit Tally(std::uint64_t value = 0) : groups_{value} {}

  void add(const Tally& other) {
    constexpr std::uint64_t base = 1'000'000'000'000'000'000;
    groups_.resize(std::max(groups_.size(), other.groups_.size()));
    std::uint64_t carry = 0;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      groups_[group] += carry + (group < other.groups_.size() ? other.groups_[group] : 0);
      carry = groups_[group] / base;
      groups_[group] %= base;
    }
    if (carry != 0) groups_.push_back(carry);
  }

  [[nodiscard]] std::string digits() const {
    std::string text = std::to_string(groups_.back());
    for (std::size_t group = groups_.size() - 1; group-- > 0;)
      text += fmt::format("{:018}", groups_[group]);
    return text;
  }

 private:
  std::vector<std::uint64_t> groups_;
};

}  // namespace parproof::detail
