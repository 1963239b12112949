#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace parproof {

namespace detail {
class PatternBuilder;
}

/// A coarser puzzle with numbered states, for which the engine builds a table of distances to the
/// goal. Its moves can be undone. A real move that it does not charge for must stay within one of
/// its states. The tables of several may be added if no real move is charged by two.
///
/// Many levels and threads may share one.
class Pattern {
 public:
  Pattern() = default;
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;
  virtual ~Pattern() = default;

  /// Any text that is equal for two patterns only if their tables are.
  [[nodiscard]] virtual std::string name() const = 0;

  /// A state's number is its entry in the table, above so many more bits. Not every number need be
  /// a state. An entry holds the least distance of its states.
  [[nodiscard]] virtual std::size_t entries() const = 0;
  [[nodiscard]] virtual int hidden_bits() const = 0;

  [[nodiscard]] virtual std::uint32_t goal() const = 0;

  /// Appends the states that are one charged move from any of these.
  virtual void expand(std::span<const std::uint32_t> states,
                      std::vector<std::uint32_t>& next) const = 0;

  /// Where moves differ in cost, `expand_with_costs` is used too. It appends for each state in
  /// `next` the cost, from 0, of the move from there toward the goal. An entry holds 254 at most.
  [[nodiscard]] virtual bool has_costs() const { return false; }
  virtual void expand_with_costs(std::uint32_t /*state*/, std::vector<std::uint32_t>& /*next*/,
                                 std::vector<int>& /*costs*/) const {}

  /// A large table that the puzzle can do without. It is built only once a search with the others
  /// has taken about as long as building will, and only if memory allows.
  [[nodiscard]] virtual bool is_refinement() const { return false; }

  /// Null until the table is ready, and then never changed.
  [[nodiscard]] const std::uint8_t* table() const { return table_.load(std::memory_order_acquire); }

 private:
  friend class detail::PatternBuilder;

  mutable std::atomic<const std::uint8_t*> table_ = nullptr;
  mutable std::mutex building_;
  mutable std::shared_ptr<detail::PatternBuilder> builder_;  // It owns the table.
};

using Patterns = std::vector<std::shared_ptr<const Pattern>>;

/// `lower_bound` may read the tables of `patterns()` once they are ready.
template <class P>
concept Abstractable = requires(const P& puzzle) {
  { puzzle.patterns() } -> std::convertible_to<Patterns>;
};

}  // namespace parproof
