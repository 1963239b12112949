#pragma once

#include <cstddef>
#include <utility>

namespace parproof {

namespace detail {
class Context;
}

/// Holds a puzzle's own work to the limits of the search that asked for it. Its functions end that
/// search by an exception, which must be let through. One that is made without a search has no
/// limits.
class WorkBudget {
 public:
  WorkBudget() = default;
  explicit WorkBudget(detail::Context& context) : context_(&context) {}
  WorkBudget(WorkBudget&& other) noexcept
      : context_(other.context_), bytes_(std::exchange(other.bytes_, 0)) {}
  WorkBudget& operator=(WorkBudget&&) = delete;
  ~WorkBudget();

  /// Looks at the clock and the interrupt. Call it every few milliseconds of one long move.
  void check() const;

  /// Charges the memory limit for so many bytes in all, for as long as this lives.
  void hold(std::size_t bytes);

 private:
  detail::Context* context_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace parproof
