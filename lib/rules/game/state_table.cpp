#include "game/state_table.hpp"

#include <fmt/format.h>

namespace parproof::rules {

namespace {

constexpr unsigned kind_bits = 2;
constexpr std::size_t first_slots = 1024;

std::size_t hash_of(std::string_view state) { return std::hash<std::string_view>{}(state); }
std::uint8_t tag_of(std::size_t hash) { return static_cast<std::uint8_t>((hash >> 56) | 1); }

}  // namespace

StateTable::StateTable(Offers offers, bool keeps_edges, detail::MemoryBudget& memory)
    : offers_(offers),
      head_units_(1 + (offers.bounds ? 1 : 0) + (offers.estimates ? 1 : 0) + (keeps_edges ? 1 : 0)),
      records_(memory),
      index_(memory),
      tags_(memory) {}

std::uint32_t StateTable::key_of(std::string_view state, Facts facts) {
  if (count_ * 4 >= index_.size() * 3) grow_index();
  const std::size_t hash = hash_of(state);
  const std::size_t slot = slot_of(state, hash);
  if (tags_[slot] != 0) {
    if (facts_at(index_[slot]) == facts) return index_[slot];
    throw BadReply(fmt::format(
        "gave different answers for the state {}: whether it is solved or lost, its bound and its "
        "estimate must follow from its text alone",
        quoted_briefly(state)));
  }
  const std::size_t key = records_.size();
  if (key + units_for(state) > UINT32_MAX) throw detail::Stopped(Limit::memory);
  records_.resize(key + units_for(state));
  std::uint32_t* unit = &records_[key];
  *unit =
      (static_cast<std::uint32_t>(state.size()) << kind_bits) | static_cast<unsigned>(facts.kind);
  if (offers_.bounds) *++unit = facts.bound;
  if (offers_.estimates) *++unit = facts.estimate;
  std::ranges::copy(state, reinterpret_cast<char*>(records_.data() + key + head_units_));
  ++count_;
  enter(slot, hash, key);
  return index_[slot];
}

std::string_view StateTable::state_at(Word key) const {
  return {reinterpret_cast<const char*>(records_.data() + key + head_units_),
          records_[key] >> kind_bits};
}

Facts StateTable::facts_at(Word key) const {
  const std::uint32_t* unit = &records_[key];
  Facts facts{static_cast<StateKind>(*unit % (1U << kind_bits))};
  if (offers_.bounds) facts.bound = static_cast<int>(*++unit);
  if (offers_.estimates) facts.estimate = static_cast<int>(*++unit);
  return facts;
}

std::size_t StateTable::slot_of(std::string_view state, std::size_t hash) const {
  for (std::size_t place = hash;; ++place) {
    const std::size_t slot = place & (index_.size() - 1);
    if (tags_[slot] == 0 || (tags_[slot] == tag_of(hash) && state_at(index_[slot]) == state))
      return slot;
  }
}

void StateTable::enter(std::size_t slot, std::size_t hash, std::size_t key) {
  tags_[slot] = tag_of(hash);
  index_[slot] = static_cast<std::uint32_t>(key);
}

std::size_t StateTable::units_for(std::string_view state) const {
  return head_units_ + ((state.size() + 3) / 4);
}

void StateTable::grow_index() {
  const std::size_t slots = std::max(first_slots, 2 * index_.size());
  // If these fail, the old index stands.
  index_.reserve(slots);
  tags_.reserve(slots);
  index_.resize(slots);
  tags_.assign_zeros(slots);
  for (std::size_t key = 0; key < records_.size(); key += units_for(state_at(key))) {
    const std::size_t hash = hash_of(state_at(key));
    enter(slot_of(state_at(key), hash), hash, key);
  }
}

}  // namespace parproof::rules
