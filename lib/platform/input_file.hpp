#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

namespace parproof::detail {

/// The first `most` bytes of a file, or of standard input for `-`. Throws `InputError`.
std::string read_start_of(const std::filesystem::path& path, std::size_t most);

enum class LetterCase : std::uint8_t { counts, ignored };

/// A shell's pattern, in which `*` also matches a slash.
bool matches_glob(const char* pattern, const char* name, LetterCase letter_case);

}  // namespace parproof::detail
