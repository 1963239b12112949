#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

#include "output/console.hpp"
#include "parproof/options.hpp"

namespace parproof::cli {

/// A terminal's live line: a bar when there are several files, and the state of a long search.
/// Work that is over in a blink shows nothing.
class ProgressDisplay {
 public:
  ProgressDisplay(Console& console, std::size_t total) : console_(console), total_(total) {}
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { console_.status(""); }

  /// `progress` may be null.
  void show(std::size_t done, std::string_view name, const Progress* progress);

 private:
  using Clock = std::chrono::steady_clock;

  Console& console_;
  std::size_t total_;
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(200);
};

}  // namespace parproof::cli
