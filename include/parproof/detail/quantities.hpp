#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Amounts as people type and read them. The parsers throw `UsageError`.

namespace parproof::detail {

/// `512M`, `2G`, `1.5GiB` or plain bytes. The units are powers of 1024.
std::size_t parse_bytes(std::string_view text);

/// `500ms`, `30s`, `5m`, `2h` or plain seconds; nothing for `none`.
std::optional<std::chrono::duration<double>> parse_duration(std::string_view text);

/// A whole number from 0, also written as `1e6`.
std::uint64_t parse_count(std::string_view text);

std::string format_bytes(std::size_t bytes);
std::string format_count(double count);
std::string format_seconds(double seconds);

}  // namespace parproof::detail
