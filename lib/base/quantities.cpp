#include "parproof/detail/quantities.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <initializer_list>

#include "parproof/errors.hpp"
#include "parproof/text.hpp"

namespace parproof::detail {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

constexpr double kibibyte = 1024;
constexpr double mebibyte = kibibyte * kibibyte;
constexpr double gibibyte = mebibyte * kibibyte;
constexpr double tebibyte = gibibyte * kibibyte;

/// A number from 0 followed by one of the units, if it fits 63 bits.
std::optional<double> parse_amount(std::string_view text, std::initializer_list<Unit> units) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) return std::nullopt;
  const std::string_view suffix = trim(text.substr(end - text.data()));
  for (const Unit& unit : units) {
    const double amount = number * unit.size;
    if (same_word(suffix, unit.name) && amount >= 0 && amount < 0x1p63) return amount;
  }
  return std::nullopt;
}

}  // namespace

std::size_t parse_bytes(std::string_view text) {
  std::string_view amount = text;
  for (const std::string_view ending : {"iB", "ib", "B", "b"}) {
    if (amount.ends_with(ending)) amount.remove_suffix(ending.size());
  }
  const auto bytes = parse_amount(
      amount, {{"", 1}, {"K", kibibyte}, {"M", mebibyte}, {"G", gibibyte}, {"T", tebibyte}});
  if (!bytes || *bytes < 1) throw UsageError(in_quotes(text) + " is not a size such as 512M or 2G");
  return static_cast<std::size_t>(*bytes);
}

std::optional<std::chrono::duration<double>> parse_duration(std::string_view text) {
  if (same_word(text, "none")) return std::nullopt;
  const auto seconds =
      parse_amount(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}});
  if (!seconds) throw UsageError(in_quotes(text) + " is not a time such as 500ms, 30s, 5m or none");
  return std::chrono::duration<double>(*seconds);
}

std::uint64_t parse_count(std::string_view text) {
  std::uint64_t exact = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exact);
  if (error == std::errc{} && end == text.data() + text.size()) return exact;
  const auto count = parse_amount(text, {{"", 1}});
  if (!count || *count != std::floor(*count)) {
    throw UsageError(in_quotes(text) + " is not a whole number from 0");
  }
  return static_cast<std::uint64_t>(*count);
}

std::string format_bytes(std::size_t bytes) {
  const auto amount = static_cast<double>(bytes);
  if (amount >= gibibyte) return fmt::format("{:.2f} GiB", amount / gibibyte);
  if (amount >= mebibyte) return fmt::format("{:.1f} MiB", amount / mebibyte);
  return fmt::format("{:.0f} KiB", std::ceil(amount / kibibyte));
}

std::string format_count(double count) {
  if (count >= 1e9) return fmt::format("{:.1f}G", count / 1e9);
  if (count >= 1e6) return fmt::format("{:.1f}M", count / 1e6);
  if (count >= 1e4) return fmt::format("{:.1f}k", count / 1e3);
  return fmt::format("{:.0f}", count);
}

std::string format_seconds(double seconds) {
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

}  // namespace parproof::detail
