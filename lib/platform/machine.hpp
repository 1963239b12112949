#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace parproof::detail {

/// The bytes that are free for this process, by the `proc` and `sys` folders under `root`: the
/// least that the machine and each control group around the process have left. Page cache counts as
/// free.
std::size_t free_memory(const std::filesystem::path& root);

/// The cores' worth of time that those control groups allow, rounded up; nothing without a quota.
std::optional<unsigned> core_quota(const std::filesystem::path& root);

/// The processor, its cores and the operating system, in one line.
std::string machine_description();

}  // namespace parproof::detail
