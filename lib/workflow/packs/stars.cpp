#include "packs/stars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

#include "parproof/errors.hpp"

namespace parproof::workflow {

Margin Margin::parse(std::string_view text) {
  constexpr int most = 1000;
  if (text.starts_with('+')) {
    const int offset = parse_integer(text.substr(1)).value_or(0);
    if (offset >= 1 && offset <= most) return {.offset = offset};
  } else {
    const std::string_view number = text.ends_with('x') ? text.substr(0, text.size() - 1) : text;
    double ratio = 0;
    const char* end = number.data() + number.size();
    if (std::from_chars(number.data(), end, ratio).ptr == end && ratio >= 1 && ratio <= most) {
      return {.ratio = ratio};
    }
  }
  throw UsageError(fmt::format(
      "expected a ratio from 1, such as 1.3, or an offset, such as +2, not {}", in_quotes(text)));
}

int Margin::applied_to(int perfect) const {
  // 1.1 times 10 is a hair over 11 in binary.
  return static_cast<int>(std::min(std::ceil((perfect * ratio) - 1e-9) + offset, INT_MAX - 2.0));
}

std::optional<Thresholds> propose(const Result<std::string>& result,
                                  const std::vector<int>& present, const StarRule& rule) {
  if (!result.has_solution()) return std::nullopt;
  Thresholds proposed{*result.cost};
  if (result.status != Status::optimal && !present.empty()) {
    proposed[0] = std::min(proposed[0], present[0]);
  }
  for (std::size_t index = 1; index < proposed.size(); ++index) {
    const int least = proposed[index - 1] + 1;
    const Margin margin = index == 1 ? rule.three_star : rule.two_star;
    const bool keep = !rule.recompute && index < present.size() && present[index] >= least;
    proposed[index] = keep ? present[index] : std::max(least, margin.applied_to(proposed[0]));
  }
  return proposed;
}

}  // namespace parproof::workflow
