#include "output/progress.hpp"

#include <fmt/format.h>

#include <string>

#include "parproof/detail/quantities.hpp"

namespace parproof::cli {

void ProgressDisplay::show(std::size_t done, std::string_view name, const Progress* progress) {
  if (!console_.shows_status() || Clock::now() < next_) return;
  next_ = Clock::now() + std::chrono::milliseconds(80);
  std::string text;
  if (total_ > 1) {
    constexpr std::size_t bar = 12;
    text = fmt::format("[{:<{}}] {}/{} ", std::string(done * bar / total_, '#'), bar, done, total_);
  }
  if (progress != nullptr) {
    const Statistics& statistics = progress->statistics;
    const auto states = static_cast<double>(statistics.generated);
    text += fmt::format("depth {}, proved {}+, {} states, {}/s, {}  ", progress->depth,
                        progress->lower_bound, detail::format_count(states),
                        detail::format_count(states / statistics.seconds),
                        detail::format_bytes(statistics.peak_bytes));
  }
  console_.status(text + std::string(name));
}

}  // namespace parproof::cli
