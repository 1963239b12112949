#include "verify/lineage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "parproof/detail/digest.hpp"

namespace parproof::workflow {
namespace {

/// Pairs levels by one sign after another, the surest first.
class Pairing {
 public:
  Pairing(std::span<const LevelMarks> before, std::span<const LevelMarks> now)
      : before_(before), now_(now), origins_(now.size()), is_taken_(before.size()) {}

  [[nodiscard]] const std::vector<std::optional<std::size_t>>& origins() const { return origins_; }

  /// Equal levels pair off in their order.
  void by_equal(const std::function<std::string(const LevelMarks&)>& mark) {
    std::multimap<std::string, std::size_t> waiting;
    for (std::size_t old = 0; old < before_.size(); ++old) {
      if (!is_taken_[old] && !mark(before_[old]).empty()) waiting.emplace(mark(before_[old]), old);
    }
    for (std::size_t place = 0; place < now_.size(); ++place) {
      const auto [first, end] = waiting.equal_range(mark(now_[place]));
      if (origins_[place] || first == end) continue;
      join(first->second, place);
      waiting.erase(first);
    }
  }

  /// The best pairs go first, and of those the nearest. A score of 0 is no pair.
  void by_score(const std::function<double(std::size_t, std::size_t)>& score) {
    constexpr std::ptrdiff_t most_pairs = 100'000;
    const std::ptrdiff_t unpaired = std::ranges::count_if(origins_, std::logical_not());
    if (unpaired == 0 || unpaired * std::ranges::count(is_taken_, false) > most_pairs) return;
    std::vector<std::tuple<double, std::size_t, std::size_t, std::size_t>> pairs;
    for (std::size_t old = 0; old < before_.size(); ++old) {
      for (std::size_t place = 0; place < now_.size() && !is_taken_[old]; ++place) {
        if (const double value = origins_[place] ? 0 : score(old, place); value > 0)
          pairs.emplace_back(-value, std::max(old, place) - std::min(old, place), old, place);
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [value, distance, old, place] : pairs) {
      if (!is_taken_[old] && !origins_[place]) join(old, place);
    }
  }

  /// A level that follows the same one as before is taken for the same, unless its id is another.
  void by_place() {
    for (std::size_t place = 0, old = 0; place < now_.size(); ++place) {
      if (!origins_[place] && old < before_.size() && !is_taken_[old] &&
          (before_[old].id.empty() || now_[place].id.empty() || now_.size() == 1))
        join(old, place);
      if (origins_[place]) old = *origins_[place] + 1;
    }
  }

 private:
  void join(std::size_t old, std::size_t place) {
    origins_[place] = old;
    is_taken_[old] = true;
  }

  std::span<const LevelMarks> before_;
  std::span<const LevelMarks> now_;
  std::vector<std::optional<std::size_t>> origins_;
  std::vector<bool> is_taken_;
};

/// The share of equal characters in two boards of one size, if it is that of a small edit; else 0.
double likeness(std::string_view one, std::string_view other) {
  constexpr double least = 0.85;
  if (one.size() != other.size() || one.empty()) return 0;
  double equal = 0;
  for (std::size_t place = 0; place < one.size(); ++place)
    equal += one[place] == other[place] ? 1 : 0;
  const double share = equal / static_cast<double>(one.size());
  return share >= least ? share : 0;
}

}  // namespace

std::string identity_digest(const LoadedLevel& loaded) {
  return detail::digest_of(
      fmt::format("{}\n{}", loaded.adapter->info().name, loaded.level.fingerprint));
}

LevelMarks marks_of(const LoadedLevel& loaded) {
  const Level& level = loaded.level;
  if (level.error) return {level.id};
  return {level.id, identity_digest(loaded), level.start()->state_text()};
}

std::vector<std::optional<std::size_t>> trace_levels(
    std::span<const LevelMarks> before, std::span<const LevelMarks> now,
    const std::function<bool(std::size_t, std::size_t)>& still_solves) {
  Pairing pairing(before, now);
  pairing.by_equal(&LevelMarks::fingerprint);
  // An id that is a number may have been given anew when levels moved, so it comes late.
  pairing.by_equal([](const LevelMarks& marks) { return parse_integer(marks.id) ? "" : marks.id; });
  pairing.by_equal(&LevelMarks::start);
  pairing.by_score([&](std::size_t old, std::size_t place) {
    if (before[old].start.empty()) return still_solves(old, place) ? 1.0 : 0.0;
    const auto is_named = [](const LevelMarks& marks) {
      return !marks.id.empty() && !parse_integer(marks.id);
    };
    if (is_named(before[old]) && is_named(now[place])) return 0.0;
    return likeness(before[old].start, now[place].start);
  });
  pairing.by_equal(&LevelMarks::id);
  pairing.by_place();
  return pairing.origins();
}

}  // namespace parproof::workflow
